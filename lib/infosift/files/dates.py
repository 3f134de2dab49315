"""Dates written as text."""

import re
import warnings
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_HAS_YEAR = re.compile(r"\b\d{4}\b")
_SHORT_YEAR = re.compile(
    r"^(\d\d?/\d\d?/|\d\d\.\d\d\.|\d\d-\d\d-|\d\d?[- ][A-Za-z]{3}[- ])\d\d(?=,? |$)"
)
_TWELVE_HOURS = re.compile(r"\d\d?((:\d\d)+ ?)[AP]M", re.IGNORECASE)
_YEAR, _MONTH_NAME = r"(?:19|20)\d\d", "[A-Za-z]{3,9}"
# What pandas does not guess: months, and the days of SAS and Stata. Each has a pattern, whose
# group is the mark between the parts, and its layouts.
_OTHER_LAYOUTS = {
    rf"{_MONTH_NAME}([-/ ]?){_YEAR}": ("%b{}%Y", "%B{}%Y"),
    rf"{_MONTH_NAME}([-/])\d\d": ("%b{}%y", "%B{}%y"),  # but "Mar 15" is a day
    rf"{_YEAR}([-/ ]){_MONTH_NAME}": ("%Y{}%b", "%Y{}%B"),
    rf"{_YEAR}([-/mM])\d\d?": ("%Y{}%m",),
    rf"\d\d?([-/]){_YEAR}": ("%m{}%Y",),
    r"\d\d[A-Za-z]{3}(?:\d\d){1,2}()": ("%d%b%Y", "%d%b%y"),
    r"\d\d[A-Za-z]{3}(?:\d\d){1,2}([: ])[\d:]{8}": ("%d%b%Y{}%H:%M:%S", "%d%b%y{}%H:%M:%S"),
}
_ALSO_A_CODE = re.compile(r"%Y.%m|%m.%Y|%[bB].%y|%[dm]-%[dm]-%y")
_YEARS_AHEAD = 30  # as far as the last of some due dates may lie


@dataclass
class Reading:
    """Texts read in one layout; NaT where it does not fit."""

    dates: pd.Series
    layout: str


def date_readings(values: pd.Series, order: str | None) -> list[Reading]:
    """The ways to read distinct texts as dates that fit the most of them.

    Returns none if they are not dates, and two if both day-first and month-first fit.
    """
    layouts = {layout for text in values.iloc[:3] for layout in _layouts(text)}
    if order is not None:
        layouts = {layout for layout in layouts if _order_of(layout) in (order, None)}
    readings = [Reading(parse_dates(values, layout), layout) for layout in sorted(layouts)]
    # Seasons such as 2011-12 and 2012-13, or codes such as 10-04-77, are not dates with a slip.
    readings = [r for r in readings if not _ALSO_A_CODE.fullmatch(r.layout) or not r.dates.hasnans]
    most = max((reading.dates.count() for reading in readings), default=0)
    best = [reading for reading in readings if reading.dates.count() == most > len(values) / 2]
    return best[:1] + [other for other in best[1:] if not other.dates.equals(best[0].dates)]


def parse_dates(texts: pd.Series, layout: str, **options: Any) -> pd.Series:
    """Dates in UTC, without a zone; NaT where the layout does not fit."""
    dates = pd.to_datetime(texts, format=layout, errors="coerce", utc=True, **options)
    return dates.dt.tz_localize(None)


def with_centuries(dates: pd.Series) -> pd.Series | None:
    """Dates with two-digit years, moved into the shortest span. None if that is unclear."""
    years = np.unique(dates.dt.year % 100)
    gaps = np.diff(years, append=years[0] + 100)
    *_, second, widest = sorted([2, *gaps])
    if widest <= 50 and widest <= 2 * second:
        return None
    span, today = 100 - widest, date.today().year
    limit = min(today + _YEARS_AHEAD, today + 2 + span)  # They start no later than soon.
    return ending_by(dates, limit - (limit - years[gaps.argmax()]) % 100)


def ending_by(dates: pd.Series, last_year: int) -> pd.Series:
    """The dates, moved by centuries into the hundred years that end with `last_year`."""
    centuries, moved = (last_year - dates.dt.year) // 100, dates.copy()
    for count in centuries.dropna().unique():
        moved[centuries == count] += pd.DateOffset(years=100 * int(count))
    return moved


def _layouts(text: str) -> set[str]:
    if _ISO.match(text):
        return {"ISO8601"}
    for pattern, layouts in _OTHER_LAYOUTS.items():
        if found := re.fullmatch(pattern, text):
            return {layout.format(found[1]) for layout in layouts}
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
