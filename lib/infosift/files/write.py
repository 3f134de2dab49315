"""CSV output in which text stays text when a spreadsheet opens it."""

import re
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

_FORMULA = re.compile(r"[=@\t\r]|[+-](?![\d.]*$)")


def as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a frame as UTF-8, without its index, with exact numbers and no live formulas."""
    names = [str(as_text(name)) for name in frame.columns]
    table = pa.table([_safe_cells(column) for _, column in frame.items()], names)
    # Arrow, many times faster than pandas, quotes all text or none; it refuses an unsafe "none".
    try:
        bare = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
        pyarrow.csv.write_csv(table, path, bare)
    except pa.ArrowInvalid:
        pyarrow.csv.write_csv(table, path)


def _safe_cells(column: pd.Series) -> pa.Array:
    if column.dtype.kind in "Mb":  # pandas writes a date without a time of 00:00:00
        column = column.astype(str).where(column.notna())
    elif column.dtype.kind == "O":
        column = column.map(as_text)
    return pa.array(column)
