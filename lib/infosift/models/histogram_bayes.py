"""Naive Bayes on histograms."""

import numpy as np
from scipy import sparse
from scipy.special import softmax

from infosift.columns import Table, estimator_class
from infosift.discretize.column_costs import ColumnScorer
from infosift.discretize.unsupervised import EqualWidth, check_n_bins
from infosift.information.counting import fill_bins
from infosift.kernels import Cuts, Tally, starts_of
from infosift.kernels.class_limit import MAX_NUMPY_COUNTS, check_class_limit
from infosift.kernels.models.one_column import (
    binned,
    class_counts,
    column_sums,
    equal_width_tally_cuts,
)
from infosift.models.base import Classifier

# Small counts give exact ties, which go to the earlier class whatever the rounding.
DECIMALS = 9


@estimator_class
class HistogramNaiveBayes(Classifier, ColumnScorer):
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
    discretizer_ : EqualWidth
        The bins.
    class_log_prior_, feature_log_prob_ : ndarray
        The logarithms of the priors, and of P(bin | class) with a row for each bin of each column.

    Examples
    --------
    >>> from infosift import HistogramNaiveBayes, load_dataset
    >>> X, y = load_dataset("wine")
    >>> round(HistogramNaiveBayes().fit(X[::2], y[::2]).score(X[1::2], y[1::2]), 2)
    0.97
    """

    n_bins: int = 10

    def _fit(self, table: Table) -> None:
        self.discretizer_ = EqualWidth(self.n_bins).fit_table(table)
        n_bins, n_classes = self.discretizer_.n_bins_, len(self.classes_)
        ends = np.cumsum(n_bins + 1)  # each column's last slot is for missing values
        check_class_limit(n_classes, ends[-1], "bins in all", MAX_NUMPY_COUNTS // n_classes)
        cells = self._slots(table) * n_classes + table.target.labels
        counts = np.bincount(cells.ravel(), minlength=ends[-1] * n_classes).reshape(-1, n_classes)
        totals = np.bincount(table.target.labels)
        sizes = np.repeat(totals - counts[ends - 1] + n_bins[:, None], n_bins + 1, axis=0)
        self.feature_log_prob_ = np.log((counts + 1) / sizes)
        self.feature_log_prob_[ends - 1] = 0
        self.class_log_prior_ = np.log(totals / table.n_rows)

    def _slots(self, table: Table) -> np.ndarray:
        """For each column and row, its bin's place among the bins of all columns."""
        if table.is_sparse:
            table = Table(table.values.toarray())
        bins = self.discretizer_.fitted_bins()
        numbers = np.empty((table.n_columns, table.n_rows), np.int32)
        return fill_bins(table, bins, numbers) + starts_of(bins.sizes() + 1)[:-1, None]

    def _scores(self, table: Table) -> np.ndarray:
        slots = self._slots(table).T.ravel()
        row_starts = np.arange(0, len(slots) + 1, table.n_columns)
        shape = table.n_rows, len(self.feature_log_prob_)
        one_hot = sparse.csr_array((np.ones(len(slots)), slots, row_starts), shape)
        return np.round(one_hot @ self.feature_log_prob_ + self.class_log_prior_, DECIMALS)

    def _probabilities(self, table: Table) -> np.ndarray:
        return softmax(self._scores(table), axis=1)

    def column_errors(self, tally: Tally) -> np.ndarray:
        """See `ColumnScorer`."""
        check_n_bins(self.n_bins)
        cuts = Cuts(*equal_width_tally_cuts(tally, int(self.n_bins)))
        bins, totals = binned(tally, cuts), class_counts(tally)
        counts = np.diff(bins.cumulative, axis=0)
        scales = np.repeat(totals / (totals + cuts.counts[:, None] + 1), np.diff(bins.starts), 0)
        winners = np.round((counts + 1) * scales, DECIMALS).argmax(axis=1)
        return totals.sum(axis=1) - column_sums(bins, counts[np.arange(len(counts)), winners])
