"""The rows that a model trains and tests on, and its predictions there."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, Protocol

import numpy as np
import pandas as pd
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.model_selection import GroupKFold, KFold, StratifiedKFold, check_cv
from sklearn.utils import _safe_indexing, check_scalar

from infosift.columns import Table, Target, Task, declares

MAX_CELLS = 10_000_000
ALWAYS_AFFORDABLE_ROWS = 5000

Subsets = Sequence[Sequence[int]]


class SubsetPredictor(Protocol):
    """A model that works on a table that is already read, for loops that fit it very often."""

    def predict_subsets(self, table: Table, fold: Fold, subsets: Subsets) -> Iterable[np.ndarray]:
        """For each set of columns, what a fit to the training rows predicts for the test rows."""


@dataclass
class Fold:
    """Training and test positions in X and in its whole target, whose kind every fit inherits.

    `table` is X as already read. With it, a `SubsetPredictor` takes its fast path.
    """

    X: Any
    target: Target
    train: np.ndarray
    test: np.ndarray
    table: Table | None = None

    @cached_property
    def y_train(self) -> Any:
        return self.target.take(self.train).as_y()

    def fit(self, estimator: Any) -> Any:
        """A clone of the estimator, fitted to the training rows."""
        return clone(estimator).fit(rows_of(self.X, self.train), self.y_train)

    def predict(
        self, model: Any, subsets: Subsets, probabilities: bool = False
    ) -> list[np.ndarray]:
        """For each sorted set of columns, the test rows' amounts, classes or class probabilities.

        Equal sets share a fit. With no columns, or one value to learn, the prediction is constant.
        """
        probabilities &= hasattr(model, "predict_proba") and not self.target.continuous
        seen, keys = self.target.values[self.train], [tuple(columns) for columns in subsets]
        distinct = list(filter(None, dict.fromkeys(keys))) if (seen != seen[0]).any() else []
        if distinct and self.table and declares(model, SubsetPredictor):
            predictions = model.predict_subsets(self.table, self, distinct)
        else:
            predictions = self._refit(model, distinct, probabilities)
        found = dict(zip(distinct, predictions, strict=True))
        return [found[key] if key in found else self._constant(probabilities) for key in keys]

    def _refit(self, model: Any, subsets: Subsets, probabilities: bool) -> Iterator[np.ndarray]:
        sides = [rows_of(self.X, rows) for rows in (self.train, self.test) if subsets]
        for columns in subsets:
            picked = slice(None) if len(columns) == self.X.shape[1] else list(columns)
            train, test = (getattr(X, "iloc", X)[:, picked] for X in sides)
            fitted = clone(model).fit(train, self.y_train)
            if probabilities:
                seen = pd.Index(self.target.classes).get_indexer(fitted.classes_)
                yield fitted.predict_proba(test) @ np.eye(len(self.target.classes))[seen]
            else:
                yield np.ravel(fitted.predict(test))

    def _constant(self, probabilities: bool) -> np.ndarray:
        means = self.target.matrix(self.train).mean(axis=0)
        if probabilities:
            return np.tile(means, (len(self.test), 1))
        guess = means if self.target.continuous else self.target.classes[[means.argmax()]]
        return guess.repeat(len(self.test))


def rows_of(X: Any, rows: np.ndarray) -> Any:
    """Some rows of any table, in its own container."""
    return X[rows] if type(X) is np.ndarray else _safe_indexing(X, rows)


def task_of_model(estimator: Any) -> Task:
    """The kind of target that a model predicts; "auto" for None."""
    if estimator is None:
        return "auto"
    is_model = hasattr(estimator, "predict") and not isinstance(estimator, type)
    if not (is_model and (is_classifier(estimator) or is_regressor(estimator))):
        raise ValueError(f"estimator must be a classifier or a regressor, not {estimator!r}.")
    return "classification" if is_classifier(estimator) else "regression"


def sample_rows(rows: np.ndarray, max_samples: int | None, n_columns: int) -> np.ndarray:
    """The rows, or a fixed random sample of them if they are too many."""
    if max_samples is None:
        return rows
    check_scalar(max_samples, "max_samples", Integral, min_val=2)
    limit = min(max_samples, max(ALWAYS_AFFORDABLE_ROWS, MAX_CELLS // n_columns))
    if len(rows) <= limit:
        return rows
    return rows[np.sort(np.random.default_rng(0).choice(len(rows), limit, replace=False))]


def split_rows(
    cv: Any,
    target: Target,
    groups: np.ndarray | None = None,
    random_state: Any = None,
    X: Any = None,
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and test positions. A number of folds is shuffled, and grouped or stratified."""
    y = target.values if target.continuous else target.labels
    if isinstance(cv, Integral):
        check_scalar(cv, "cv", Integral, min_val=2)
        n_units = len(y) if groups is None else groups.max() + 1
        if n_units < 2:
            unit = "sample" if groups is None else "group"
            raise ValueError(f"Cross-validation needs at least two {unit}s, and got 1 {unit}.")
        n_splits = min(int(cv), n_units)
        stratify = not target.continuous and np.bincount(y).max() >= n_splits
        kind = GroupKFold if groups is not None else StratifiedKFold if stratify else KFold
        cv = kind(n_splits, shuffle=True, random_state=random_state)
    positions = np.arange(len(y))
    with warnings.catch_warnings():
        # A class too small for every fold does no harm, since losses are pooled over the folds.
        warnings.filterwarnings("ignore", "The least populated class")
        warnings.filterwarnings("ignore", "The number of unique classes")
        folds = list(check_cv(cv).split(positions if X is None else X, y, groups))
    if not folds or not all(len(train) and len(test) for train, test in folds):
        raise ValueError("cv must give at least one split, each with training and test rows.")
    return [(positions[train], positions[test]) for train, test in folds]
