"""Discretizers that do not look at the target."""

from numbers import Integral

from sklearn.utils import check_scalar

from infosift.columns import Block
from infosift.discretize.base import Discretizer
from infosift.information.binning import quantiles
from infosift.kernels.cuts import Cuts
from infosift.kernels.unsupervised import equal_width_cuts

MAX_BINS = 2**16


class _FixedBins(Discretizer):
    _supervised = False
    _cost_ns_each_cell = 3.0

    def __init__(self, n_bins: int = 5) -> None:
        self.n_bins = n_bins

    def _check_parameters(self) -> None:
        check_scalar(self.n_bins, "n_bins", Integral, min_val=1, max_val=MAX_BINS)


class EqualWidth(_FixedBins):
    """Divide each column's training range into `n_bins` intervals of equal width.

    A constant column gets one bin.
    """

    def _cuts(self, block: Block) -> Cuts:
        return Cuts(*equal_width_cuts(block.values, int(self.n_bins)))


class EqualFrequency(_FixedBins):
    """Cut each column at its quantiles, into at most `n_bins` bins, none of them empty.

    The quantiles are NumPy's "averaged_inverted_cdf". A value so common that it holds several of
    them gets a bin to itself, so a column that is not constant always has two bins or more.
    """

    def _cuts(self, block: Block) -> Cuts:
        return quantiles(block, int(self.n_bins))


class MedianSplit(Discretizer):
    """Cut each column at its median: Kalpana and Mani's (2017) median-based discretization.

    If the median is also the largest value, the cut goes just below it, so both bins have rows.
    """

    _supervised = False
    _cost_ns_each_cell = 3.0

    def _cuts(self, block: Block) -> Cuts:
        return quantiles(block, 2)
