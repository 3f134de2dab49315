"""The rows that a cross-validated selector trains and tests on."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, check_cv
from sklearn.utils import check_scalar

from infosift.columns import Table, Target
from infosift.columns.table import read_only

MAX_CELLS = 10_000_000
ALWAYS_AFFORDABLE_ROWS = 5000


def sample_rows(rows: np.ndarray, max_samples: int | None, n_columns: int) -> np.ndarray:
    """The rows, or a fixed random sample of them if they are too many."""
    if max_samples is None:
        return rows
    check_scalar(max_samples, "max_samples", Integral, min_val=2)
    limit = min(max_samples, max(ALWAYS_AFFORDABLE_ROWS, MAX_CELLS // n_columns))
    if len(rows) <= limit:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), limit, replace=False))]


def take_rows(table: Table, rows: np.ndarray) -> Table:
    """The table of the given row positions."""
    values, target = table.values[rows], table.target
    return replace(
        table,
        values=values if table.is_sparse else read_only(values),
        target=target and Target(target.values[rows], target.continuous),
    )


def split_rows(
    cv: Any, table: Table, groups: np.ndarray | None, random_state: Any
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Training and test positions. A number of folds is shuffled, and grouped or stratified."""
    target = table.target
    assert target is not None
    y = target.values if target.continuous else target.labels
    if isinstance(cv, Integral):
        check_scalar(cv, "cv", Integral, min_val=2)
        n_units = table.n_rows if groups is None else groups.max() + 1
        if n_units < 2:
            unit = "sample" if groups is None else "group"
            raise ValueError(f"Cross-validation needs at least two {unit}s, and got 1 {unit}.")
        n_splits = min(int(cv), n_units)
        stratify = not target.continuous and np.bincount(y).max() >= n_splits
        kind = GroupKFold if groups is not None else StratifiedKFold if stratify else KFold
        cv = kind(n_splits, shuffle=True, random_state=random_state)
    with warnings.catch_warnings():
        # A class too small for every fold does no harm, since losses are pooled over the folds.
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        folds = list(check_cv(cv).split(table.values, y, groups))
    if not folds or not all(len(train) and len(test) for train, test in folds):
        raise ValueError("cv must give at least one split, each with training and test rows.")
    positions = np.arange(table.n_rows)
    return ((positions[train], positions[test]) for train, test in folds)
