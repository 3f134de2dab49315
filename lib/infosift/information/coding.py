"""The two ways to code a table without a discretizer: as it is, or automatically."""

import math

import numpy as np
from scipy import special

from infosift.columns import Block, Table
from infosift.columns.read import with_exact_integers
from infosift.information.binning import binned_codes, binned_matrix, fit_cuts, quantiles
from infosift.information.codes import Codes
from infosift.information.dense import DenseCodes, empty_matrix
from infosift.information.sparse import SparseCodes
from infosift.information.variable import Variable
from infosift.kernels.bitplanes import WORD
from infosift.kernels.cuts import Cuts
from infosift.kernels.threads import map_blocks
from infosift.kernels.transpose import narrow_columns, narrow_rows

MIN_BINS, MAX_BINS = 3, 16
MAX_FRACTIONAL_CODES = 32
MAX_COPIED = 2**22  # cells at a time, from an array that is contiguous in neither order
SIGNIFICANCE = 1e-4


def exact_codes(table: Table) -> Codes:
    """Each distinct value of a column is a level, and so is missing."""
    if table.is_sparse:
        stored = np.empty((1, table.values.nnz), np.uint8)
        if narrow_columns(table.values.data[None], stored):
            return SparseCodes(
                table, stored[0].astype(np.int32), np.zeros(table.n_columns, np.int32)
            )
    elif (matrix := _small_whole_numbers(table)) is not None:
        return DenseCodes(table, matrix)
    table = with_exact_integers(table)
    return binned_codes(table, fit_cuts(table, _between_all_values, 5.0))


def auto_bins(table: Table) -> int:
    """How many bins the sample supports: 4 for 100 rows, 7 for 1,000, and 16 from 25,000."""
    return max(MIN_BINS, min(MAX_BINS, round(1.25 * (table.total * table.row_unit) ** 0.25)))


def auto_codes(table: Table) -> Codes:
    """Codes that are safe to count on raw data.

    A numeric column gets `auto_bins` quantile bins, unless it has at most twice that many values.
    The rare categories of a many-levelled column are pooled, unless the column is clearly related
    to the target: counting would otherwise rank an identifier first.
    """
    n_bins = auto_bins(table)
    cuts = fit_cuts(table, lambda block: quantiles(block, n_bins, 2 * n_bins), 5.0)
    crowded = [j for j, categories in table.categories.items() if len(categories) > n_bins]
    if not crowded:
        return binned_codes(table, cuts)
    matrix = binned_matrix(table, cuts)
    target = None if table.target is None else target_variable(table)
    for j in crowded:
        _pool_rare_levels(matrix[j, : table.n_rows], table, target)
    return DenseCodes(table, matrix)


def target_variable(table: Table) -> Variable:
    """The table's class labels, or quantile bins of its continuous target."""
    target = table.target
    if target is None:
        raise ValueError("This table has no target.")
    if target.continuous:
        return auto_codes(Table(target.values[:, None], weights=table.weights)).column(0)
    return Variable(target.labels, len(target.classes))


def _small_whole_numbers(table: Table) -> np.ndarray | None:
    """The code matrix in one pass, if every value is already a whole number from 0 to 255."""
    values, matrix = table.values, empty_matrix(table, 256)

    def columns_fit(start: int, stop: int) -> bool:
        return narrow_columns(values.T[start:stop], matrix[start:stop])

    def rows_fit(start: int, stop: int) -> bool:
        rows = np.ascontiguousarray(values[start * WORD : stop * WORD])
        return narrow_rows(rows, matrix.view(np.int64), start * 8)

    if values.flags.f_contiguous:
        fits = map_blocks(columns_fit, table.n_columns, 0.3 * table.n_rows)
    else:
        cells = WORD * table.n_columns
        fits = map_blocks(rows_fit, matrix.shape[1] // WORD, 0.3 * cells, 1 + MAX_COPIED // cells)
    return matrix if all(fits) else None


def _between_all_values(block: Block) -> Cuts:
    cuts = quantiles(block, 1, max_kept=block.values.shape[1])
    limit = max(MAX_FRACTIONAL_CODES, block.table.n_rows // 2)
    for j in np.flatnonzero(cuts.counts >= limit):
        if (block.values[j] % 1 > 0).any() and block.columns[j] not in block.table.dates:
            raise ValueError(
                f"Column {block.table.name(block.columns[j])!r} looks continuous "
                f"({cuts.counts[j] + 1} distinct values in {block.table.n_rows} rows), so counting "
                "its values as codes would mean nothing. Discretize it first, or use a "
                "nearest-neighbour estimate such as knn_mutual_information."
            )
    return cuts


def _pool_rare_levels(codes: np.ndarray, table: Table, target: Variable | None) -> None:
    """Give one shared code to the levels with fewer than 2 sqrt(n) rows, in place."""
    rows = np.full(len(codes), table.row_unit)
    if table.weights is not None:
        rows *= table.weights.counts
    sizes = np.bincount(codes, rows)
    if target is not None and _is_related(codes, sizes, target, rows):
        common = sizes > 1  # a level seen once can say nothing about another row
    else:
        common = sizes >= 2 * math.sqrt(sizes.sum())
    codes[:] = (np.cumsum(common) * common - common.all())[codes]


def _is_related(codes: np.ndarray, sizes: np.ndarray, target: Variable, rows: np.ndarray) -> bool:
    """Pearson's test, whose statistic keeps its expected value however sparse the table is."""
    cells = Variable(codes.astype(np.int32), len(sizes)).join(target).codes
    class_sizes = np.bincount(target.codes, rows)
    shares = np.bincount(cells, rows)[cells] / (sizes[codes] * class_sizes[target.codes])
    statistic = sizes.sum() * (rows @ shares - 1)
    freedom = (np.count_nonzero(sizes) - 1) * (np.count_nonzero(class_sizes) - 1)
    return bool(freedom > 0 and special.chdtrc(freedom, statistic) < SIGNIFICANCE)
