"""How a column of numbers, dates or durations becomes floats, in `fit` and after it."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

LARGEST_EXACT_INTEGER = 2**53
MOSTLY = 0.99  # of many widely spread values, such as times in nanoseconds, a few may merge
DOUBLE = 53  # significant bits
NUMBERS, DURATIONS, TEXT = "numbers", "durations", "text"
DATES, ZONED_DATES = "dates without a time zone", "dates with a time zone"


class Scale(NamedTuple):
    """What a column holds. Times become seconds, and dates count from 1970 (UTC).

    Integers are counted from `origin`, which is 0 unless floats could not tell them apart.
    """

    kind: str = NUMBERS
    origin: int = 0

    def read(self, name: Any, column: pd.Series) -> np.ndarray:
        """The column as floats, with NaN for missing."""
        if self.origin and column.dtype.kind == "f":
            raise ValueError(
                f"Column {name!r} held integers in fit that floats cannot tell apart, but holds "
                'floats now. Pass it as integers; the type "Int64" allows missing values.'
            )
        if self.origin:
            column = column.astype(object) - self.origin
        if column.dtype.kind == "M":
            column = column - pd.Timestamp(0, unit="s", tz=column.dt.tz and "UTC")
        if column.dtype.kind == "m":
            column = column.dt.total_seconds()
        return column.to_numpy(np.float64, na_value=np.nan)


PLAIN = Scale()


def fit_scale(name: Any, column: pd.Series, kind: str, exact: bool) -> tuple[Scale, Any]:
    """A scale that keeps the values apart, and the floats; or None for them if there is none."""
    scale = Scale(kind)
    floats = scale.read(name, column)
    if kind != NUMBERS or column.dtype.kind == "f" or not reach_inexact(floats):
        return scale, floats
    distinct = column.dropna().unique()
    if _count(floats) < len(distinct):
        scale = Scale(kind, int(np.sort(distinct)[len(distinct) // 2]))
        floats = scale.read(name, column)
    return scale, floats if _count(floats) >= (1 if exact else MOSTLY) * len(distinct) else None


def reach_inexact(values: np.ndarray, axis: int | None = None) -> Any:
    """Whether some value is in the range where floats skip integers."""
    low, high = (bound.reduce(values, axis, initial=0) for bound in (np.fmin, np.fmax))
    return (low <= -LARGEST_EXACT_INTEGER) | (high >= LARGEST_EXACT_INTEGER)


def is_wide_integer(dtype: Any) -> bool:
    """Whether a type can hold integers that floats cannot."""
    return dtype.kind in "iu" and _bytes(dtype) == 8


def precision_of(dtype: Any) -> int:
    """The significant bits with which a type holds fractions, up to those of float64."""
    return {2: 11, 4: 24}.get(_bytes(dtype), DOUBLE) if dtype.kind == "f" else DOUBLE


def _bytes(dtype: Any) -> int:
    return getattr(dtype, "subtype", dtype).itemsize  # a sparse type wraps another


def _count(floats: np.ndarray) -> int:
    return pd.Series(floats).nunique()
