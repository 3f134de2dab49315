"""The columns of a DataFrame as numbers."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from infosift.columns.table import Table, read_only

LARGEST_EXACT_INTEGER = 2**53
MAX_NUMBERS_AMONG_TEXT = 20
NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "empty"}


def read_frame(frame: pd.DataFrame, like: Any, exact: bool) -> Table:
    """Read each column by its type, or by the type that it has in the fitted table `like`."""
    dtypes = set(frame.dtypes.tolist())
    plain = all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in dtypes)
    if plain and not (like and (like.categories or like.dates)) and not (exact and len(dtypes) > 1):
        return Table(frame.to_numpy(), frame.columns)

    values = np.empty(frame.shape, order="F")
    categories, dates = {}, set()
    for j, (name, column) in enumerate(frame.items()):
        if like is not None and j in like.categories:
            categories[j] = like.categories[j]
            codes, found = _factorize(column)
            known = categories[j].astype(object).get_indexer(found.astype(object))
            values[:, j] = _with_missing(np.append(known, -1)[codes])
            continue
        column = _settle_type(name, column)
        if _is_categorical(column, exact):
            if like is not None and column.notna().any():
                column = _as_numbers(name, column)
            elif like is None:
                codes, categories[j] = _factorize(column)
                values[:, j] = _with_missing(codes)
                continue
        if column.dtype.kind == "M":
            dates.add(j)
            column = column - pd.Timestamp(0, unit="s", tz=column.dt.tz and "UTC")
        if column.dtype.kind == "m":
            column = column.dt.total_seconds()
        values[:, j] = column.to_numpy(np.float64, na_value=np.nan)
    return Table(read_only(values), frame.columns, categories, frozenset(dates))


def has_inexact_integers(values: Any) -> bool:
    """Whether floats could not tell all of these integers apart."""
    return values.dtype.kind in "iu" and not (
        values.min() >= -LARGEST_EXACT_INTEGER and values.max() <= LARGEST_EXACT_INTEGER
    )


def _is_categorical(column: pd.Series, exact: bool) -> bool:
    if column.dtype.kind not in "iufmM":
        return True
    return exact and column.notna().any() and has_inexact_integers(column)


def _settle_type(name: Any, column: pd.Series) -> pd.Series:
    """Give a column of Python objects the type that its contents have."""
    if column.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: column {name!r} holds complex numbers.")
    if isinstance(column.dtype, pd.SparseDtype):
        return column.sparse.to_dense()
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if column.dtype != object and not isinstance(column.dtype, pd.ArrowDtype):
        return column
    if column.isna().all():
        return pd.Series(np.nan, column.index)
    content = types.infer_dtype(column, skipna=True)
    if content.startswith("mixed") and column.dropna().map(types.is_number).all():
        content = "decimal"
    if content in NUMBERS:
        return pd.to_numeric(column.astype(object).where(column.notna(), np.nan))
    if content in {"date", "datetime", "datetime64"}:
        return pd.to_datetime(column.astype(object), utc=True)
    if content in {"timedelta", "timedelta64"}:
        return pd.to_timedelta(column.astype(object))
    if content.startswith("mixed"):
        is_text = column.map(lambda value: isinstance(value, str))
        numbers = column[column.map(types.is_number)]
        if is_text.any() and numbers.nunique() > MAX_NUMBERS_AMONG_TEXT:
            raise ValueError(
                f"Column {name!r} mixes numbers with text such as {column[is_text].iloc[0]!r}. "
                "Replace the text with NaN, or convert the whole column to str."
            )
    return column


def _as_numbers(name: Any, column: pd.Series) -> pd.Series:
    try:
        return pd.to_numeric(column.astype(object))
    except (TypeError, ValueError) as error:
        raise ValueError(f"Column {name!r} was numeric in fit, but is not now: {error}") from None


def _factorize(column: pd.Series) -> tuple[np.ndarray, pd.Index]:
    """Codes, with -1 for missing, and the categories that occur, in sorted or declared order."""
    if column.dtype == object:
        column = column.where(column.map(types.is_hashable), column.astype(str))
    codes, found = pd.factorize(column, sort=True)
    return codes, pd.Index(np.asarray(found), tupleize_cols=False)


def _with_missing(codes: np.ndarray) -> np.ndarray:
    return np.where(codes < 0, np.nan, codes)
