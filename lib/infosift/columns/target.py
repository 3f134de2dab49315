"""The target: class labels, or a continuous quantity."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import column_or_1d

ALWAYS_CLASSES = 20
NEVER_CLASSES = 256


@dataclass
class Target:
    """A validated target. `values` holds floats if it is continuous, and else the labels given."""

    values: np.ndarray
    continuous: bool

    @cached_property
    def _factorized(self) -> tuple[np.ndarray, np.ndarray]:
        values = self.values
        if values.dtype.kind in "iu" and values.min() >= 0 and values.max() < NEVER_CLASSES:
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

    def require_classes(self, method: str) -> None:
        """Refuse a continuous target on behalf of a method that needs labels."""
        if self.continuous:
            raise ValueError(
                f"{method} needs class labels, but y looks continuous ({len(self.classes)} "
                f"distinct numbers in {len(self.values)} rows). Bin y first, or pass it as text or "
                "as a pandas category if each value really is a class."
            )


def read_target(y: Any) -> Target:
    """Validate y, and decide whether it holds classes.

    Text, booleans and pandas categories are classes. Numbers are continuous if any has a fraction
    and there are more than two, or if there are over 20 distinct ones. Integers may have more
    classes than that: up to 256, and up to twice the square root of the number of rows.
    """
    declared_classes = isinstance(getattr(y, "dtype", None), pd.CategoricalDtype)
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
    if values.dtype.kind in "mM":
        return Target(values.astype(np.int64).astype(np.float64), True)
    if values.dtype.kind == "f" and np.isinf(values).any():
        raise ValueError("y contains infinity.")

    target = Target(values, False)
    if declared_classes or values.dtype.kind not in "iuf":
        return target
    if values.dtype.kind == "f":
        most_classes = ALWAYS_CLASSES if (values == np.rint(values)).all() else 2
        n_distinct = len(pd.unique(values))
    else:
        most_classes = max(ALWAYS_CLASSES, min(NEVER_CLASSES, int(2 * math.sqrt(len(values)))))
        n_distinct = len(target.classes)
    return Target(values.astype(np.float64), True) if n_distinct > most_classes else target
