"""The cross-validated score of any model on subsets of a table's columns."""

import math
from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder, minmax_scale

from infosift.columns import Table, declares
from infosift.models.batches import in_batches
from infosift.models.folds import Fold, SubsetPredictor, Subsets
from infosift.models.held_out import cross_validate

MAX_ONE_HOT = 32
READS_A_CELL = 128  # cells that a neighbour search may read, for each that a batch may hold


class OnEncodedColumns(SubsetPredictor):
    """Gives a model finite numbers: categories one-hot, the rest in [0, 1] with medians for gaps.

    That encoding is fitted on all the table's rows, without their target.
    """

    def __init__(self, model: Any, table: Table) -> None:
        self._model, self._encode = model, cache(lambda column: _encode(table, column))

    def predict_subsets(self, table: Table, fold: Fold, subsets: Subsets) -> Iterator[np.ndarray]:
        for columns in subsets:
            X = np.hstack([self._encode(column) for column in columns])
            yield self._predict(X[fold.train], fold.y_train, X[fold.test])

    def _predict(self, train: np.ndarray, y: Any, test: np.ndarray) -> np.ndarray:
        model = self._model.fit(train, y)
        # scikit-learn's search ignores Ctrl-C, and may read every training row for each test row.
        cells = train.size // READS_A_CELL if hasattr(model, "kneighbors") else 1
        return in_batches(lambda rows: model.predict(test[rows]).ravel(), len(test), cells)


def for_any_columns(model: Any, table: Table) -> SubsetPredictor:
    """The model itself if it reads a table's columns as they are, and else with an encoding."""
    return model if declares(model, SubsetPredictor) else OnEncodedColumns(clone(model), table)


def subset_scores(model: SubsetPredictor, folds: list[Fold], subsets: Subsets) -> np.ndarray:
    """For each subset, the accuracy or R squared over all the folds' test rows."""
    target = folds[0].target
    records = cross_validate(lambda fold: (({}, p) for p in fold.predict(model, subsets)), folds)
    total = "squared_error" if target.continuous else "n_errors"
    losses = np.reshape([record[total] for record in records], (len(folds), -1)).sum(axis=0)
    scale = (target.values.var() or 1.0) if target.continuous else 1.0
    return 1 - losses / sum(len(fold.test) for fold in folds) / scale


def _encode(table: Table, column: int) -> np.ndarray:
    values = table.dense([column]).T
    if table.categorical[column]:
        encoder = OneHotEncoder(sparse_output=False, max_categories=MAX_ONE_HOT)
        # Two different categories are then at distance 1, as under HEOM.
        return np.asarray(encoder.fit_transform(values)) / math.sqrt(2)
    imputer = SimpleImputer(strategy="median", keep_empty_features=True)
    return minmax_scale(imputer.fit_transform(values))
