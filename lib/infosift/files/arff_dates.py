"""The date formats of ARFF files, which are those of Java's SimpleDateFormat."""

import re
from datetime import date

import pandas as pd

from infosift.files.dates import ending_by, parse_dates
from infosift.files.options import InputError

_DATE_FIELDS = {"yy": "%y", "y": "%Y", "MMM": "%b", "MMMM": "%b", "M": "%m", "d": "%d", "D": "%j"}
_DATE_FIELDS |= {"E": "%a", "H": "%H", "k": "%H", "h": "%I", "a": "%p", "m": "%M"}
_DATE_FIELDS |= {"s": "%S", "S": "%f", "z": "%Z", "Z": "%z", "X": "%z"}
_YEARS_AHEAD = 20  # Java puts a two-digit year no later than this.


def java_dates(texts: pd.Series, pattern: str) -> pd.Series:
    """The texts as dates in UTC; NaT where the pattern does not fit."""
    layout = _layout(pattern)
    if not re.search("%[yY]", layout):
        texts, layout = "1970 " + texts, f"%Y {layout}"
    # Java takes a name in full or in short, and ignores what follows the date.
    dates = parse_dates(texts, layout, exact=False)
    if (in_full := layout.replace("%b", "%B").replace("%a", "%A")) != layout:
        dates = dates.fillna(parse_dates(texts, in_full, exact=False))
    return ending_by(dates, date.today().year + _YEARS_AHEAD) if "%y" in layout else dates


def _layout(pattern: str) -> str:
    def translate(found: re.Match[str]) -> str:
        if found[1] is not None:
            return found[1] or "'"
        if field := _DATE_FIELDS.get(found[0]) or _DATE_FIELDS.get(found[2]):
            return field
        raise InputError(f"The date format {pattern!r} has {found[0]!r}, which is not supported.")

    layout = re.sub(r"'([^']*)'|([A-Za-z])\2*", translate, pattern.replace("%", "%%"))
    if len(fields := re.findall("%[^%]", layout)) > len(set(fields)):
        raise InputError(f"The date format {pattern!r} has one field twice.")
    return layout
