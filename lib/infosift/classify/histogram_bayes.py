"""Naive Bayes on histograms."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax
from sklearn.base import ClassifierMixin

from infosift.columns import Table, TableEstimator
from infosift.discretize.unsupervised import EqualWidth
from infosift.information.binning import fill_bins
from infosift.kernels.cuts import Cuts
from infosift.kernels.one_column import binned, class_counts, column_sums, equal_width_tally_cuts
from infosift.kernels.tally import Tally

# Small counts give exact ties, which go to the earlier class whatever the rounding.
DECIMALS = 9


class HistogramNaiveBayes(ClassifierMixin, TableEstimator):
    """Naive Bayes with a histogram for each column and class: the model of PRTools' `naivebc`.

    Each numeric column's training range is cut into equal widths, and a categorical column has a
    bin for each category. With add-one smoothing,

        P(bin | class) = (rows of the class in the bin + 1) / (rows of the class + bins).

    The priors are the classes' shares. A value outside the training range counts in the end bin.
    A missing value or an unseen category is left out of the product. Sparse input is made dense.

    Parameters
    ----------
    n_bins : int, default=10
        The bins of a numeric column. A constant column has one, and no effect.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted labels. A tie goes to the earlier one.
    """

    def __init__(self, n_bins: int = 10) -> None:
        self.n_bins = n_bins

    def fit(self, X: Any, y: Any) -> Self:
        """Count each class's rows in each bin."""
        table = self._read_fit(X, y)
        assert table.target is not None
        self.classes_, labels = table.target.classes, table.target.labels
        self._cuts = EqualWidth(self.n_bins)._fit_table(table)._fitted_cuts
        n_bins, n_classes = self._cuts.counts + 1, len(self.classes_)
        ends = np.cumsum(n_bins + 1)  # each column's last slot is for missing values
        cells = self._slots(table) * n_classes + labels
        counts = np.bincount(cells.ravel(), minlength=ends[-1] * n_classes).reshape(-1, n_classes)
        totals = np.bincount(labels)
        sizes = np.repeat(totals - counts[ends - 1] + n_bins[:, None], n_bins + 1, axis=0)
        self._log_likelihood = np.log((counts + 1) / sizes)
        self._log_likelihood[ends - 1] = 0
        self._log_prior = np.log(totals)
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each class's posterior probability."""
        return softmax(self._log_joint(X), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class."""
        best = self._log_joint(X).argmax(axis=1)
        return self.classes_[best]

    def _slots(self, table: Table) -> np.ndarray:
        """For each column and row, its bin's place among the bins of all columns."""
        if table.is_sparse:
            table = Table(table.values.toarray())
        bins = fill_bins(table, self._cuts, np.empty((table.n_columns, table.n_rows), np.int32))
        return bins + (self._cuts.starts()[:-1] + 2 * np.arange(table.n_columns))[:, None]

    def _log_joint(self, X: Any) -> np.ndarray:
        slots = self._slots(self._read_like(X)).T.ravel()
        row_starts = np.arange(0, len(slots) + 1, self.n_features_in_)
        shape = len(row_starts) - 1, len(self._log_likelihood)
        one_hot = sparse.csr_array((np.ones(len(slots)), slots, row_starts), shape)
        return np.round(one_hot @ self._log_likelihood + self._log_prior, DECIMALS)

    def _column_errors(self, tally: Tally) -> np.ndarray:
        """For `DynamicWrapper`: the training errors of a fit to each column alone."""
        EqualWidth(self.n_bins)._check_parameters()
        cuts = Cuts(*equal_width_tally_cuts(tally, int(self.n_bins)))
        bins, totals = binned(tally, cuts), class_counts(tally)
        counts = np.diff(bins.cumulative, axis=0)
        scales = np.repeat(totals / (totals + cuts.counts[:, None] + 1), np.diff(bins.starts), 0)
        winners = np.round((counts + 1) * scales, DECIMALS).argmax(axis=1)
        return totals.sum(axis=1) - column_sums(bins, counts[np.arange(len(counts)), winners])
