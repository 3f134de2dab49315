"""Dates written as text."""

import re
import warnings

import pandas as pd
from pandas.tseries.api import guess_datetime_format

_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_HAS_YEAR = re.compile(r"\b\d{4}\b")
_SHORT_YEAR = re.compile(r"^(\d\d?/\d\d?/|\d\d\.\d\d\.|\d\d?[- ][A-Za-z]{3}[- ])\d\d(?=,? |$)")
_TWELVE_HOURS = re.compile(r"\d\d?((:\d\d)+ ?)[AP]M", re.IGNORECASE)


def date_readings(values: pd.Series, order: str | None) -> list[pd.Series]:
    """The ways to read distinct texts as dates that fit the most of them; NaT where one fails.

    Returns none if they are not dates, and two if both day-first and month-first fit.
    """
    layouts = {layout for text in values.iloc[:3] for layout in _layouts(text)}
    if order is not None:
        layouts = {layout for layout in layouts if _order_of(layout) in (order, None)}
    readings = [
        pd.to_datetime(values, format=layout, errors="coerce", utc=True).dt.tz_localize(None)
        for layout in sorted(layouts)
    ]
    most = max((reading.count() for reading in readings), default=0)
    best = [reading for reading in readings if reading.count() == most > len(values) / 2]
    return best[:1] + [other for other in best[1:] if not other.equals(best[0])]


def _layouts(text: str) -> set[str]:
    if _ISO.match(text):
        return {"ISO8601"}
    # pandas guesses no layout from a short year or an afternoon, and takes May for a full name.
    text, short_year = _SHORT_YEAR.subn(r"\g<1>2024", text)
    text = _TWELVE_HOURS.sub(r"10\1AM", text)
    if not _HAS_YEAR.search(text):
        return set()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pandas warns when a date fits only the other order
        guesses = {
            guess_datetime_format(spelling, dayfirst=first)
            for spelling in {text, text.replace("May", "Jul")}
            for first in (False, True)
        }
    whole = {guess for guess in guesses if guess and "%d" in guess and "%Y" in guess}
    year = "%y" if short_year else "%Y"
    return {layout.replace("%Y", year) for layout in whole if not re.match("%Y.?%d", layout)}


def _order_of(layout: str) -> str | None:
    if re.match("%d.%m", layout):
        return "day-first"
    return "month-first" if re.match("%m.%d", layout) else None
