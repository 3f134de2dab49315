"""Naive Bayes with Parzen windows for numbers and counts for categories."""

from dataclasses import KW_ONLY

import numpy as np
from scipy.special import softmax

from infosift.columns import Columns, check_positive, estimator_class
from infosift.kernels import Pace, map_blocks
from infosift.kernels.models.parzen import (
    log_likelihoods,
    silverman_bandwidths,
    sort_within_classes,
)
from infosift.models.folds import SubsetPredictor
from infosift.models.mixed import MixedClassifier


@estimator_class
class ParzenNaiveBayes(MixedClassifier, SubsetPredictor):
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
    Shared: categorical_features

    Attributes
    ----------
    bandwidths_ : ndarray of shape (columns, classes)
        0 for a categorical or constant column.

    Examples
    --------
    >>> from infosift import ParzenNaiveBayes, load_dataset
    >>> X, y = load_dataset("heart")
    >>> round(ParzenNaiveBayes().fit(X[::2], y[::2]).score(X[1::2], y[1::2]), 2)
    0.85
    """

    bandwidth_factor: float = 1.0
    _: KW_ONLY
    alpha: float = 1.0
    categorical_features: Columns | None = None

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> None:
        check_positive(self.bandwidth_factor, "bandwidth_factor")
        check_positive(self.alpha, "alpha")
        self.class_count_ = np.bincount(labels, minlength=len(self.classes_))
        self.is_categorical_ = categorical
        self.sample_ = sort_within_classes(values, labels, self.class_count_)
        self.bandwidths_ = self.bandwidth_factor * silverman_bandwidths(self.sample_, categorical)

    def _predict_columns(self, values: np.ndarray) -> np.ndarray:
        model = self.sample_, self.is_categorical_, self.bandwidths_, float(self.alpha)

        def score(start: int, stop: int) -> np.ndarray:
            return log_likelihoods(*model, values[:, start:stop].copy())

        parts = map_blocks(score, values.shape[1], self.sample_[0].size / 3, Pace.BIN)
        with np.errstate(divide="ignore"):
            return softmax(np.concatenate(parts) + np.log(self.class_count_), axis=1)
