"""What the classifiers of any table share."""

from typing import Self

import numpy as np
from sklearn.base import ClassifierMixin

from infosift.columns import Table, TableEstimator, TableLike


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
        """The probability of each class in `classes_`. An unseen category counts as missing."""
        return self._probabilities(self.read_like(X))

    def predict(self, X: TableLike) -> np.ndarray:
        """The most probable class; the first in `classes_` on a tie."""
        likeliest = self._scores(self.read_like(X)).argmax(axis=1)
        return self.classes_[likeliest]
