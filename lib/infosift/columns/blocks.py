"""A table a few columns at a time, so that work stays in cache and no full copy is made."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from infosift.columns.table import Table
from infosift.kernels import Pace, Tally, map_blocks
from infosift.kernels.counting.xlogx import xlogx_table
from infosift.kernels.cuts.tally import sort_with_order, tally_columns

BLOCK_CELLS = 2**16
CACHE_LINE_COLUMNS = 8


@dataclass
class Block:
    """Some columns of a table, one in each row of `values`, with NaN for missing.

    `labels` and `weights` have one row for all the columns, or one for each. A sparse column
    comes as its stored values and one weighted zero for each class, padded with NaN.
    """

    table: Table
    columns: np.ndarray
    values: np.ndarray
    labels: np.ndarray
    n_classes: int
    weights: np.ndarray
    weighted: bool
    _tally: Tally | None = None

    @property
    def xlogx(self) -> np.ndarray:
        """The xlogx table for this block's counts."""
        return xlogx_table(self.table.total)

    def tally(self) -> Tally:
        """Distinct values and running class counts; without labels, all rows are one class."""
        if self._tally is None:  # `DynamicWrapper` asks once for each number of bits.
            self._tally = tally_columns(self.values, self.labels, self.n_classes, self.weights)
        return self._tally

    def sort(self) -> tuple[np.ndarray, np.ndarray]:
        """The sorted values and their running weights, which have no rows if all are 1.

        Without weights it sorts in place, and `values` no longer lines up with `labels`.
        """
        if not self.weighted:
            self.values.sort()
            return self.values, np.empty((0, 0), np.int64)
        ascending, order = sort_with_order(self.values)
        return ascending, np.take_along_axis(self.weights, order, axis=1).cumsum(axis=1)


def map_columns[T](
    work: Callable[[Block], T],
    table: Table,
    columns: np.ndarray | None = None,
    pace: Pace = Pace.TALLY,
    labelled: bool = False,
) -> list[T]:
    """Call `work` on blocks of the given columns, on all threads, and list the results in order."""
    columns = np.arange(table.n_columns) if columns is None else columns
    labels, n_classes = np.zeros(table.n_rows, np.int32), 1
    if labelled:
        labels, n_classes = table.target.labels, len(table.target.classes)
    weights = np.ones(table.n_rows, np.int64) if table.weights is None else table.weights.counts
    if table.is_sparse:
        return _map_sparse(work, table, columns, pace, labels, n_classes, weights)

    width = max(1, BLOCK_CELLS // (table.n_rows * (1 + n_classes // 8)))
    shared = (labels[None], n_classes, weights[None], table.weights is not None)

    def run(start: int, stop: int) -> list[T]:
        some = columns[start:stop]
        values = table.dense(some)
        parts = (slice(j, j + width) for j in range(0, len(some), width))
        return [work(Block(table, some[part], values[part], *shared)) for part in parts]

    # The columns of a cache line are fetched together, unless that copies much of the table.
    fetched = max(width, min(CACHE_LINE_COLUMNS, len(columns) // CACHE_LINE_COLUMNS))
    return list(chain(*map_blocks(run, len(columns), table.n_rows, pace, fetched)))


def _map_sparse[T](
    work: Callable[[Block], T],
    table: Table,
    columns: np.ndarray,
    pace: Pace,
    labels: np.ndarray,
    n_classes: int,
    weights: np.ndarray,
) -> list[T]:
    matrix = table.values
    class_totals = np.bincount(labels, weights, n_classes).astype(np.int64)
    sizes = np.diff(matrix.indptr)[columns]

    def run(start: int, stop: int) -> list[T]:
        some, size = columns[start:stop], sizes[start:stop]
        if len(some) > 1 and len(some) * (size.max() + n_classes) > BLOCK_CELLS:
            middle = (start + stop) // 2
            return run(start, middle) + run(middle, stop)
        owner = np.repeat(np.arange(len(some)), size)
        slot = np.arange(len(owner)) - (np.cumsum(size) - size)[owner]
        stored = matrix.indptr[some][owner] + slot
        rows = matrix.indices[stored]
        shape = (len(some), n_classes + size.max())
        values = np.full(shape, np.nan)
        cell_labels, cell_weights = np.zeros(shape, np.int32), np.zeros(shape, np.int64)
        cells = owner, n_classes + slot
        values[cells], cell_labels[cells] = matrix.data[stored], labels[rows]
        cell_weights[cells] = weights[rows]
        in_use = np.bincount(owner * n_classes + labels[rows], weights[rows], len(some) * n_classes)
        zeros = class_totals - in_use.reshape(-1, n_classes).astype(np.int64)
        values[:, :n_classes] = np.where(zeros > 0, 0.0, np.nan)
        cell_labels[:, :n_classes], cell_weights[:, :n_classes] = np.arange(n_classes), zeros
        return [work(Block(table, some, values, cell_labels, n_classes, cell_weights, True))]

    cells = matrix.nnz / table.n_columns + n_classes
    return list(chain(*map_blocks(run, len(columns), cells, max(pace, Pace.TALLY))))
