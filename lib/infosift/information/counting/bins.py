"""From a table and a rule for cutting its numeric columns to bin numbers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from infosift.columns import Block, Table, map_columns
from infosift.information.counting.codes import Codes
from infosift.information.counting.dense import DenseCodes, empty_matrix
from infosift.information.counting.sparse import SparseCodes
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.points import assign_bins
from infosift.kernels.cuts.unsupervised import quantile_cuts


class Bins(NamedTuple):
    """Each column's cuts; for a categorical one, the bin of each category and last of missing."""

    cuts: Cuts
    of_categories: dict[int, np.ndarray]

    def sizes(self) -> np.ndarray:
        """How many bins each column has, without one that holds only missing values."""
        sizes = self.cuts.counts + 1
        for column, bins in self.of_categories.items():
            sizes[column] = bins[:-1].max(initial=0) + 1
        return sizes


def fit_bins(
    table: Table, rule: Callable[[Block], Cuts], pace: Pace, labelled: bool = False
) -> Bins:
    """The rule's cuts for each numeric column, and a bin for each category of the others."""
    numeric = np.flatnonzero(~table.categorical) if table.categories else None
    cuts = Cuts.concatenate(map_columns(rule, table, numeric, pace, labelled))
    if table.categories:
        counts = np.zeros(table.n_columns, np.int64)
        counts[numeric] = cuts.counts
        cuts = Cuts(cuts.points, counts)
    return Bins(cuts, bin_for_each_category(table))


def bin_for_each_category(table: Table) -> dict[int, np.ndarray]:
    """The `Bins.of_categories` that pool nothing."""
    return {j: np.arange(max(len(found), 1) + 1) for j, found in table.categories.items()}


def quantiles(block: Block, n_bins: int, max_kept: int = 0) -> Cuts:
    """Equal-frequency cuts. A column with at most `max_kept` values gets a bin for each."""
    return Cuts(*quantile_cuts(*block.sort(), n_bins, max_kept))


def fill_bins(table: Table, bins: Bins, matrix: np.ndarray) -> np.ndarray:
    """Write the bin numbers of a dense table into a matrix that has a row for each column."""
    cuts, flat = bins.cuts.for_precision(table.precision), matrix.reshape(-1)

    def assign(block: Block) -> None:
        assign_bins(
            block.values.reshape(-1),
            np.arange(len(block.columns) + 1) * table.n_rows,
            cuts.points,
            cuts.starts[block.columns[0] :],
            flat,
            block.columns * matrix.shape[1],
        )
        for place in np.flatnonzero(table.categorical[block.columns]) if table.categories else ():
            column, codes = block.columns[place], np.fmax(block.values[place], -1).astype(np.intp)
            matrix[column, : table.n_rows] = bins.of_categories[column][codes]

    map_columns(assign, table, pace=Pace.BIN)
    return matrix


def sparse_bins(table: Table, cuts: Cuts) -> tuple[np.ndarray, np.ndarray]:
    """The bin numbers of a sparse table's stored cells, and that of zero in each column."""
    cuts = cuts.for_precision(table.precision)

    def assign(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
        bins = np.empty(len(values), np.int32)
        assign_bins(values, starts, cuts.points, cuts.starts, bins, starts)
        return bins

    return (
        assign(table.values.data, table.values.indptr.astype(np.int64)),
        assign(np.zeros(table.n_columns), np.arange(table.n_columns + 1)),
    )


def binned_codes(table: Table, bins: Bins) -> Codes:
    """The table's bin numbers, ready for counting."""
    if table.is_sparse:
        return SparseCodes(table, *sparse_bins(table, bins.cuts))
    return DenseCodes(table, fill_bins(table, bins, empty_matrix(table, bins.sizes().max() + 1)))
