"""A table of discrete codes, and the information that its columns share with a variable."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from infosift.columns import Table
from infosift.kernels import Pace, map_blocks, starts_of
from infosift.kernels.counting.joint import reduce_marginals
from infosift.kernels.counting.xlogx import xlogx_table

MAX_CELLS = 2**22  # larger joint tables are hashed, since nearly all their cells are empty
NO_WEIGHTS = np.empty(0, np.int64)


class Variable(NamedTuple):
    """A code for each row, int32 unless narrowed, from 0 to `levels - 1`."""

    codes: np.ndarray
    levels: int

    def join(self, other: Variable) -> Variable:
        """The variable with one level for each pair of levels; never more than the rows."""
        levels = self.levels * other.levels
        if levels <= len(self.codes):
            return Variable(self.codes * np.int32(other.levels) + other.codes, levels)
        codes, pairs = pd.factorize(self.codes.astype(np.int64) * other.levels + other.codes)
        return Variable(codes.astype(np.int32), len(pairs))


@dataclass
class Reference:
    """A variable, counted once so that it can be compared with many columns."""

    variable: Variable
    counts: np.ndarray
    xlogx_sum: int
    levels_in_use: int
    planes: np.ndarray | None = None

    def narrowed(self) -> Reference:
        """The same with a byte a row where that is enough, for a search that holds many."""
        codes, levels = self.variable
        variable = Variable(codes.astype(np.uint8) if levels <= 256 else codes, levels)
        return Reference(variable, self.counts, self.xlogx_sum, self.levels_in_use, self.planes)


class Codes(ABC):
    """Coded columns. Each measure is in bits, and has one entry for each of `columns`.

    A subclass stores the codes, and supplies their marginal and joint counts.
    """

    counts: np.ndarray

    def __init__(self, table: Table, levels: np.ndarray) -> None:
        self.n_rows, self.n_columns, self.levels = table.n_rows, len(levels), levels
        self.weights = NO_WEIGHTS if table.weights is None else table.weights.counts
        self.row_unit, self.sample_size = table.row_unit, table.total * table.row_unit
        self.level_starts = starts_of(levels)
        self.all_columns = np.arange(self.n_columns)
        self._most_levels = int(levels.max())
        self._table = xlogx_table(table.total)
        self._bits_per_unit = 2 / (float(self._table[2]) * table.total)
        self._constant_sum = self._reduce(np.array([table.total]))[0]

    @abstractmethod
    def column(self, position: int) -> Variable:
        """One column."""

    @abstractmethod
    def _count(self, reference: Reference, columns: np.ndarray) -> np.ndarray:
        """The xlogx sum of each column's joint counts with the reference."""

    def reference(self, variable: Variable) -> Reference:
        """Prepare a variable for the measures below."""
        weights = self.weights if len(self.weights) else None
        counts = np.bincount(variable.codes, weights, variable.levels).astype(np.int64)
        return Reference(variable, counts, *self._reduce(counts))

    def column_reference(self, position: int) -> Reference:
        """One of the columns, prepared for the measures below."""
        sums, in_use = self._marginals
        counts = self.counts[self.level_starts[position] : self.level_starts[position + 1]]
        return Reference(self.column(position), counts, sums[position], in_use[position])

    @property
    def levels_in_use(self) -> np.ndarray:
        """How many distinct codes each column has."""
        return self._marginals[1]

    @cached_property
    def entropies(self) -> np.ndarray:
        """H(column), which its information with a variable that determines it equals exactly."""
        return (self._constant_sum - self._marginals[0]) * self._bits_per_unit

    def entropy(self, of: Reference) -> float:
        """H(of)."""
        return float((self._constant_sum - of.xlogx_sum) * self._bits_per_unit)

    def mutual_information(self, other: Reference, columns: np.ndarray) -> np.ndarray:
        """I(column; other)."""
        return self._shared(other, columns) * self._bits_per_unit

    def symmetrical_uncertainty(self, other: Reference, columns: np.ndarray) -> np.ndarray:
        """2 I(column; other) / (H(column) + H(other)), and 0 if both are constant."""
        entropies = 2 * self._constant_sum - other.xlogx_sum - self._marginals[0][columns]
        return 2 * self._shared(other, columns) / np.maximum(entropies, 1)

    def conditional_information(
        self, both: Reference, given: Reference, columns: np.ndarray
    ) -> np.ndarray:
        """I(column; other | given), where `both` is the join of `other` and `given`."""
        gained = self._joint(both, columns) - self._joint(given, columns)
        return np.maximum(gained + (given.xlogx_sum - both.xlogx_sum), 0) * self._bits_per_unit

    def each_column(self, work: Callable[[int], None], n_columns: int) -> None:
        """Run a job that compares one column with the later ones, for each of some, on threads."""

        def run(start: int, stop: int) -> None:
            for position in range(start, stop):
                work(position)

        map_blocks(run, n_columns, n_columns * self.cells_of_a_pair / 2, Pace.SCAN)

    @property
    def cells_of_a_pair(self) -> float:
        """How many cells a histogram would count in the time that a pair of columns takes."""
        return 60 + self.n_rows * min(1, self._most_levels**2 / 300)

    @cached_property
    def _marginals(self) -> tuple[np.ndarray, np.ndarray]:
        return reduce_marginals(self.counts, self.level_starts, self._table)

    def _reduce(self, counts: np.ndarray) -> tuple[int, int]:
        sums, in_use = reduce_marginals(counts, np.array([0, len(counts)]), self._table)
        return sums[0], in_use[0]

    def _shared(self, other: Reference, columns: np.ndarray) -> np.ndarray:
        gained = self._joint(other, columns) - self._marginals[0][columns]
        return np.maximum(gained + (self._constant_sum - other.xlogx_sum), 0)

    def _joint(self, reference: Reference, columns: np.ndarray) -> np.ndarray:
        variable = reference.variable
        if self._most_levels * variable.levels <= MAX_CELLS:
            return self._count(reference, columns)
        too_large = self.levels[columns] * variable.levels > MAX_CELLS
        sums = np.empty(len(columns), np.int64)
        if not too_large.all():
            sums[~too_large] = self._count(reference, columns[~too_large])
        joined = (variable.join(self.column(j)) for j in columns[too_large])
        sums[too_large] = [self.reference(pair).xlogx_sum for pair in joined]
        return sums


def over_columns(
    count: Callable[[np.ndarray], np.ndarray], columns: np.ndarray, cells: float, pace: Pace
) -> np.ndarray:
    """Run a counting kernel on blocks of the columns, on threads."""
    parts = map_blocks(lambda start, stop: count(columns[start:stop]), len(columns), cells, pace)
    return parts[0] if len(parts) == 1 else np.concatenate([np.empty(0, np.int64), *parts])
