"""Where the PRTools toolbox for MATLAB differs from scikit-learn.

This is our reading of its `knnc`. Its `naivebc` is `HistogramNaiveBayes`, and its `svc` on
two classes is `LinearSVM`.
"""

from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from infosift.columns import estimator_class
from infosift.discretize.column_costs import ColumnScorer
from infosift.kernels import Tally
from infosift.kernels.models.one_column import neighbour_errors


@estimator_class
class PRToolsNeighbours(ClassifierMixin, BaseEstimator, ColumnScorer):
    """Unscaled k nearest neighbours, as a stable sort gives them on rows sorted by class.

    Among rows at the same distance it takes those of the earlier class first. On a column with
    few values, nearly every row is therefore given the first class. A tied vote goes to the
    earlier class too.
    """

    n_neighbors: int = 3

    def fit(self, X: Any, y: Any) -> Self:
        """Store the rows, sorted by class."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1)
        self.classes_, labels = np.unique(y, return_inverse=True)
        order = np.argsort(labels, kind="stable")
        self.rows_, self.labels_ = X[order], labels[order]
        return self

    def predict(self, X: Any) -> np.ndarray:
        """The most common class among each row's neighbours."""
        check_is_fitted(self)
        distances = cdist(validate_data(self, X, reset=False, order="C"), self.rows_)
        rows = np.arange(len(distances))
        votes = np.zeros((len(rows), len(self.classes_)), np.int64)
        for _ in range(min(self.n_neighbors, len(self.rows_))):
            nearest = distances.argmin(axis=1)
            votes[rows, self.labels_[nearest]] += 1
            distances[rows, nearest] = np.inf
        return self.classes_[votes.argmax(axis=1)]

    def column_errors(self, tally: Tally) -> np.ndarray:
        """See `ColumnScorer`."""
        return neighbour_errors(tally, int(self.n_neighbors))
