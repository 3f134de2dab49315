"""Numbers written as text: decimal marks, digit groups, currency signs and missing markers."""

from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.grid import HEAD_ROWS

# Missing only among numbers or dates: in a text column NA may be Namibia, and None an answer.
MISSING_MARKERS = pa.array(
    [
        spelling
        for marker in ("NA", "N/A", "NaN", "NaT", "None", "Null", "Missing", "<NA>", "#N/A")
        for spelling in (marker, marker.lower(), marker.upper())
    ]
    + ["-", "--", "\u2013", "\u2014", ".", "\\N"]
    + ["#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]
)
_SPACERS = " '\u2019\u00a0\u202f"
_UNITS = r"%\p{Sc}"  # Sc is every currency sign
_OTHER_MARK = {".": ",", ",": "."}


def is_number(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Which values are numbers, given the decimal mark."""
    grouped = rf"[1-9]\d{{0,2}}([{_OTHER_MARK[decimal]}{_SPACERS}]\d{{3}})+"
    digits = rf"(({grouped}|\d+)([{decimal}]\d*)?|[{decimal}]\d+)(e[+-]?\d+)?"
    sign = "[-+\u2212]?"
    unit = rf"\pZ?[{_UNITS}]\pZ?"
    amount = f"({unit})?{digits}({unit})?"
    debit = rf"({unit})?\({amount}\)"  # an accountant's negative
    pattern = rf"^({sign}{amount}|{unit}{sign}{digits}|{debit}|{sign}inf(inity)?)$"
    return pc.match_substring_regex(text, pattern, ignore_case=True)


def parse_numbers(text: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray | None:
    """Return the column as floats, or None unless every value is a number."""
    # A look at the top spares text columns, and plain numbers, a pass of the full pattern.
    if not pc.all(is_number(text[:20], decimal), min_count=0).as_py():
        return None
    try:
        if decimal == ".":
            return text.cast(pa.float64())
        if not pc.any(pc.match_substring(text, ".")).as_py():
            return pc.replace_substring(text, ",", ".").cast(pa.float64())
    except pa.ArrowInvalid:
        pass
    if not pc.all(is_number(text, decimal), min_count=0).as_py():
        return None
    bare = pc.replace_substring_regex(text, rf"[{_OTHER_MARK[decimal]}{_SPACERS}{_UNITS}\pZ)]", "")
    bare = pc.replace_substring_regex(bare, "[(\u2212]", "-")
    return pc.replace_substring(bare, decimal, ".").cast(pa.float64())


def find_decimal_mark(columns: Iterable[pa.ChunkedArray]) -> str | None:
    """The mark that most of the first rows' numbers need, or None if none needs either."""
    chunks = [chunk for column in columns for chunk in column[:HEAD_ROWS].chunks]
    sample = pa.chunked_array(chunks, pa.string()).combine_chunks()
    points, commas = (pc.sum(is_number(sample, mark), min_count=0).as_py() for mark in ".,")
    return None if points == commas else "." if points > commas else ","
