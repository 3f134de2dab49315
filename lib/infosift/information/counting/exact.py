"""Columns that already are codes: each distinct value is a level."""

import numpy as np

from infosift.columns import Block, Table
from infosift.columns.read import with_exact_integers
from infosift.information.counting.bins import binned_codes, fit_bins, quantiles
from infosift.information.counting.codes import Codes
from infosift.information.counting.dense import DenseCodes, empty_matrix
from infosift.information.counting.sparse import SparseCodes
from infosift.kernels import Cuts, Pace, map_blocks
from infosift.kernels.counting.bitplanes import WORD
from infosift.kernels.transpose import narrow_columns, narrow_rows

MAX_FRACTIONAL_CODES = 32
MAX_COPIED = 2**22  # cells at a time, from an array that is contiguous in neither order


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
    return binned_codes(table, fit_bins(table, _between_all_values, Pace.BIN))


def _small_whole_numbers(table: Table) -> np.ndarray | None:
    """The code matrix in one pass, if every value is already a whole number from 0 to 255."""
    values, matrix = table.values, empty_matrix(table, 256)

    def columns_fit(start: int, stop: int) -> bool:
        return narrow_columns(values.T[start:stop], matrix[start:stop])

    def rows_fit(start: int, stop: int) -> bool:
        rows = np.ascontiguousarray(values[start * WORD : stop * WORD])
        return narrow_rows(rows, matrix.view(np.int64), start * 8)

    if values.flags.f_contiguous:
        fits = map_blocks(columns_fit, table.n_columns, table.n_rows, Pace.SCAN)
    else:
        n_words, cells = matrix.shape[1] // WORD, WORD * table.n_columns
        fits = map_blocks(rows_fit, n_words, cells, Pace.SCAN, 1 + MAX_COPIED // cells)
    return matrix if all(fits) else None


def _between_all_values(block: Block) -> Cuts:
    cuts = quantiles(block, 1, max_kept=block.values.shape[1])
    limit = max(MAX_FRACTIONAL_CODES, block.table.n_rows // 2)
    for j in np.flatnonzero(cuts.counts >= limit):
        if (block.values[j] % 1 > 0).any() and not block.table.holds_dates(block.columns[j]):
            raise ValueError(
                f"Column {block.table.name(block.columns[j])!r} looks continuous "
                f"({cuts.counts[j] + 1} distinct values in {block.table.n_rows} rows), so counting "
                "its values as codes would mean nothing. Discretize it first, or use a "
                "nearest-neighbour estimate such as knn_mutual_information."
            )
    return cuts
