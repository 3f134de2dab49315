"""The cross-validated score of a model on subsets of a table's columns."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.impute import SimpleImputer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import OneHotEncoder, minmax_scale

from infosift.columns import Table, Target
from infosift.select.sampling import split_rows

DEFAULT_NEIGHBOURS = 5
MAX_ONE_HOT = 32


class SubsetScorer:
    """Accuracy, or R squared, over the held-out rows of folds that are the same for all subsets.

    A model with `_predict_columns` reads the table's columns as they are. Any other gets finite
    numbers: categories one-hot, and the rest in [0, 1] with the median for missing values. That
    encoding is fitted on all the rows, without their target.
    """

    def __init__(self, table: Table, estimator: Any, cv: Any, random_state: Any = 0) -> None:
        assert table.target is not None
        self._table, self._target = table, table.target
        self._y = self._target.values if self._target.continuous else self._target.labels
        self._folds = list(split_rows(cv, table, None, random_state))
        if estimator is None:
            model = KNeighborsRegressor if self._target.continuous else KNeighborsClassifier
            fewest = min(len(train) for train, _ in self._folds)
            estimator = model(min(DEFAULT_NEIGHBOURS, fewest), algorithm="kd_tree")
        self._model = clone(estimator)
        self._encoded: dict[int, np.ndarray] = {}

    def __call__(self, columns: list[int]) -> float:
        """The score of the model on the given column positions."""
        predicted = np.concatenate(self._predict(columns))
        truth = np.concatenate([self._y[test] for _, test in self._folds])
        if not self._target.continuous:
            return float(np.mean(predicted == truth))
        return float(1 - np.mean((predicted - truth) ** 2) / (self._y.var() or 1.0))

    def _predict(self, columns: list[int]) -> list[np.ndarray]:
        model, y = self._model, self._y
        if hasattr(model, "_predict_columns"):
            values, categorical = self._table.dense(columns), self._table.categorical[columns]
            return [
                model._fit_columns(values.take(train, 1), categorical, y[train])._predict_columns(
                    values.take(test, 1)
                )
                for train, test in self._folds
            ]
        X = np.hstack([self._encode(column) for column in columns])
        if self._target.continuous:
            return [model.fit(X[a], y[a]).predict(X[b]).ravel() for a, b in self._folds]
        # The model sees the user's own labels, which its class_weight may name.
        given, classes = self._target.values, self._target.classes
        predictions = (model.fit(X[a], given[a]).predict(X[b]).ravel() for a, b in self._folds)
        return [(labels[:, None] == classes).argmax(axis=1) for labels in predictions]

    def _encode(self, column: int) -> np.ndarray:
        if column not in self._encoded:
            values = self._table.dense([column]).T
            if self._table.categorical[column]:
                encoder = OneHotEncoder(sparse_output=False, max_categories=MAX_ONE_HOT)
                # Two different categories are then at distance 1, as under HEOM.
                encoded = np.asarray(encoder.fit_transform(values)) / math.sqrt(2)
            else:
                imputer = SimpleImputer(strategy="median", keep_empty_features=True)
                encoded = minmax_scale(imputer.fit_transform(values))
            self._encoded[column] = encoded
        return self._encoded[column]


def with_target_for(estimator: Any, table: Table) -> Table:
    """The table with its target read as the kind that the estimator predicts."""
    target = table.target
    if estimator is None or target is None:
        return table
    is_model = hasattr(estimator, "predict") and not isinstance(estimator, type)
    if not (is_model and (is_classifier(estimator) or is_regressor(estimator))):
        raise ValueError(f"estimator must be a classifier or a regressor, not {estimator!r}.")
    if is_classifier(estimator):
        target.require_classes(type(estimator).__name__)
    elif not target.continuous:
        if target.values.dtype.kind not in "iufb":
            raise ValueError(
                f"{type(estimator).__name__} is a regressor, but y holds class labels."
            )
        return replace(table, target=Target(target.values.astype(np.float64), continuous=True))
    return table
