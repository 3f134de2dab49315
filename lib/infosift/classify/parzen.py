"""Naive Bayes with Parzen windows for numbers and counts for categories."""

from numbers import Real
from typing import Any, Self

import numpy as np
from scipy.special import softmax

from infosift.classify.mixed import MixedClassifier
from infosift.kernels.parzen import log_likelihoods, silverman_bandwidths, sort_within_classes
from infosift.kernels.threads import map_blocks


class ParzenNaiveBayes(MixedClassifier):
    """Naive Bayes that assumes no shape for the distribution of a column within a class.

    A number's density is a mean of Gaussian windows (Parzen, 1962), one on each training value of
    the class. Their width follows Silverman's rule, 0.9 min(sd, IQR / 1.34) n^(-1/5). The IQR is
    left out if it is 0, and a class with one distinct value takes the width of the whole column.
    A category's probability is (count + alpha) / (n + alpha * categories). The priors are the
    class frequencies. Missing values are skipped, in training and in prediction.

    Parameters
    ----------
    bandwidth_factor : float, default=1.0
        Multiplies every width.
    alpha : float, default=1.0
        Added to each category's count in each class.
    categorical_features : list of names or positions, or a boolean mask, optional
        Numeric columns to treat as categorical. Text, booleans and pandas categories always are.

    Attributes
    ----------
    bandwidths_ : ndarray of shape (columns, classes)
        0 for a categorical or constant column.
    """

    def __init__(
        self, bandwidth_factor: float = 1.0, *, alpha: float = 1.0, categorical_features: Any = None
    ) -> None:
        self.bandwidth_factor = bandwidth_factor
        self.alpha = alpha
        self.categorical_features = categorical_features

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> Self:
        for name in ("bandwidth_factor", "alpha"):
            if not (isinstance(value := getattr(self, name), Real) and 0 < float(value) < np.inf):
                raise ValueError(f"{name} must be a positive, finite number, not {value!r}.")
        self._sizes, self._categorical = np.bincount(labels), categorical
        self._sample = sort_within_classes(values, labels, self._sizes)
        self.bandwidths_ = self.bandwidth_factor * silverman_bandwidths(self._sample, categorical)
        return self

    def _probabilities(self, values: np.ndarray) -> np.ndarray:
        model = self._sample, self._categorical, self.bandwidths_, float(self.alpha)

        def score(start: int, stop: int) -> np.ndarray:
            return log_likelihoods(*model, values[:, start:stop].copy())

        cost = self._sizes.sum() * np.count_nonzero(~self._categorical)
        with np.errstate(divide="ignore"):
            log_priors = np.log(self._sizes)
        return softmax(
            np.concatenate(map_blocks(score, values.shape[1], cost)) + log_priors, axis=1
        )
