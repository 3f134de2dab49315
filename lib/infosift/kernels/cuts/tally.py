"""Cumulative class counts over sorted columns: what the supervised discretizers work on."""

from typing import NamedTuple

import numpy as np

from infosift.kernels.class_limit import MANY_CLASSES, check_class_limit
from infosift.kernels.compile import kernel
from infosift.kernels.counting.xlogx import xlogx
from infosift.kernels.cuts.points import Cuts, midpoint
from infosift.kernels.interrupts import interrupted
from infosift.kernels.ranges import value_range

MISSING_KEY = 0x7FF8 << 48  # the bits of NaN, above those of every other float


class Tally(NamedTuple):
    """The distinct values of several columns, with running class counts.

    Column j's values are `values[starts[j]:starts[j + 1]]`, ascending and without missing ones.
    The class counts of `values[low:high]` are `cumulative[high] - cumulative[low]`.
    """

    values: np.ndarray
    cumulative: np.ndarray
    starts: np.ndarray

    def check_class_limit(self, most: int) -> None:
        """Refuse many classes if a column has over `most` distinct values."""
        _check_class_limit(self.cumulative.shape[1], self.starts, most)

    def cuts(self, is_cut: np.ndarray) -> Cuts:
        """Midpoint cuts; `is_cut[i]` marks the gap between `values[i - 1]` and `values[i]`.

        A mark on a column's first value means nothing, and is ignored.
        """
        return Cuts(*_midpoints(self.values, self.starts, is_cut))


def sort_with_order(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each row of `values` sorted, NaN last, and the positions that sort it.

    NumPy sorts integers several times faster than it argsorts, so each position rides in the low
    bits of its value's key. Values that agree in all the other bits are put right afterwards.
    """
    mask = (1 << values.shape[1].bit_length()) - 1
    order = _pack_keys(values, mask)
    order.sort()
    ascending, disordered = _unpack_keys(values, order, mask)
    for j in np.flatnonzero(disordered):
        repair = np.argsort(ascending[j], kind="stable")
        ascending[j], order[j] = ascending[j, repair], order[j, repair]
    return ascending, order


def tally_columns(
    values: np.ndarray, labels: np.ndarray, n_classes: int, weights: np.ndarray
) -> Tally:
    """Tally each row of `values`. `labels` and `weights` have one row for all, or one for each."""
    ascending, order = sort_with_order(values)
    starts = _distinct_starts(ascending)
    _check_class_limit(n_classes, starts)
    tally = Tally(np.empty(starts[-1]), np.empty((starts[-1] + 1, n_classes), np.int64), starts)
    _accumulate(ascending, order, labels, weights, tally.values, tally.cumulative)
    return tally


def _check_class_limit(n_classes: int, starts: np.ndarray, most: int | None = None) -> None:
    if n_classes > MANY_CLASSES:
        check_class_limit(n_classes, np.diff(starts).max(), "distinct values in a column", most)


@kernel
def impurity(cumulative: np.ndarray, low: int, high: int, table: np.ndarray) -> int:
    """Rows times class entropy of `values[low:high]`, in the units of the xlogx table."""
    rows, terms = 0, 0
    for label in range(cumulative.shape[1]):
        count = cumulative[np.uint64(high), label] - cumulative[np.uint64(low), label]
        rows += count
        terms += xlogx(count, table)
    return xlogx(rows, table) - terms


@kernel
def _pack_keys(values: np.ndarray, mask: int) -> np.ndarray:
    shifted = np.empty(values.shape)
    keys = shifted.view(np.int64)
    for j in range(values.shape[0]):
        least = value_range(values[j])[0]
        # Floats from zero up sort as their bits do, and the shift removes any offset.
        for i in range(values.shape[1]):
            shifted[j, i] = abs(values[j, i] - least)
        for i in range(values.shape[1]):
            keys[j, i] = (keys[j, i] & ~mask if values[j, i] == values[j, i] else MISSING_KEY) | i
    return keys


@kernel
def _unpack_keys(values: np.ndarray, keys: np.ndarray, mask: int) -> tuple[np.ndarray, np.ndarray]:
    ascending = np.empty(values.shape)
    disordered = np.zeros(values.shape[0], np.bool_)
    for j in range(values.shape[0]):
        previous, descents = -np.inf, 0
        for i in range(values.shape[1]):
            position = keys[j, i] & mask
            value = values[j, np.uint64(position)]
            keys[j, i], ascending[j, i] = position, value
            descents += value < previous
            previous = value
        disordered[j] = descents > 0
    return ascending, disordered


@kernel
def _distinct_starts(ascending: np.ndarray) -> np.ndarray:
    starts = np.zeros(ascending.shape[0] + 1, np.int64)
    for j in range(ascending.shape[0]):
        distinct = 1 if ascending[j, 0] == ascending[j, 0] else 0
        for i in range(ascending.shape[1] - 1):
            distinct += ascending[j, i + 1] > ascending[j, i]
        starts[j + 1] = starts[j] + distinct
    return starts


@kernel
def _accumulate(
    ascending: np.ndarray,
    order: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    values: np.ndarray,
    cumulative: np.ndarray,
) -> None:
    running = np.zeros(cumulative.shape[1], np.int64)
    n_rows, filled = ascending.shape[1], 0
    for label in range(len(running)):
        cumulative[0, label] = 0
    for j in range(ascending.shape[0]):
        label_row, weight_row = min(j, len(labels) - 1), min(j, len(weights) - 1)
        for i in range(n_rows):
            value = ascending[j, i]
            if value != value:
                break
            if i % 4096 == 4095 and interrupted():
                return
            row = np.uint64(order[j, i])
            running[np.uint64(labels[label_row, row])] += weights[weight_row, row]
            if i + 1 == n_rows or ascending[j, i + 1] != value:
                values[filled] = value
                filled += 1
                for label in range(len(running)):
                    cumulative[filled, label] = running[label]


@kernel
def _midpoints(
    values: np.ndarray, starts: np.ndarray, is_cut: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    n_marks = 0
    for i in range(len(is_cut)):
        n_marks += is_cut[i]
    points = np.empty(n_marks)
    counts = np.zeros(len(starts) - 1, np.int64)
    filled = 0
    for j in range(len(counts)):
        for i in range(starts[j] + 1, starts[j + 1]):
            if is_cut[i]:
                points[filled] = midpoint(values[i - 1], values[i])
                filled += 1
                counts[j] += 1
    return points[:filled], counts
