"""CSV output in which text stays text when a spreadsheet opens it."""

import re
from pathlib import Path

import pandas as pd

_FORMULA = re.compile(r"[=@\t\r]|[+-](?![\d.]*$)")


def as_text(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def write_csv(frame: pd.DataFrame, path: str | Path) -> None:
    """Write a frame as UTF-8, without its index, with exact numbers and no live formulas."""
    safe = frame.copy(deep=False)
    for name, column in frame.items():
        if column.dtype.kind == "O":
            safe[name] = column.map(as_text)
    safe.rename(columns=as_text).to_csv(path, index=False, lineterminator="\n")
