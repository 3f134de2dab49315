"""From a table and a rule for cutting its numeric columns to bin numbers."""

from collections.abc import Callable

import numpy as np

from infosift.columns import Block, Table, map_columns
from infosift.information.codes import Codes
from infosift.information.dense import DenseCodes, empty_matrix
from infosift.information.sparse import SparseCodes
from infosift.kernels.cuts import Cuts, assign_bins
from infosift.kernels.unsupervised import quantile_cuts


def fit_cuts(
    table: Table, rule: Callable[[Block], Cuts], cost_ns_each_cell: float, labelled: bool = False
) -> Cuts:
    """Cuts for every column: the rule's if it is numeric, and else one between all categories."""
    numeric = np.flatnonzero(~table.categorical) if table.categories else None
    cuts = Cuts.concatenate(map_columns(rule, table, numeric, cost_ns_each_cell, labelled))
    if not table.categories:
        return cuts
    arrays = cuts.arrays()
    for column, categories in sorted(table.categories.items()):
        arrays.insert(column, np.arange(len(categories) - 1) + 0.5)
    return Cuts.from_arrays(arrays)


def quantiles(block: Block, n_bins: int, max_kept: int = 0) -> Cuts:
    """Equal-frequency cuts. A column with at most `max_kept` values gets a bin for each."""
    return Cuts(*quantile_cuts(*block.sort(), n_bins, max_kept))


def fill_bins(table: Table, cuts: Cuts, matrix: np.ndarray) -> np.ndarray:
    """Write the bin numbers of a dense table into a matrix that has a row for each column."""
    cut_starts, flat = cuts.starts(), matrix.reshape(-1)

    def assign(block: Block) -> None:
        assign_bins(
            block.values.reshape(-1),
            np.arange(len(block.columns) + 1) * table.n_rows,
            cuts.points,
            cut_starts[block.columns[0] :],
            flat,
            block.columns * matrix.shape[1],
        )

    map_columns(assign, table, cost_ns_each_cell=1.5)
    return matrix


def sparse_bins(table: Table, cuts: Cuts) -> tuple[np.ndarray, np.ndarray]:
    """The bin numbers of a sparse table's stored cells, and that of zero in each column."""
    cut_starts = cuts.starts()

    def assign(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
        bins = np.empty(len(values), np.int32)
        assign_bins(values, starts, cuts.points, cut_starts, bins, starts)
        return bins

    return (
        assign(table.values.data, table.values.indptr.astype(np.int64)),
        assign(np.zeros(table.n_columns), np.arange(table.n_columns + 1)),
    )


def binned_matrix(table: Table, cuts: Cuts) -> np.ndarray:
    """The code matrix of a dense table."""
    return fill_bins(table, cuts, empty_matrix(table, cuts.counts.max() + 2))


def binned_codes(table: Table, cuts: Cuts) -> Codes:
    """The table's bin numbers, ready for counting."""
    if table.is_sparse:
        return SparseCodes(table, *sparse_bins(table, cuts))
    return DenseCodes(table, binned_matrix(table, cuts))
