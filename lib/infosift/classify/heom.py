"""Nearest neighbours under the heterogeneous Euclidean-overlap metric."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.utils import check_scalar

from infosift.classify.mixed import MixedClassifier
from infosift.kernels.heom import heom_average
from infosift.kernels.threads import map_blocks

VOTE_DECIMALS = 12  # so that rounding in shared votes does not decide a tie between classes


class HEOMNeighbors(MixedClassifier):
    """A vote of the k nearest rows under HEOM (Wilson and Martinez, 1997).

    The distance is sqrt(sum of d^2) over the columns. For a category, d is 0 if the values are
    equal and 1 if not. For a number it is their difference over the column's range in training;
    a constant column is compared like a category. If either value is missing, d is 1.

    Rows tied for the last places share those votes equally, so row order never matters. Each
    prediction reads every training row.

    Parameters
    ----------
    n_neighbors : int, default=5
        How many rows vote; all of them, if there are fewer.
    categorical_features : list of names or positions, or a boolean mask, optional
        Numeric columns to treat as categorical. Text, booleans and pandas categories always are.
    """

    def __init__(self, n_neighbors: int = 5, *, categorical_features: Any = None) -> None:
        self.n_neighbors = n_neighbors
        self.categorical_features = categorical_features

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> Self:
        check_scalar(self.n_neighbors, "n_neighbors", Integral, min_val=1)
        ranges = np.fmax.reduce(values, axis=1) - np.fmin.reduce(values, axis=1)
        self._values, self._ranges = values, np.where(categorical | np.isnan(ranges), 0.0, ranges)
        self._votes = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float64)
        return self

    def _probabilities(self, values: np.ndarray) -> np.ndarray:
        k = min(int(self.n_neighbors), self._values.shape[1])

        def vote(start: int, stop: int) -> np.ndarray:
            queries = values[:, start:stop].copy()
            return heom_average(self._values, self._votes, self._ranges, queries, k)

        shares = map_blocks(vote, values.shape[1], 0.2 * self._values.size)
        return np.concatenate(shares).round(VOTE_DECIMALS)
