"""Numbers written as text: decimal marks, digit groups, currency signs and missing markers."""

from collections.abc import Iterable
from contextlib import suppress

import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.header import HEAD_ROWS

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
    # Plain numbers are spared the full pattern, and so is text, by a look at the top.
    with suppress(pa.ArrowInvalid):
        if decimal == ".":
            text[:20].cast(pa.float64())
            return text.cast(pa.float64())
        if not pc.any(pc.match_substring(text, ".")).as_py():
            pc.replace_substring(text[:20], ",", ".").cast(pa.float64())
            return pc.replace_substring(text, ",", ".").cast(pa.float64())
    if all(pc.all(is_number(part, decimal), min_count=0).as_py() for part in (text[:20], text)):
        return plain_digits(text, decimal).cast(pa.float64())
    return None


def plain_digits(numbers: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Numbers respelled as a program writes them."""
    extras = rf"^\+|[{_OTHER_MARK[decimal]}{_SPACERS}{_UNITS}\pZ)]"
    bare = pc.replace_substring_regex(numbers, extras, "")
    return pc.replace_substring(pc.replace_substring_regex(bare, "[(\u2212]", "-"), decimal, ".")


def long_integers(numbers: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray | None:
    """Whole numbers in 64 bits, or as digits if they need more. None unless all are whole."""
    digits = pc.replace_substring_regex(plain_digits(numbers, decimal), r"\.0*$", "")
    if not pc.all(pc.match_substring_regex(digits, r"^-?\d+$")).as_py():
        return None
    for kind in (pa.int64(), pa.uint64()):
        with suppress(pa.ArrowInvalid):
            return digits.cast(kind)
    return digits


def find_decimal_mark(columns: Iterable[pa.ChunkedArray]) -> str | None:
    """The mark that most of the first rows' numbers need, or None if none needs either."""
    chunks = [chunk for column in columns for chunk in column[:HEAD_ROWS].chunks]
    sample = pa.chunked_array(chunks, pa.string()).combine_chunks()
    points, commas = (pc.sum(is_number(sample, mark), min_count=0).as_py() for mark in ".,")
    return None if points == commas else "." if points > commas else ","
