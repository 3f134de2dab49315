"""Codes for the stored cells of a sparse matrix."""

import numpy as np

from infosift.columns import Table
from infosift.information.counting.codes import Codes, Reference, Variable, over_columns
from infosift.kernels import Pace
from infosift.kernels.counting.joint import sums_of_sparse


class SparseCodes(Codes):
    """A code for each stored cell of the table, and for each column the code of its zeros."""

    def __init__(self, table: Table, stored: np.ndarray, zero_codes: np.ndarray) -> None:
        self._starts = table.values.indptr.astype(np.int64)
        self._rows, self._stored, self._zero_codes = table.values.indices, stored, zero_codes
        owner = np.repeat(np.arange(table.n_columns), np.diff(self._starts))
        largest = zero_codes.astype(np.int64)
        np.maximum.at(largest, owner, stored.astype(np.int64))
        super().__init__(table, largest + 1)
        weights = self.weights[self._rows] if len(self.weights) else None
        first = self.level_starts[:-1]
        counts = np.bincount(first[owner] + stored, weights, self.level_starts[-1])
        counts[first + zero_codes] += table.total - np.bincount(owner, weights, table.n_columns)
        self.counts = counts.astype(np.int64)

    @property
    def cells_of_a_pair(self) -> float:
        return 60 + 3 * len(self._stored) / self.n_columns

    def column(self, position: int) -> Variable:
        codes = np.full(self.n_rows, self._zero_codes[position], np.int32)
        cells = slice(*self._starts[position : position + 2])
        codes[self._rows[cells]] = self._stored[cells]
        return Variable(codes, int(self.levels[position]))

    def _count(self, reference: Reference, columns: np.ndarray) -> np.ndarray:
        own = self._starts, self._rows, self._stored, self._zero_codes, self.levels
        other = reference.variable.codes, reference.counts, self.weights, self._table
        return over_columns(
            lambda some: sums_of_sparse(*own, some, *other),
            columns,
            self.cells_of_a_pair,
            Pace.SCAN,
        )
