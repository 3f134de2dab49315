"""Nearest neighbours under the heterogeneous Euclidean-overlap metric."""

from dataclasses import KW_ONLY
from numbers import Integral

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import Columns, estimator_class
from infosift.kernels import Pace, map_blocks
from infosift.kernels.models.heom import heom_votes
from infosift.models.base import with_spare_row
from infosift.models.folds import SubsetPredictor
from infosift.models.mixed import MixedClassifier

VOTE_DECIMALS = 12  # so that rounding in shared votes does not decide a tie between classes


@estimator_class
class HEOMNeighbors(MixedClassifier, SubsetPredictor):
    """A vote of the k nearest rows under HEOM (Wilson and Martinez, 1997).

    The distance is sqrt(sum of d^2) over the columns. For a category, d is 0 if the values are
    equal and 1 if not. For a number it is their difference over the column's range in training;
    a constant column is compared like a category. If either value is missing, d is 1.

    Rows tied for the last places share those votes equally, so row order never matters. Each
    prediction reads every training row. With n training rows and c classes, a share s of the
    votes gives the probability (n s + 1 / c) / (n + 1), so no class gets 0.

    Parameters
    ----------
    n_neighbors : int, default=5
        How many rows vote; all of them, if there are fewer.
    Shared: categorical_features

    Examples
    --------
    >>> from infosift import HEOMNeighbors, load_dataset
    >>> X, y = load_dataset("heart")
    >>> round(HEOMNeighbors().fit(X[::2], y[::2]).score(X[1::2], y[1::2]), 2)
    0.84
    """

    n_neighbors: int = 5
    _: KW_ONLY
    categorical_features: Columns | None = None

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> None:
        check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1)
        ranges = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
        self.columns_, self.ranges_ = values, np.where(categorical | np.isnan(ranges), 0.0, ranges)
        self.labels_ = labels

    def _predict_columns(self, values: np.ndarray) -> np.ndarray:
        k = min(int(self.n_neighbors), self.columns_.shape[1])

        def vote(start: int, stop: int) -> np.ndarray:
            queries, n_classes = values[:, start:stop].copy(), len(self.classes_)
            return heom_votes(self.columns_, self.labels_, n_classes, self.ranges_, queries, k)

        shares = map_blocks(vote, values.shape[1], self.columns_.size, Pace.SCAN)
        return with_spare_row(np.concatenate(shares).round(VOTE_DECIMALS), len(self.labels_))
