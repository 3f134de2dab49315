"""CSV output in which text stays text when a spreadsheet opens it."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from infosift.files.numbers import is_number
from infosift.files.options import as_path
from infosift.files.spelling import as_text
from infosift.files.stored import arrow_cells

_FORMULA = r"^([\t\r]|\s*[-+=@])"
_HARMLESS = r"^ *[-+]-?[\d.]*(e[-+]?\d+)? *$"


def write_csv(
    frame: pd.DataFrame, path: str | Path, typed: Mapping[str, pa.ChunkedArray] | None = None
) -> None:
    """Write a frame as UTF-8, without its index, with exact numbers and no live formulas.

    A column that is in `typed` is written as those cells.
    """
    names = _defused(pa.chunked_array([[str(name) for name in frame]], pa.string())).to_pylist()
    columns = [
        typed[str(name)] if typed and name in typed else arrow_cells(column)
        for name, column in frame.items()
    ]
    table = pa.table([_safe_cells(column) for column in columns], names)
    # Arrow, many times faster than pandas, quotes all text or none; it refuses an unsafe "none".
    try:
        bare = pyarrow.csv.WriteOptions(quoting_style="none", quoting_header="none")
        pyarrow.csv.write_csv(table, as_path(path), bare)
    except pa.ArrowInvalid:
        pyarrow.csv.write_csv(table, as_path(path))


def _safe_cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_boolean(column.type):
        return pc.if_else(column, "True", "False")
    is_numeric = pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
    return as_text(column) if is_numeric else _defused(as_text(column))


def _defused(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    signed = text.filter(pc.match_substring_regex(text, _FORMULA))
    doubtful = signed.filter(pc.invert(pc.match_substring_regex(signed, _HARMLESS))).unique()
    bare = pc.utf8_trim(doubtful, " ")
    formulas = doubtful.filter(pc.invert(pc.or_(is_number(bare, "."), is_number(bare, ","))))
    if not len(formulas):
        return text
    return pc.if_else(pc.is_in(text, formulas), pc.binary_join_element_wise("'", text, ""), text)
