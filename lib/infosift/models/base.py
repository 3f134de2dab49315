"""What the classifiers of any table share."""

from collections.abc import Callable
from typing import Self

import numpy as np
from sklearn.base import ClassifierMixin

from infosift.columns import Table, TableEstimator, TableLike
from infosift.models.batches import in_batches

LEAST_PROBABILITY = np.finfo(np.float64).tiny  # stands in for one that underflows


def with_spare_row(shares: np.ndarray, n_rows: int) -> np.ndarray:
    """Class shares learnt from `n_rows`, as if one more row were spread evenly over the classes.

    No sample can rule a class out. The order of the classes, and their ties, stay as they are.
    """
    return (n_rows * shares + 1 / shares.shape[1]) / (n_rows + 1)


class Classifier(ClassifierMixin, TableEstimator):
    """A subclass supplies `_fit` and `_probabilities`. `classes_` holds the sorted labels."""

    def _probabilities(self, table: Table) -> np.ndarray:
        raise NotImplementedError

    def _scores(self, table: Table) -> np.ndarray:
        """Anything that orders the classes as their probabilities do."""
        return self._probabilities(table)

    def fit_table(self, table: Table) -> Self:
        self.classes_ = np.asarray(table.target.classes)
        return super().fit_table(table)

    def predict_proba(self, X: TableLike) -> np.ndarray:
        """The probability of each class in `classes_`, never 0. An unseen category is missing."""
        probabilities = self._in_batches(self._probabilities, self.read_like(X))
        return np.maximum(probabilities, LEAST_PROBABILITY, out=probabilities)

    def predict(self, X: TableLike) -> np.ndarray:
        """The most probable class; the first in `classes_` on a tie."""
        table = self.read_like(X)
        return self.classes_[self._in_batches(lambda part: self._scores(part).argmax(1), table)]

    def _in_batches(self, predict: Callable[[Table], np.ndarray], table: Table) -> np.ndarray:
        def of_rows(rows: slice) -> np.ndarray:
            positions = np.arange(*rows.indices(table.n_rows))
            return predict(table if len(positions) == table.n_rows else table.take_rows(positions))

        return in_batches(of_rows, table.n_rows, len(self.classes_))
