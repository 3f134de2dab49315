"""Codes for every cell, counted by bit planes or by a histogram, whichever costs less."""

from functools import cache

import numpy as np

from infosift.columns import Table
from infosift.columns.weights import Weights
from infosift.information.counting.codes import Codes, Reference, Variable, over_columns
from infosift.kernels import Pace, map_blocks, starts_of
from infosift.kernels.counting import bitplanes, joint
from infosift.kernels.counting.bitplanes import WORD

MAX_PLANE_LEVELS = 32  # planes then take under 4 bytes a cell
MIN_PLANE_ROWS = 64
PAIR_WORDS = 12  # starting on a pair of planes takes as long as counting this many words

# Measured costs in nanoseconds. They choose the strategy, and cannot change a result.
ROW_NS, CELL_NS, PLANE_PAIR_NS = 0.28, 0.4, 1.3


@cache
def _word_ns() -> float:
    return 0.07 if bitplanes.has_vector_popcount() else 0.17


def empty_matrix(table: Table, most_levels: int) -> np.ndarray:
    """A code matrix for the table: a row for each column, padded to whole words."""
    shape = (table.n_columns, -(-table.n_rows // WORD) * WORD)
    matrix = np.empty(shape, np.uint8 if most_levels <= 256 else np.uint32)
    matrix[:, table.n_rows :] = 0
    return matrix


def codes_of(variable: Variable, weights: Weights | None) -> DenseCodes:
    """One variable as a table of codes."""
    table = Table(variable.codes[:, None], weights=weights)
    matrix = empty_matrix(table, variable.levels)
    matrix[0, : table.n_rows] = variable.codes
    return DenseCodes(table, matrix)


class DenseCodes(Codes):
    """Codes in a matrix from `empty_matrix`."""

    def __init__(self, table: Table, matrix: np.ndarray) -> None:
        size = len(matrix), table.n_rows / 3, Pace.WORDS
        levels = map_blocks(lambda start, stop: joint.count_levels(matrix[start:stop]), *size)
        super().__init__(table, np.concatenate(levels))
        self.matrix = matrix.astype(np.uint8, copy=False) if self._most_levels <= 256 else matrix
        self._planes_apply = table.weights is None and table.n_rows >= MIN_PLANE_ROWS
        n_planes = (self.levels - 1) * (self._planes_apply & (self.levels <= MAX_PLANE_LEVELS))
        self._plane_starts = starts_of(n_planes)
        self._planes = np.empty((self._plane_starts[-1], matrix.shape[1] // WORD), np.uint64)
        self.counts = np.zeros(self.level_starts[-1], np.int64)
        map_blocks(self._summarize, self.n_columns, table.n_rows, Pace.WORDS)

    def _summarize(self, start: int, stop: int) -> None:
        matrix, ends = self.matrix[start:stop], slice(start, stop + 1)
        planes, levels = self._plane_starts[ends], self.level_starts[ends]
        if planes[-1] > planes[0]:
            as_bytes = matrix.astype(np.uint8, copy=False)
            bitplanes.fill_all_planes(
                as_bytes, self.n_rows, planes, self._planes, levels, self.counts
            )
        joint.count_marginals(matrix, self.n_rows, self.weights, planes, levels, self.counts)

    def column(self, position: int) -> Variable:
        codes = self.matrix[position, : self.n_rows].astype(np.int32)
        return Variable(codes, int(self.levels[position]))

    def reference(self, variable: Variable) -> Reference:
        if not self._planes_apply or variable.levels > 2 * MAX_PLANE_LEVELS:
            return super().reference(variable)
        padded = np.zeros(self.matrix.shape[1], np.uint8)
        padded[: self.n_rows] = variable.codes
        planes = np.empty((variable.levels - 1, self._planes.shape[1]), np.uint64)
        counts = np.empty(variable.levels, np.int64)
        bitplanes.fill_planes(padded, self.n_rows, planes, counts)
        return Reference(variable, counts, *self._reduce(counts), planes)

    def column_reference(self, position: int) -> Reference:
        reference = super().column_reference(position)
        if self._planes_apply and reference.variable.levels <= MAX_PLANE_LEVELS:
            reference.planes = self._planes[slice(*self._plane_starts[position : position + 2])]
        return reference

    def _count(self, reference: Reference, columns: np.ndarray) -> np.ndarray:
        if reference.planes is None:
            return self._by_histogram(reference, columns)
        level_ns = len(reference.planes) * (PLANE_PAIR_NS + self._planes.shape[1] * _word_ns())
        extra_ns = level_ns - CELL_NS * reference.variable.levels
        most = min(MAX_PLANE_LEVELS, (self.n_rows * ROW_NS + level_ns) / max(extra_ns, 0.1))
        if self._most_levels <= most:
            return self._by_planes(reference, columns, self._most_levels - 1)
        few = self.levels[columns] <= most
        if not few.any():
            return self._by_histogram(reference, columns)
        sums = np.empty(len(columns), np.int64)
        sums[few] = self._by_planes(reference, columns[few], most / 2)
        sums[~few] = self._by_histogram(reference, columns[~few])
        return sums

    def _by_planes(self, reference: Reference, columns: np.ndarray, planes: float) -> np.ndarray:
        own = self._planes, self._plane_starts, self.counts, self.level_starts
        other = reference.planes, reference.counts, self._table
        words = planes * (reference.variable.levels - 1) * (self._planes.shape[1] + PAIR_WORDS)
        return over_columns(
            lambda some: joint.sums_by_planes(*own, some, *other), columns, words, Pace.WORDS
        )

    def _by_histogram(self, reference: Reference, columns: np.ndarray) -> np.ndarray:
        own, other = (self.matrix, self.levels), (*reference.variable, self.weights, self._table)
        return over_columns(
            lambda some: joint.sums_by_histogram(*own, some, *other),
            columns,
            self.n_rows,
            Pace.SCAN,
        )
