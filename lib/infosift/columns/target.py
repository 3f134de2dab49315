"""The target, and the one rule that says whether it holds classes or a quantity."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

from infosift.columns.scales import MOSTLY, reach_inexact

Task = Literal["auto", "classification", "regression"]

ALWAYS_CLASSES, FEW_CLASSES, MOST_CLASSES = 5, 20, 256
MIN_ROWS_OF_A_CODE = 3
DECIDED = "infosift.continuous"  # the key in a Series's attrs that carries a decision


@dataclass(eq=False)
class Target:
    """A validated target. `values` holds floats if it is continuous, and else the labels given."""

    values: np.ndarray
    continuous: bool

    @cached_property
    def _factorized(self) -> tuple[np.ndarray, np.ndarray]:
        values = self.values
        if values.dtype.kind in "iu" and values.min() >= 0 and values.max() < MOST_CLASSES:
            values = values.astype(np.int64, copy=False)
            present = np.bincount(values) > 0  # several times faster than hashing
            labels = values if present.all() else (np.cumsum(present) - 1)[values]
            return labels.astype(np.int32), np.flatnonzero(present).astype(self.values.dtype)
        labels, classes = pd.factorize(values, sort=True)
        return labels.astype(np.int32), classes

    @property
    def labels(self) -> np.ndarray:
        """Each row's position in `classes`."""
        return self._factorized[0]

    @property
    def classes(self) -> np.ndarray:
        """The distinct values, sorted."""
        return self._factorized[1]

    def matrix(self, rows: np.ndarray) -> np.ndarray:
        """Some rows as (rows, outputs): their values, or an indicator of each class."""
        if self.continuous:
            return self.values[rows, None]
        return (self.labels[rows, None] == np.arange(len(self.classes))).astype(np.float64)

    def take(self, rows: np.ndarray) -> Target:
        """The target of some rows, which is of the same kind."""
        return Target(self.values[rows], self.continuous)

    def as_y(self) -> Any:
        """The values for another estimator, marked if the rule alone would read them otherwise."""
        if _holds_classes(self, expected=False) != self.continuous:
            return self.values
        return decided(pd.Series(self.values), self.continuous)


def decided(y: pd.Series, continuous: bool) -> pd.Series:
    """The series, marked so that `read_target` takes any of its rows for this kind of target."""
    y.attrs[DECIDED] = continuous
    return y


def read_target(y: Any, task: Task = "auto", method: str = "This method") -> Target:
    """Validate y, and decide what it holds. `task` says if `method` can take only one kind."""
    continuous = y.attrs.get(DECIDED) if isinstance(y, pd.Series) else None
    if isinstance(getattr(y, "dtype", None), pd.CategoricalDtype):
        continuous = False
    values = _read_values(y)
    if values.dtype.kind in "mM":
        values, continuous = values.astype(np.int64), True
    target = Target(values, False)
    if task == "regression":
        if values.dtype.kind not in "iufb":
            raise ValueError(f"{method} needs a numeric y, not class labels.")
        continuous = True
    elif continuous is None:
        continuous = not _holds_classes(target, expected=task == "classification")
    if continuous and task == "classification":
        raise ValueError(
            f"{method} needs class labels, but y looks continuous ({len(target.classes)} "
            f"distinct numbers in {len(values)} rows). Bin y first, or pass it as text or "
            "as a pandas category if each value really is a class."
        )
    return Target(_amounts(values), True) if continuous else target


def _amounts(values: np.ndarray) -> np.ndarray:
    floats = values.astype(np.float64)
    may_merge = values.dtype.kind != "f" and reach_inexact(floats)
    if may_merge and len(pd.unique(floats)) < MOSTLY * len(pd.unique(values)):
        raise ValueError(
            "y holds integers that floats cannot tell apart. Subtract their common part, or "
            "pass y as a pandas category if they are classes."
        )
    return floats


def _holds_classes(target: Target, expected: bool) -> bool:
    """The rule. Where classes are `expected`, whole numbers get the benefit of the doubt."""
    values = target.values
    if values.dtype.kind not in "iuf":
        return True
    distinct = pd.unique(values) if values.dtype.kind == "f" else target.classes
    count, repeated = len(distinct), len(distinct) <= max(ALWAYS_CLASSES, len(values) / 2)
    if count <= 2 or count > MOST_CLASSES or (distinct % 1).any():
        return count <= 2
    if expected or count <= FEW_CLASSES:
        return repeated or (expected and count <= FEW_CLASSES)
    # Class codes number their classes. Ages start elsewhere, and counts end in a thin tail.
    numbered = distinct.min() in (0, 1) and distinct.max() - distinct.min() == count - 1
    return bool(numbered and np.bincount(target.labels).min() >= MIN_ROWS_OF_A_CODE)


def _read_values(y: Any) -> np.ndarray:
    values = np.asarray(y)
    if values.dtype.kind == "U" and not isinstance(y, np.ndarray):
        values = np.asarray(y, object)  # keeps a NaN among text from becoming "nan"
    if values.ndim != 1 or values.dtype.kind == "c":
        values = column_or_1d(values, warn=True)
    if values.dtype.kind not in "iub" and (missing := pd.isna(values)).any():
        raise ValueError(
            f"y has {missing.sum()} missing values (NaN), the first in row {missing.argmax()}. "
            "Drop those rows."
        )
    if values.dtype == object and not isinstance(values[0], str):
        values = pd.Series(values).infer_objects().to_numpy()
    if values.dtype.kind == "f" and np.isinf(values).any():
        raise ValueError("y contains infinity.")
    return values
