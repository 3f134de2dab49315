"""Workbooks, Parquet and ARFF files, each parsed by its own library."""

import re
from collections.abc import Iterator
from pathlib import Path

import arff
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
from python_calamine import CalamineWorkbook

from infosift.files.delimited import detect_encoding
from infosift.files.grid import HEAD_ROWS, Grid, find_header, holds_name, text_grid
from infosift.files.limits import check_shape, check_unstreamed_size
from infosift.files.names import column_names, find_name
from infosift.files.numbers import find_decimal_mark
from infosift.files.options import InputError, ReadOptions

_ARFF_DATE = re.compile(r"""^(@attribute\s+('.*?'|".*?"|\S+)\s+)date\b.*$""", re.I | re.M)


def read_workbook(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read the chosen sheet, or else the first that names the target."""
    check_unstreamed_size(path)
    with CalamineWorkbook.from_path(path) as book:
        names = book.sheet_names
        wanted = [find_name(options.sheet, names, "sheet")] if options.sheet else names
        name = max(wanted, key=lambda sheet: _promise(_cells(book, sheet, HEAD_ROWS), target))
        rows = _cells(book, name)
    head = _as_text(rows[:HEAD_ROWS])
    position = find_header(head, target, options.header_row)
    # Stored numbers take the mark of those typed as text, or 1.125 could be read as 1125.
    decimal = options.decimal or find_decimal_mark(_typed_text(rows[position + 1 :]))
    header, body = head[position], _as_text(rows[position + 1 :], decimal or ".")
    columns = [
        pa.chunked_array([[row[i] for row in body]], pa.string()) for i in range(len(header))
    ]
    grid = text_grid(header, position + 1, columns, np.arange(len(body)) + position + 2, options)
    grid.decimal = decimal
    if len(wanted) > 1:
        grid.notes.append(f"Sheet {name!r} is read; pass --sheet for another.")
    return grid


def _promise(head: list[list], target: str | None) -> tuple[bool, bool]:
    return any(holds_name(row, target) for row in _as_text(head)), len(head) > 5


def _cells(book: CalamineWorkbook, name: str, n_rows: int | None = None) -> list[list]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    check_shape(sheet.total_height, sheet.total_width)
    return sheet.to_python(skip_empty_area=False, nrows=n_rows)


def _typed_text(rows: list[list]) -> Iterator[pa.ChunkedArray]:
    for column in zip(*rows, strict=True):
        text = [cell.strip() for cell in column if isinstance(cell, str)]
        yield pa.chunked_array([list(filter(None, text))], pa.string())


def _as_text(rows: list[list], decimal: str = ".") -> list[list[str]]:
    return [[_cell_text(cell, decimal) for cell in row] for row in rows]


def _cell_text(cell: object, decimal: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", decimal)
    return str(cell)


def read_parquet(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a Parquet file, whose columns keep their stored types."""
    with pyarrow.parquet.ParquetFile(path) as file:
        check_shape(file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
    return _typed_grid(table.column_names, table.columns, options)


def read_frame(frame: object, options: ReadOptions) -> Grid:
    """Take a pandas, polars or Arrow table as if it had been saved as Parquet."""
    if isinstance(frame, pd.DataFrame):
        columns = [_arrow_cells(column) for _, column in frame.items()]
        return _typed_grid([str(name) for name in frame], columns, options)
    if not hasattr(frame, "to_pandas"):
        raise InputError(f"The table must be a path or a data frame, not {type(frame).__name__}.")
    return read_frame(frame.to_pandas(), options)


def _arrow_cells(column: pd.Series) -> pa.ChunkedArray:
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    elif column.dtype.name.startswith(("category", "interval")):  # such as the output of pd.cut
        column = column.astype(str).astype("category")
    try:
        return pa.table([column], [""])[0]
    except (pa.ArrowException, OverflowError):  # Other objects are read like a CSV file's text.
        return pa.table([column.astype(object).astype(str)], [""])[0]


def read_arff(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a dense or sparse ARFF file. Nominal attributes are categories, even numeric ones."""
    check_unstreamed_size(path)
    data = path.read_bytes()
    text = data.decode(options.encoding or detect_encoding(data))
    # The parser has no date type; as text, dates are recognised like those of any other file.
    content = arff.loads(_ARFF_DATE.sub(r"\1string", text))
    columns = []
    for position, (_, kind) in enumerate(content["attributes"]):
        column = pa.chunked_array([[row[position] for row in content["data"]]])
        columns.append(column.dictionary_encode() if isinstance(kind, list) else column)
    return _typed_grid([name for name, _ in content["attributes"]], columns, options)


def _typed_grid(header: list[str], columns: list[pa.ChunkedArray], options: ReadOptions) -> Grid:
    if not columns:
        raise InputError("The file has no columns.")
    row_numbers = np.arange(1, len(columns[0]) + 1)
    if options.skip_rows:
        wanted = ~np.isin(row_numbers, options.skip_rows)
        columns, row_numbers = [column.filter(wanted) for column in columns], row_numbers[wanted]
    return Grid(dict(zip(column_names(header), columns, strict=True)), row_numbers)
