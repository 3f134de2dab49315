"""The categories of a column, in `fit` and after it."""

import datetime
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from infosift.columns.scales import DATES, DURATIONS, NUMBERS, TEXT, ZONED_DATES


def factorize(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Codes, with NaN for missing, and the categories that occur, in sorted or declared order."""
    codes, found = _factorize(column)
    return np.where(codes < 0, np.nan, codes), found


def match(name: Any, column: pd.Series, known: pd.Index) -> np.ndarray:
    """Each value's position among the categories of `fit`, or NaN if it is missing or new."""
    codes, found = _factorize(column)
    places = known.astype(object).get_indexer(found.astype(object))
    if len(known) and (new := places < 0).any():
        before = {kind_of(category) for category in known}
        if strange := {kind_of(value) for value in found[new]} - before:
            raise changed_type(name, " and ".join(sorted(before)), min(strange))
        by_value = {_value(category): place for place, category in enumerate(known)}
        if len(by_value) == len(known):
            places[new] = [by_value.get(_value(value), -1) for value in found[new]]
    return np.append(np.where(places < 0, np.nan, places), np.nan)[codes]


def kind_of(value: Any) -> str:
    """What a message calls values of this type. Values of two kinds are never equal."""
    if isinstance(value, datetime.date):
        return ZONED_DATES if getattr(value, "tzinfo", None) else DATES
    if isinstance(value, datetime.timedelta):
        return DURATIONS
    if types.is_number(value) or types.is_bool(value):
        return NUMBERS
    return TEXT if isinstance(value, str) else f"values of type {type(value).__name__}"


def changed_type(name: Any, before: str, now: str) -> ValueError:
    """The error for a column that cannot be read as it was in `fit`."""
    return ValueError(
        f"Column {name!r} held {before} in fit, but holds {now} now. Give it the type that it had."
    )


def _value(category: Any) -> Any:
    """The same for a category in any type: True and 1, or 0.1 in single and double precision."""
    if isinstance(category, datetime.date):
        return pd.Timestamp(category)
    is_fraction = kind_of(category) == NUMBERS and category % 1
    return np.float32(category) if is_fraction else category


def _factorize(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    if column.dtype == object:
        column = column.where(column.map(types.is_hashable), column.astype(str))
    codes, found = pd.factorize(column, sort=True)
    return codes, pd.Index(np.asarray(found), tupleize_cols=False)
