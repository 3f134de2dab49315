"""The additive model as estimators."""

from collections.abc import Iterator

import numpy as np
from sklearn.base import RegressorMixin

from infosift.columns import Table, TableEstimator, Target, estimator_class
from infosift.columns.inputs import TableLike, documented
from infosift.kernels.class_limit import check_class_limit
from infosift.models.additive.ridge import AdditiveRidge, as_probabilities
from infosift.models.base import Classifier
from infosift.models.folds import MAX_CELLS, Fold, SubsetPredictor, Subsets, sample_rows

MIN_ROWS = 1000
MAX_COLUMNS = 20_000


@estimator_class
class _AdditiveModel(TableEstimator):
    max_samples: int | None = 50_000

    def _ridge(self, table: Table, rows: np.ndarray, columns: np.ndarray) -> AdditiveRidge:
        if len(columns) > MAX_COLUMNS and len(rows) > MIN_ROWS:
            raise ValueError(
                f"{type(self).__name__} takes at most {MAX_COLUMNS:,} columns from a table of over "
                f"{MIN_ROWS:,} rows, and X has {len(columns):,}. Select columns first."
            )
        rows = sample_rows(rows, self.max_samples, len(columns))
        if not table.target.continuous:
            check_class_limit(len(table.target.classes), len(rows), "rows (see max_samples)")
            check_class_limit(len(table.target.classes), len(columns), "columns")
        values = table.take_rows(rows).dense(columns)
        return AdditiveRidge(values, table.categorical[columns], table.target.matrix(rows))

    def _fit(self, table: Table) -> None:
        columns = np.arange(table.n_columns)
        ridge = self._ridge(table, np.arange(table.n_rows), columns)
        self.terms_, self.intercept_, self.n_samples_ = ridge.terms, ridge.intercept, ridge.n_rows
        self.coef_ = ridge.weights(columns).T

    def _outputs(self, table: Table) -> np.ndarray:
        n_batches = 1 + 4 * table.n_rows * table.n_columns // MAX_CELLS
        batches = np.array_split(np.arange(table.n_rows), min(n_batches, table.n_rows))
        parts = [self.terms_(table.take_rows(rows).dense()).T @ self.coef_.T for rows in batches]
        return np.concatenate(parts) + self.intercept_

    def predict_subsets(self, table: Table, fold: Fold, subsets: Subsets) -> Iterator[np.ndarray]:
        """See `SubsetPredictor`. The subsets share their terms and the products of those."""
        used = np.unique(np.concatenate(subsets))
        ridge = self._ridge(table, fold.train, used)
        weights = np.hstack([ridge.weights(np.searchsorted(used, columns)) for columns in subsets])
        centred = ridge.terms(table.take_rows(fold.test).dense(used)).T @ weights
        for outputs in (part + ridge.intercept for part in np.hsplit(centred, len(subsets))):
            yield (
                outputs[:, 0]
                if table.target.continuous
                else as_probabilities(outputs, ridge.n_rows)
            )


@documented
class AdditiveRegressor(RegressorMixin, _AdditiveModel, SubsetPredictor):
    """A fast additive model for raw tables: mixed, missing or sparse, with nothing to tune.

    A numeric column enters as a linear spline (one knot, or three given 50 rows a column), a
    categorical one as indicators, and a gap as an indicator of its own. The terms are fitted by
    ridge regression, with the penalty ``d s / (1 - s)`` for ``d`` columns and an estimated share
    ``s`` of noise. It follows curved effects, but not interactions between columns.

    Parameters
    ----------
    Shared: max_samples

    Examples
    --------
    >>> from infosift import AdditiveRegressor, load_dataset
    >>> X, rings = load_dataset("abalone")
    >>> round(AdditiveRegressor().fit(X, rings).score(X, rings), 2)
    0.57
    """

    required_task = "regression"

    def predict(self, X: TableLike) -> np.ndarray:
        """The expected target of each row."""
        return self._outputs(self.read_like(X))[:, 0]


@documented
class AdditiveClassifier(Classifier, _AdditiveModel, SubsetPredictor):
    """`AdditiveRegressor` on an indicator of each class, cut off at 0 and scaled to sum to 1.

    With n rows fitted and c classes, such a share s gives the probability (n s + 1 / c) / (n + 1),
    so no class gets 0.

    Parameters
    ----------
    Shared: max_samples

    Examples
    --------
    >>> from infosift import AdditiveClassifier, load_dataset
    >>> X, y = load_dataset("heart")
    >>> round(AdditiveClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]), 2)
    0.84
    """

    def _probabilities(self, table: Table) -> np.ndarray:
        return as_probabilities(self._outputs(table), self.n_samples_)


def additive_model(target: Target, max_samples: int | None = 50_000) -> TableEstimator:
    """The additive model for this kind of target."""
    return (AdditiveRegressor if target.continuous else AdditiveClassifier)(max_samples)
