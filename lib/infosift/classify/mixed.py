"""What the classifiers of mixed categorical and continuous columns share."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin

from infosift.columns import TableEstimator
from infosift.columns.declared import with_categorical
from infosift.columns.estimator import ColumnTypes


class MixedClassifier(ClassifierMixin, TableEstimator):
    """A subclass works on float arrays of (columns, rows): categories as codes, NaN for missing.

    Wrappers that fit thousands of models call `_fit_columns` and `_predict_columns` directly.
    """

    categorical_features: Any

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> Self:
        """Fit to labels that count from 0. Some of them may be absent."""
        raise NotImplementedError

    def _probabilities(self, values: np.ndarray) -> np.ndarray:
        """A (rows, classes) array."""
        raise NotImplementedError

    def _predict_columns(self, values: np.ndarray) -> np.ndarray:
        return self._probabilities(values).argmax(axis=1)

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from a table, which may have text, categories and missing values."""
        table = with_categorical(self._read_fit(X, y), self.categorical_features)
        assert table.target is not None
        self._column_types = ColumnTypes(table.categories, table.dates)
        self._fit_columns(table.dense(), table.categorical, table.target.labels)
        self.classes_ = table.target.classes
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each class in `classes_`. An unseen category counts as missing."""
        values = self._read_like(X).dense()
        return self._probabilities(values)

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class; the first in `classes_` on a tie."""
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]
