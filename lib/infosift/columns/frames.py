"""The columns of a DataFrame as numbers."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from infosift.columns.categories import changed_type, factorize, kind_of, match
from infosift.columns.scales import (
    DOUBLE,
    NUMBERS,
    PLAIN,
    TEXT,
    Scale,
    fit_scale,
    is_wide_integer,
    precision_of,
    reach_inexact,
)
from infosift.columns.table import Layout, Table, read_only

MAX_NUMBERS_AMONG_TEXT = 20
FRACTIONS = {"floating", "mixed-integer-float", "decimal"}


def read_frame(frame: pd.DataFrame, like: Layout | None, exact: bool) -> Table:
    """Read each column by its type, or as it was read in `like`."""
    dtypes = frame.dtypes.tolist()
    distinct = set(dtypes)
    precision: Any = DOUBLE
    if any(precision_of(dtype) < DOUBLE for dtype in distinct):
        precision = np.array([precision_of(dtype) for dtype in dtypes])
    plain = all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in distinct)
    if plain and (like is None or like.is_plain):
        values = frame.to_numpy()
        unchecked = like is not None or (exact and len(distinct) == 1)
        if unchecked or not may_merge(values, dtypes):
            return Table(values, frame.columns, precision=precision)

    values = np.empty(frame.shape, order="F")
    if like is not None:
        for j, (name, column) in enumerate(frame.items()):
            values[:, j] = _read_like(name, column, like.scales.get(j), like.categories.get(j))
        return Table(read_only(values), frame.columns, like.categories, like.scales, precision)
    categories, scales = {}, {}
    for j, (name, given) in enumerate(frame.items()):
        column, kind = _settle_type(name, given)
        scale, floats = fit_scale(name, column, kind, exact) if kind else (PLAIN, None)
        if floats is None:
            floats, categories[j] = factorize(column)
        elif scale != PLAIN:
            scales[j] = scale
        values[:, j] = floats
    return Table(read_only(values), frame.columns, categories, scales, precision)


def may_merge(values: np.ndarray, dtypes: list[Any]) -> bool:
    """Whether columns of these types, or all of this one type, hold integers past 2**53."""
    if not any(map(is_wide_integer, set(dtypes))) or not reach_inexact(values):
        return False
    return bool((reach_inexact(values, axis=0) & list(map(is_wide_integer, dtypes))).any())


def _read_like(name: Any, column: pd.Series, scale: Scale | None, known: pd.Index | None) -> Any:
    if known is None:
        return _read_on_scale(name, column, scale or PLAIN)
    if scale is not None:  # declared categorical after it was read
        column = pd.Series(_read_on_scale(name, column, scale))
    return match(name, column, known)


def _read_on_scale(name: Any, column: pd.Series, scale: Scale) -> np.ndarray:
    if column.isna().all():
        return np.full(len(column), np.nan)
    column, kind = _settle_type(name, column)
    if kind is None:  # categories, booleans and text may still hold what is needed
        column, kind = _settle_type(name, column.astype(object))
    if kind is None and scale.kind == NUMBERS:
        try:
            column, kind = pd.to_numeric(column, dtype_backend="numpy_nullable"), NUMBERS
        except (TypeError, ValueError) as error:
            message = f"Column {name!r} was numeric in fit, but is not now: {error}"
            raise ValueError(message) from None
    if kind != scale.kind:
        raise changed_type(name, scale.kind, kind or TEXT)
    return scale.read(name, column)


def _settle_type(name: Any, column: pd.Series) -> tuple[pd.Series, str | None]:
    """The column in the type that its contents have, and their kind; None if it is categorical."""
    if column.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: column {name!r} holds complex numbers.")
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if column.dtype == object or isinstance(column.dtype, pd.ArrowDtype):
        return _settle_objects(name, column)
    if column.dtype.kind in "mM":
        return column, _kind_of_times(column)
    return column, NUMBERS if column.dtype.kind in "iuf" else None


def _settle_objects(name: Any, column: pd.Series) -> tuple[pd.Series, str | None]:
    if column.isna().all():
        return pd.Series(np.nan, column.index), NUMBERS
    content = types.infer_dtype(column, skipna=True)
    if content in {"integer", *FRACTIONS} or (
        content.startswith("mixed") and column.dropna().map(types.is_number).all()
    ):
        return _numbers(column), NUMBERS
    if content in {"date", "datetime", "datetime64"}:
        dates = column.astype(object)
        zoned = dates.dropna().map(lambda date: getattr(date, "tzinfo", None) is not None)
        if zoned.nunique() > 1:
            raise ValueError(f"Column {name!r} mixes dates with and without a time zone.")
        return _settle_type(name, pd.to_datetime(dates, utc=bool(zoned.any())))
    if content in {"timedelta", "timedelta64"}:
        return _settle_type(name, pd.to_timedelta(column.astype(object)))
    if content.startswith("mixed"):
        is_text = column.map(lambda value: isinstance(value, str))
        numbers = column[column.map(types.is_number)]
        if is_text.any() and numbers.nunique() > MAX_NUMBERS_AMONG_TEXT:
            raise ValueError(
                f"Column {name!r} mixes numbers with text such as {column[is_text].iloc[0]!r}. "
                "Replace the text with NaN, or convert the whole column to str."
            )
    return column, None


def _numbers(column: pd.Series) -> pd.Series:
    """Floats, unless they would lose digits of whole numbers: then Python's integers."""
    floats = pd.Series(column.to_numpy(np.float64, na_value=np.nan), column.index)
    if not reach_inexact(floats.to_numpy()) or np.isinf(floats).any() or (floats % 1 > 0).any():
        return floats
    if all(isinstance(value, float | np.floating) for value in column.dropna()):
        return floats
    whole = [np.nan if pd.isna(value) else int(value) for value in column]
    return pd.Series(whole, column.index, object)


def _kind_of_times(column: pd.Series) -> str:
    zero = pd.Timestamp(0, tz=column.dt.tz) if column.dtype.kind == "M" else pd.Timedelta(0)
    return kind_of(zero)
