"""A file's cells before they have types, and where the table lies among them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.names import column_names, fold
from infosift.files.options import InputError, ReadOptions

HEAD_ROWS = 200
_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)


@dataclass
class Grid:
    """Named Arrow columns, the file's number for each row, and notes on how they were read."""

    columns: dict[str, pa.ChunkedArray]
    row_numbers: np.ndarray
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    decimal: str | None = None  # set by a format that knows the mark


def holds_name(row: Sequence[str], name: str | None) -> bool:
    """Whether one of the row's cells is `name`, ignoring case."""
    return name is not None and fold(name) in map(fold, row)


def find_header(head: Sequence[Sequence[str]], target: str | None, chosen: int | None) -> int:
    """Return the position of the header among a file's first rows.

    Titles and export details fill few cells. Of the first rows that fill more, the header is
    the one that names the target, which tells it from a row of group names above it.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    if not any(filled):
        raise InputError("The file is empty.")
    if chosen is not None:
        if not (1 <= chosen <= len(head) and filled[chosen - 1]):
            raise InputError(f"--header-row {chosen} is not a filled row near the top of the file.")
        return chosen - 1
    usual = np.median([count for count in filled if count])
    wide = [position for position, count in enumerate(filled) if count > usual / 2]
    return next((position for position in wide[:8] if holds_name(head[position], target)), wide[0])


def text_grid(
    header: Sequence[str],
    header_row: int,
    columns: list[pa.ChunkedArray],
    row_numbers: np.ndarray,
    options: ReadOptions,
) -> Grid:
    """Name the text columns under a header, without blank margins, blank rows or a totals row.

    `columns` is consumed, so that a large file is never in memory twice.
    """
    notes = [f"The column names are taken from row {header_row}."] if header_row > 1 else []
    wanted = np.zeros(len(row_numbers), dtype=bool)
    margins = set()
    for position, name in enumerate(header):
        columns[position] = pc.utf8_trim_whitespace(columns[position])
        filled = pc.not_equal(columns[position], "").to_numpy()
        wanted |= filled
        if not name.strip() and not filled.any():
            margins.add(position)
    wanted &= ~np.isin(row_numbers, options.skip_rows)
    if wanted.any():
        last = int(np.flatnonzero(wanted)[-1])
        if _is_totals_row(columns, last):
            wanted[last] = False
            notes.append(f"Row {row_numbers[last]} holds totals and is left out.")
    named = {}
    for position, name in enumerate(column_names(header)):
        column = columns.pop(0)
        if position not in margins:
            named[name] = column if wanted.all() else column.filter(wanted)
    return Grid(named, row_numbers[wanted], notes)


def _is_totals_row(columns: list[pa.ChunkedArray], row: int) -> bool:
    first = next(column for column in columns if column[row].as_py())
    label = first[row].as_py()
    return bool(_TOTAL.fullmatch(label)) and pc.index(first, label).as_py() == row
