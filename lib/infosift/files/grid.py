"""A file's cells before they have types, and where the table lies among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from infosift.files import orange
from infosift.files.header import Header
from infosift.files.names import column_names
from infosift.files.options import InputError, ReadOptions

_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


@dataclass
class Grid:
    """Named Arrow columns, the file's number for each row, and notes on how they were read."""

    columns: dict[str, pa.ChunkedArray]
    row_numbers: np.ndarray
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    transposed: bool = False
    # The rest is set by a format that knows it.
    decimal: str | None = None
    blanks: Sequence[str] = ("", "?")  # missing in any column
    null_text: str | None = None  # how the file spells the cells that are null here
    # "number", "category", or "label": a category whose every character counts
    types: dict[str, str] = field(default_factory=dict)
    set_aside: dict[str, str] = field(default_factory=dict)  # why a column is no candidate
    typed: dict[str, pa.ChunkedArray] = field(default_factory=dict)  # text of a parsed column

    def as_typed(self, name: str) -> pa.ChunkedArray:
        """A column's cells as the file has them."""
        cells = self.typed.get(name, self.columns[name])
        return cells.fill_null(self.null_text) if self.null_text and cells.null_count else cells


def stored_grid(
    header: Sequence[str], columns: list[pa.ChunkedArray], options: ReadOptions
) -> Grid:
    """Name the columns of a format that holds one table and nothing around it."""
    if not columns:
        raise InputError("The file has no columns.")
    row_numbers = np.arange(1, len(columns[0]) + 1)
    if options.skip_rows:
        wanted = ~np.isin(row_numbers, options.skip_rows)
        columns, row_numbers = [column.filter(wanted) for column in columns], row_numbers[wanted]
    return Grid(dict(zip(column_names(header), columns, strict=True)), row_numbers)


def text_grid(
    header: Header, columns: list[pa.ChunkedArray], row_numbers: np.ndarray, options: ReadOptions
) -> Grid:
    """Name the text columns under a header, without blank margins, blank rows or a totals row.

    `columns` is consumed, so that a large file is never in memory twice.
    """
    notes = [f"The column names are taken from row {header.row}."] if header.row > 1 else []
    wanted = _filled_rows(columns) & ~np.isin(row_numbers, options.skip_rows)
    if wanted.any():
        last = int(np.flatnonzero(wanted)[-1])
        if _is_totals_row(columns, last):
            wanted[last] = False
            notes.append(f"Row {row_numbers[last]} holds totals and is left out.")
    grid, names = Grid({}, row_numbers[wanted], notes), column_names(header.names)
    columns.reverse()
    for name, written in zip(names, header.names, strict=True):
        column = columns.pop()
        if written.strip() or _filled(column).any():
            grid.columns[name] = column if wanted.all() else column.filter(wanted)
    if header.types:
        grid.blanks = orange.MISSING
    grid.types = {names[position]: kind for position, kind in header.types.items()}
    grid.set_aside = {names[position]: role for position, role in header.roles.items()}
    return grid


def split_rows(cells: pa.Array, width: int) -> list[pa.Array]:
    """The columns of a table whose cells are listed row by row."""
    height = len(cells) // width
    by_column = cells.take(np.arange(len(cells)).reshape(height, width).T.ravel())
    return [by_column.slice(position * height, height) for position in range(width)]


def _filled(column: pa.ChunkedArray) -> np.ndarray:
    return pc.not_equal(pc.utf8_trim_whitespace(column), "").fill_null(True).to_numpy()


def _filled_rows(columns: list[pa.ChunkedArray]) -> np.ndarray:
    filled = _filled(columns[0]).copy()
    for column in columns[1:]:
        if not len(blank := np.flatnonzero(~filled)):
            break
        filled[blank] = _filled(column.filter(~filled))
    return filled


def _is_totals_row(columns: list[pa.ChunkedArray], row: int) -> bool:
    for column in columns:
        if (label := column[row].as_py()) and label.strip():
            return bool(_TOTAL.fullmatch(label.strip())) and pc.index(column, label).as_py() == row
    return False
