"""CSV and TSV files, parsed by Arrow with every cell kept as text."""

import csv
import io
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from infosift.files.grid import HEAD_ROWS, Grid, find_header, text_grid
from infosift.files.limits import check_shape
from infosift.files.options import InputError, ReadOptions

_SEPARATORS = "\t;,|"
_BLOCK_BYTES = 1 << 23


def detect_encoding(data: bytes) -> str:
    """Name the encoding of a file from its first bytes."""
    era = chardet.EncodingEra.MODERN_WEB  # among all eras, a lone € passes for a DOS or Mac letter
    encoding = chardet.detect(data, encoding_era=era, max_bytes=_BLOCK_BYTES)["encoding"]
    if encoding is None:
        raise InputError("The file is not text. Give it the extension of its real format.")
    return "utf-8" if encoding.lower() == "ascii" else encoding.lower()


def read_delimited(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a text table, which may be compressed."""
    with pa.input_stream(path) as stream:
        start = stream.read(_BLOCK_BYTES)
    encoding = options.encoding or detect_encoding(start)
    try:
        text = start.decode(encoding, errors="replace").removeprefix("\ufeff")
    except LookupError:
        raise InputError(f"--encoding {encoding!r} is not a known encoding.") from None
    if not text.strip():
        raise InputError("The file is empty.")
    separator = _chosen_separator(options.separator) or _find_separator(text)
    head = _first_rows(text, separator)
    position = find_header(head, target, options.header_row)
    header = head[position]
    lines = max(text.count("\n"), text.count("\r"))
    check_shape(lines * path.stat().st_size // len(start), len(header))

    try:
        columns, row_numbers = _parse(path, encoding, separator, position + 1, len(header), options)
    except (UnicodeError, pa.ArrowInvalid) as error:
        if not isinstance(error, UnicodeError) and "UTF8" not in str(error):
            raise
        raise InputError(
            f"The file is not {encoding} throughout. Name its encoding, as in --encoding cp1252."
        ) from None
    _check_quotes_close(columns[-1], separator, len(header), row_numbers)
    grid = text_grid(header, position + 1, columns, row_numbers, options)
    grid.separator = separator
    if not options.encoding and not encoding.startswith("utf"):
        grid.notes.append(f"The text is read as {encoding}; pass --encoding if it looks wrong.")
    return grid


def _chosen_separator(typed: str | None) -> str | None:
    separator = "\t" if typed in ("tab", r"\t") else typed
    if separator and (len(separator.encode()) != 1 or separator in '"\r\n'):
        raise InputError(f"--separator must be one ASCII character or 'tab', not {typed!r}.")
    return separator


def _first_rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    # An open quote or a wrong separator overflows a field; the full parse reports the former.
    with suppress(csv.Error):
        rows.extend(
            islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator), HEAD_ROWS)
        )
    return rows


def _find_separator(text: str) -> str:
    """The separator that splits the most rows into one number of fields."""

    def agreement(separator: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in _first_rows(text, separator) if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    best = max(_SEPARATORS, key=agreement)
    if agreement(best) == (0, 0):
        raise InputError(
            "The file has one column: no comma, semicolon, tab or bar separates its fields. "
            "Pass --separator if another character does."
        )
    return best


def _parse(
    path: Path, encoding: str, separator: str, header_row: int, width: int, options: ReadOptions
) -> tuple[list[pa.ChunkedArray], np.ndarray]:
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
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_other_width,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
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
    return pa.Table.from_batches(batches).slice(first).columns, row_numbers[first:]


def _check_quotes_close(
    last_column: pa.ChunkedArray, separator: str, width: int, row_numbers: np.ndarray
) -> None:
    """An open quote in the last column swallows whole rows without changing any row's width."""
    mark = f"\\x{ord(separator):02x}"
    whole_row = rf"[\r\n]([^\r\n{mark}]*{mark}){{{min(width - 1, 100)}}}"
    found = pc.index(pc.match_substring_regex(last_column, whole_row), True).as_py()
    if found >= 0 and width > 3:  # In a narrower table, ordinary prose would match.
        raise InputError(f"Row {row_numbers[found]} opens a quote that it does not close.")
