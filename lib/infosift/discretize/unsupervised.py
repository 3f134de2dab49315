"""Discretizers that do not look at the target."""

from numbers import Integral

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import Block, Table, estimator_class
from infosift.discretize.base import Discretizer
from infosift.information.counting import quantiles
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.unsupervised import equal_width_cuts

MAX_BINS = 2**16


def check_n_bins(n_bins: int) -> None:
    """Refuse a number of bins that is not a whole number from 1 to `MAX_BINS`."""
    check_scalar(n_bins, "n_bins", Integral, min_val=1, max_val=MAX_BINS)


@estimator_class
class _FixedBins(Discretizer):
    n_bins: int = 5
    _supervised = False
    _pace = Pace.BIN

    def _prepare(self, table: Table) -> None:
        check_n_bins(self.n_bins)


class EqualWidth(_FixedBins):
    """Divide each column's training range into `n_bins` intervals of equal width.

    Parameters
    ----------
    n_bins : int, default=5
        The most bins for a column. A constant column gets one.

    Examples
    --------
    >>> from infosift import EqualWidth
    >>> EqualWidth(3).fit([[0], [1], [2], [3], [4], [12]]).cut_points_
    [array([4., 8.])]
    """

    def _cuts(self, block: Block) -> Cuts:
        precision = np.broadcast_to(block.table.precision, block.table.n_columns)[block.columns]
        return Cuts(*equal_width_cuts(block.values, int(self.n_bins), precision))


class EqualFrequency(_FixedBins):
    """Cut each column at its quantiles, into at most `n_bins` bins, none of them empty.

    The quantiles are NumPy's "averaged_inverted_cdf". A value so common that it holds several of
    them gets a bin to itself, so a column that is not constant always has two bins or more.

    Parameters
    ----------
    n_bins : int, default=5
        The most bins for a column. A constant column gets one.

    Examples
    --------
    >>> from infosift import EqualFrequency
    >>> EqualFrequency(3).fit([[0], [1], [2], [3], [4], [12]]).cut_points_
    [array([1.5, 3.5])]
    """

    def _cuts(self, block: Block) -> Cuts:
        return quantiles(block, int(self.n_bins))


class MedianSplit(Discretizer):
    """Cut each column at its median: Kalpana and Mani's (2017) median-based discretization.

    If the median is also the largest value, the cut goes just below it, so both bins have rows.

    Examples
    --------
    >>> from infosift import MedianSplit
    >>> MedianSplit().fit([[0], [1], [2], [3], [4], [12]]).cut_points_
    [array([2.5])]
    """

    _supervised = False
    _pace = Pace.BIN

    def _cuts(self, block: Block) -> Cuts:
        return quantiles(block, 2)
