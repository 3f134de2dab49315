"""Columns that would mislead a selection: identifiers, row numbers and copies of the target."""

import re

import numpy as np
import pandas as pd
import scipy

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|guid|index|idx|rowid|row)$|^id[\W_])|[a-z](Id|ID)$"
    r"|^__index_level_0__$|^Unnamed: 0$|^column_1$"  # a saved pandas index, or R's row names
)
_MIN_ROWS = 8  # In fewer rows, a real measurement may well be all distinct, or count up.
_LEAK_P_VALUE = 1e-3
_LONG = 10**15


def reason_to_leave_out(column: pd.Series, target: pd.Series) -> str | None:
    """Why a column should not be a candidate, or None if it should."""
    top = column.iloc[:100].dropna()
    if column.dtype.kind == "f" and top.nunique() > 1 and (top % 1).any():
        return None  # a measurement, known without hashing a million values
    present, distinct = column.count(), column.nunique()
    if present == 0:
        return "empty"
    if distinct == 1 and present == len(column):
        return "constant"
    if distinct < _MIN_ROWS or distinct <= present / 2:
        return None
    if isinstance(column.dtype, pd.CategoricalDtype):
        is_identifier = distinct >= 0.9 * present or _named_like_id(column)
        return "identifier" if is_identifier else None
    values = column.dropna().to_numpy()
    if values.dtype.kind == "M" or np.any(values != np.trunc(values)):
        return None
    if distinct == present and _counts_rows(values):
        kind = "row number"
    elif _named_like_id(column) and distinct >= 0.9 * present:
        kind = "identifier"
    elif values.dtype.kind in "iu" and values.min() >= _LONG and distinct >= 0.9 * present:
        # Account numbers are this long, but so is a time in nanoseconds.
        return None if _predicts(values, target[column.notna()]) else "identifier"
    else:
        return None
    leaks = _predicts(values, target[column.notna()])
    return f"{kind}, and a leak: its order follows the target" if leaks else kind


def caution(column: pd.Series, target: pd.Series) -> str | None:
    """What is doubtful about a column that stays a candidate, or None."""
    if _relabels(column[:1000], target[:1000]) and _relabels(column, target):
        return "matches the target one to one; if it is a leak, pass --drop"
    if _named_like_id(column) and column.dtype.kind != "f" and column.nunique() >= _MIN_ROWS:
        return "is named like an identifier; if its rows belong together, pass it as --group"
    if column.dtype.kind == "M" and column.is_monotonic_increasing:
        return "puts the rows in time order; to test only on later rows, pass it as --time"
    return None


def _named_like_id(column: pd.Series) -> bool:
    return bool(_ID_NAME.search(str(column.name)))


def _counts_rows(distinct: np.ndarray) -> bool:
    """Even steps in any order (a shuffled file), or rising with few gaps (a filtered one)."""
    steps = np.diff(np.sort(distinct))
    rising = np.all(distinct[1:] > distinct[:-1])
    return bool(np.all(steps == steps[0]) or (rising and np.median(steps) <= 2))


def _predicts(values: np.ndarray, target: pd.Series) -> bool:
    if target.nunique() < 2:
        return False
    values = np.unique(values, return_inverse=True)[1]  # As floats, long integers would tie.
    if isinstance(target.dtype, pd.CategoricalDtype):
        by_class = pd.Series(values).groupby(target.to_numpy())
        test = scipy.stats.kruskal(*(part for _, part in by_class))
    else:
        test = scipy.stats.spearmanr(values, target)
    return bool(test.pvalue < _LEAK_P_VALUE)


def _relabels(column: pd.Series, target: pd.Series) -> bool:
    codes, levels = pd.factorize(column)
    if len(levels) > len(column) / 2:  # Any two columns of distinct values match one to one.
        return column.dtype.kind in "if" and not column.hasnans and np.array_equal(column, target)
    return np.array_equal(codes, pd.factorize(target)[0])
