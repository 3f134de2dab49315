"""Workbooks, parsed by calamine."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum

from infosift.files.grid import Grid, text_grid
from infosift.files.header import HEAD_ROWS, Header, find_header, holds_name
from infosift.files.limits import check_shape, check_unstreamed_size
from infosift.files.names import find_name
from infosift.files.numbers import find_decimal_mark
from infosift.files.options import InputError, ReadOptions
from infosift.files.orange import header_at
from infosift.files.sheet_survey import Range, SheetSurvey

FilledRows = dict[int, list]  # by their position in the sheet


def read_workbook(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read the chosen sheet, or else the first that names the target."""
    check_unstreamed_size(path)
    survey = SheetSurvey(path)
    with CalamineWorkbook.from_path(path) as book:
        names = [s.name for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        wanted = [find_name(options.sheet, names, "sheet")] if options.sheet else names
        sheet = _choose_sheet(book, wanted, target, survey)
    merges = survey.merges[sheet.name] if survey.merges else sheet.merged_cell_ranges
    rows = _filled_rows(sheet)
    header = _find_header(rows, merges, target, options)
    rows = {position: row for position, row in rows.items() if position >= header.last_row}
    _fill(rows, merges, [i for i, name in enumerate(header.names) if name.strip()])

    cells = list(zip(*rows.values(), strict=True)) or [()] * len(header.names)
    # Stored numbers take the mark of those typed as text, or 1.125 could be read as 1125.
    decimal = options.decimal or find_decimal_mark(_typed_text(cells))
    columns = [pa.chunked_array([_texts(column, decimal or ".")], pa.string()) for column in cells]
    grid = text_grid(header, columns, np.array(list(rows), int) + 1, options)
    grid.decimal = decimal
    if len(wanted) > 1:
        grid.notes.append(f"Sheet {sheet.name!r} is read; pass --sheet for another.")
    return grid


def _choose_sheet(
    book: CalamineWorkbook, names: list[str], target: str | None, survey: SheetSurvey
) -> CalamineSheet:
    best, best_promise, refusal = None, (False, False), None
    for name in names:
        try:
            survey.check(name)
        except InputError as error:  # It matters only if the table is in no other sheet.
            refusal = refusal or error
            continue
        sheet = book.get_sheet_by_name(name, load_merged_cells=not survey.merges)
        head = sheet.to_python(skip_empty_area=False, nrows=HEAD_ROWS)
        words = [cell for row in head for cell in row if cell != ""]
        promise = holds_name(_texts(words), target), len(head) > 5
        if best is None or promise > best_promise:
            best, best_promise = sheet, promise
        if promise == (target is not None, True):
            break
    if best is None or (refusal and not best_promise[0]):
        raise refusal or InputError("The file is empty.")
    check_shape(best.total_height, best.total_width)
    return best


def _filled_rows(sheet: CalamineSheet) -> FilledRows:
    if sheet.start is None:
        return {}
    margin = [""] * sheet.start[1]  # iter_rows gives the blank rows above, but not this
    rows = enumerate(sheet.iter_rows())
    return {position: margin + row for position, row in rows if row.count("") < len(row)}


def _find_header(
    rows: FilledRows, merges: list[Range], target: str | None, options: ReadOptions
) -> Header:
    """A name that is merged downwards belongs to the lowest row, beside the names of a group."""
    head = [_texts(rows.get(position, ())) for position in range(HEAD_ROWS)]
    position = find_header(head, target, options.header_row)
    for (top, _), (bottom, _) in merges:
        if top == position < bottom < HEAD_ROWS and head[bottom] and not options.header_row:
            position = bottom
    for (top, left), (bottom, _) in merges:
        if top < position <= bottom and left < len(head[top]):
            head[position][left] = head[top][left]
    return header_at(head, position)


def _fill(rows: FilledRows, merges: list[Range], named: list[int]) -> None:
    """Repeat each merged cell over its range, unless it is a remark across the whole table."""
    last = max(rows, default=0)
    for (top, left), (bottom, right) in merges:
        covered = [column for column in named if left <= column <= right]
        if top in rows and covered and len(covered) < len(named):
            for position in filter(rows.__contains__, range(top, min(bottom, last) + 1)):
                for column in covered:
                    rows[position][column] = rows[top][left]


def _typed_text(columns: list[tuple]) -> Iterator[pa.ChunkedArray]:
    for column in columns:
        text = [cell.strip() for cell in column if isinstance(cell, str)]
        yield pa.chunked_array([list(filter(None, text))], pa.string())


def _texts(cells: Iterable, decimal: str = ".") -> list[str]:
    return [
        repr(cell).removesuffix(".0").replace(".", decimal)
        if isinstance(cell, float)
        else str(cell)
        for cell in cells
    ]
