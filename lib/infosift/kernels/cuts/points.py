"""Cut points of many columns in two flat arrays, and the bins that they give."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from infosift.kernels.compile import kernel

# Up to here, comparing a run of values with every cut vectorises and beats a binary search.
MAX_CUTS_TO_SCAN = 48
RUN = 1024


class Cuts(Sequence[np.ndarray]):
    """One sorted array a column, stored flat: on a wide table, a list costs as much as a fit."""

    def __init__(self, points: np.ndarray, counts: np.ndarray) -> None:
        self.points, self.counts = points, counts

    @cached_property
    def starts(self) -> np.ndarray:
        """Where each column begins in `points`, and where the last one ends."""
        return starts_of(self.counts)

    @classmethod
    def of(cls, arrays: Sequence[Any]) -> Cuts:
        """Cuts from one array a column."""
        if isinstance(arrays, cls):
            return arrays
        counts = np.array([len(array) for array in arrays], np.int64)
        return cls(np.concatenate([np.empty(0), *map(np.sort, arrays)]), counts)

    @classmethod
    def concatenate(cls, parts: Sequence[Cuts]) -> Cuts:
        """The columns of all the parts, in order."""
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([np.empty(0), *(part.points for part in parts)]),
            np.concatenate([np.empty(0, np.int64), *(part.counts for part in parts)]),
        )

    def for_precision(self, bits: Any) -> Cuts:
        """Cuts for values of fewer significant bits, given for all the columns or for each.

        Each cut rises to the end of the range that rounds as it does, so 0.3 is on a cut of 0.3 in
        any type. A cut that is halfway between two such values stays where it is.
        """
        dropped = 53 - np.asarray(bits, np.int64)
        if not dropped.any():
            return self
        unit = 1 << (dropped.repeat(self.counts) if dropped.ndim else dropped)
        half, points = unit >> 1, self.points
        moved = ((points.view(np.int64) + np.where(points > 0, half - 1, -half)) & -unit) + half
        stays = (half == 0) | (points == 0) | np.isinf(points)
        return Cuts(np.where(stays, points, moved.view(np.float64)), self.counts)

    def __len__(self) -> int:
        return len(self.counts)

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self.points[start:stop] for start, stop in pairwise(self.starts.tolist()))

    def __getitem__(self, column: Any) -> Any:
        if isinstance(column, slice):
            return list(self)[column]
        return self.points[self.starts[:-1][column] : self.starts[1:][column]]

    def __setitem__(self, column: int, points: Sequence[float]) -> None:
        arrays: list[Any] = list(self)
        arrays[column] = points
        self.__dict__ = vars(self.of(arrays))

    def __repr__(self) -> str:
        return repr(list(self))


def starts_of(sizes: np.ndarray) -> np.ndarray:
    """Where each of consecutive pieces begins, and where the last one ends."""
    starts = np.zeros(len(sizes) + 1, np.int64)
    sizes.cumsum(out=starts[1:])
    return starts


@kernel
def midpoint(low: float, high: float) -> float:
    """A cut that sends `low` left and `high` right, even for neighbouring floats."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


@kernel
def rank_of(ascending: np.ndarray, value: float, inclusive: bool) -> int:
    """How many entries are below `value`, or also equal to it. NaN entries sort last."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) >> 1
        if ascending[middle] < value or (inclusive and ascending[middle] == value):
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def assign_bins(
    values: np.ndarray,
    value_starts: np.ndarray,
    points: np.ndarray,
    cut_starts: np.ndarray,
    out: np.ndarray,
    out_starts: np.ndarray,
) -> None:
    """Write the bin numbers of consecutive columns. A missing value gets the number after the last.

    All three of `values`, `points` and `out` are flat, and their starts give each column's place.
    """
    below = np.empty(RUN, np.int64)
    for j in range(len(value_starts) - 1):
        cuts = points[cut_starts[j] : cut_starts[j + 1]]
        for start in range(value_starts[j], value_starts[j + 1], RUN):
            run = values[start : min(start + RUN, value_starts[j + 1])]
            _count_cuts_below(run, cuts, below)
            bins = out[out_starts[j] + start - value_starts[j] :]
            for i in range(len(run)):
                bins[i] = below[i] if run[i] == run[i] else len(cuts) + 1


@kernel
def _count_cuts_below(run: np.ndarray, cuts: np.ndarray, below: np.ndarray) -> None:
    if len(cuts) > MAX_CUTS_TO_SCAN:
        for i in range(len(run)):
            below[i] = rank_of(cuts, run[i], False)
        return
    for i in range(len(run)):
        below[i] = 0
    for c in range(0, len(cuts), 4):
        first = cuts[c]
        second = cuts[c + 1] if c + 1 < len(cuts) else np.inf
        third = cuts[c + 2] if c + 2 < len(cuts) else np.inf
        fourth = cuts[c + 3] if c + 3 < len(cuts) else np.inf
        for i in range(len(run)):
            value = run[i]
            below[i] += (value > first) + (value > second) + (value > third) + (value > fourth)
