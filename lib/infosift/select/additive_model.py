"""The model by which `AutoSelector` judges columns, as estimators of its own."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClassifierMixin, RegressorMixin

from infosift.columns import Table, TableEstimator, Target
from infosift.select.additive_ridge import AdditiveRidge, as_probabilities, target_matrix
from infosift.select.sampling import MAX_CELLS, sample_rows, take_rows

MIN_ROWS = 1000
MAX_COLUMNS = 20_000


class _AdditiveModel(TableEstimator):
    def __init__(self, max_samples: int | None = 50_000) -> None:
        self.max_samples = max_samples

    def _fit_ridge(self, table: Table) -> Self:
        if table.n_columns > MAX_COLUMNS and table.n_rows > MIN_ROWS:
            raise ValueError(
                f"{type(self).__name__} takes at most {MAX_COLUMNS:,} columns from a table of over "
                f"{MIN_ROWS:,} rows, and X has {table.n_columns:,}. Select columns first."
            )
        rows = sample_rows(np.arange(table.n_rows), self.max_samples, table.n_columns)
        sample, targets = take_rows(table, rows), target_matrix(table, rows)
        ridge = AdditiveRidge(sample.dense(), sample.categorical, targets)
        self._terms, self.intercept_ = ridge.terms, ridge.intercept
        self._weights = ridge.weights(np.arange(table.n_columns))
        return self

    def _outputs(self, X: Any) -> np.ndarray:
        table = self._read_like(X)
        n_batches = 1 + 4 * table.n_rows * table.n_columns // MAX_CELLS
        batches = np.array_split(np.arange(table.n_rows), min(n_batches, table.n_rows))
        parts = [self._terms(take_rows(table, rows).dense()).T @ self._weights for rows in batches]
        return np.concatenate(parts) + self.intercept_


class AdditiveRegressor(RegressorMixin, _AdditiveModel):
    """A fast additive model for raw tables: mixed, missing or sparse, with nothing to tune.

    A numeric column enters as a linear spline (one knot, or three given 50 rows a column), a
    categorical one as indicators, and a gap as an indicator of its own. The terms are fitted by
    ridge regression, with the penalty ``d s / (1 - s)`` for ``d`` columns and an estimated share
    ``s`` of noise. It follows curved effects, but not interactions between columns.

    Parameters
    ----------
    max_samples : int or None, default=50000
        A larger table is fitted on a fixed random sample of this many rows; of fewer, down to
        5,000, if they would hold over ten million cells. None uses every row.
    """

    _allows_continuous = True

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model."""
        table = self._read_fit(X, y)
        assert table.target is not None
        table.target = Target(table.target.values.astype(np.float64), continuous=True)
        return self._fit_ridge(table)

    def predict(self, X: Any) -> np.ndarray:
        """The expected target of each row."""
        return self._outputs(X)[:, 0]


class AdditiveClassifier(ClassifierMixin, _AdditiveModel):
    """`AdditiveRegressor`'s model and parameters, fitted to an indicator of each class."""

    def fit(self, X: Any, y: Any) -> Self:
        """Fit the model."""
        table = self._read_fit(X, y)
        assert table.target is not None
        self.classes_ = table.target.classes
        return self._fit_ridge(table)

    def predict_proba(self, X: Any) -> np.ndarray:
        """The fitted indicators, cut off at 0 and scaled to sum to 1."""
        return as_probabilities(self._outputs(X))

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class of each row."""
        likeliest = self._outputs(X).argmax(axis=1)
        return self.classes_[likeliest]
