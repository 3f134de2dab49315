"""CSV and TSV files, parsed by Arrow with every cell kept as text."""

import re
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from infosift.files.dialect import Dialect, find_dialect
from infosift.files.encoding import choose_encoding, wrong_encoding
from infosift.files.grid import Grid, text_grid
from infosift.files.header import Header, find_header
from infosift.files.limits import check_shape
from infosift.files.options import InputError, ReadOptions
from infosift.files.orange import header_at

_BLOCK_BYTES = 1 << 23


def read_delimited(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a text table."""
    encoding, notes = choose_encoding(path, options.encoding)
    with path.open("rb") as file:
        start = file.read(_BLOCK_BYTES)
    text = start.decode(encoding, errors="replace").removeprefix("\ufeff")
    if not text.strip():
        raise InputError("The file is empty.")
    if re.match(r"[^\r\n]*\0", text):
        raise InputError("The file is not text. Give it the extension of its real format.")
    dialect = find_dialect(text, target, options.separator)
    header = header_at(dialect.head, find_header(dialect.head, target, options.header_row))
    unnamed = None if header.types else dialect.unnamed_field(header.row)
    if unnamed is not None:
        header.names.insert(unnamed, "")
    if unnamed == 0:
        notes.append("The header is one name short, so the first column is taken for row names.")
    lines = max(text.count("\n"), text.count("\r"))
    check_shape(lines * path.stat().st_size // len(start), len(header.names))

    null_text = "NA" if unnamed == 0 or dialect.quotes_all_text() else None  # R wrote it
    try:
        cells, row_numbers = _parse(path, encoding, dialect, header, null_text, options)
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    try:
        cells = [column.cast(pa.string()) for column in cells]  # which checks, but does not copy
    except pa.ArrowInvalid:
        raise wrong_encoding(encoding) from None
    _check_quotes_close(cells[-1], dialect.separator, len(cells), row_numbers)
    grid = text_grid(header, cells, row_numbers, options)
    grid.separator, grid.null_text = dialect.separator, null_text
    grid.notes += notes
    return grid


def _parse(
    path: Path,
    encoding: str,
    dialect: Dialect,
    header: Header,
    null_text: str | None,
    options: ReadOptions,
) -> tuple[list[pa.ChunkedArray], np.ndarray]:
    """The bytes of the cells under the header, and the number of each row."""
    separator, header_row, width = dialect.separator, header.last_row, len(header.names)
    skipped: list[int] = []
    ragged: list[pyarrow.csv.InvalidRow] = []

    def on_other_width(row: pyarrow.csv.InvalidRow) -> str:
        blank = not row.text.replace(separator, "").strip()
        if blank or row.number <= header_row or row.number in options.skip_rows:
            skipped.append(row.number)
            return "skip"
        ragged.append(row)
        return "error"

    names = [str(position) for position in range(width)]
    batches, n_rows = [], 0
    try:
        # Arrow numbers the rows only when it reads on one thread.
        for batch in pyarrow.csv.open_csv(
            path,
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=_BLOCK_BYTES, column_names=names, encoding=encoding
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                escape_char=dialect.escape or False,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_other_width,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.binary()),
                null_values=[null_text] if null_text else [],
                strings_can_be_null=bool(null_text),
                quoted_strings_can_be_null=False,
            ),
        ):
            batches.append(batch)
            n_rows += batch.num_rows
            check_shape(n_rows, width)
    except pa.ArrowInvalid:
        if not ragged:
            raise
        row = ragged[0]
        raise InputError(
            f"Row {row.number} has {row.actual_columns} fields, but the header has {width}: "
            f"{row.text[:60]!r}. Check its quotes and separators, or pass --skip-row {row.number}."
        ) from None
    row_numbers = np.delete(np.arange(1, n_rows + len(skipped) + 1), np.array(skipped, int) - 1)
    first = int(np.searchsorted(row_numbers, header_row, side="right"))
    schema = pa.schema(dict.fromkeys(names, pa.binary()))
    return pa.Table.from_batches(batches, schema).slice(first).columns, row_numbers[first:]


def _check_quotes_close(
    last_column: pa.ChunkedArray, separator: str, width: int, row_numbers: np.ndarray
) -> None:
    """An open quote in the last column swallows whole rows without changing any row's width."""
    mark = f"\\x{ord(separator):02x}"
    whole_row = rf"[\r\n]([^\r\n{mark}]*{mark}){{{min(width - 1, 100)}}}"
    found = pc.index(pc.match_substring_regex(last_column, whole_row), True).as_py()
    if found >= 0 and width > 3:  # In a narrower table, ordinary prose would match.
        raise InputError(f"Row {row_numbers[found]} opens a quote that it does not close.")
