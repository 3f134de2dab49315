"""The optimal one-dimensional quantizer."""

from numbers import Integral

from sklearn.utils import check_scalar

from infosift.columns import Block
from infosift.discretize.base import Discretizer
from infosift.kernels.cuts import Cuts
from infosift.kernels.optimal_quantizer import least_squares_gaps

MAX_BITS = 8  # the search holds 4 bytes for each bin and distinct value


class OptimalQuantizer(Discretizer):
    """The `2**bits` bins with the least squared error: the optimum that `LBG` only approaches.

    This is exact one-dimensional k-means. It does not use the labels. Cuts are midpoints between
    neighbouring values, and a column with fewer distinct values than bins gets a bin for each.
    """

    _supervised = False
    _cost_ns_each_cell = 200.0

    def __init__(self, bits: int = 4) -> None:
        self.bits = bits

    def _check_parameters(self) -> None:
        check_scalar(self.bits, "bits", Integral, min_val=1, max_val=MAX_BITS)

    def _cuts(self, block: Block) -> Cuts:
        tally = block.tally()
        # Inside DynamicWrapper the tally has classes, which do not matter here.
        rows = tally.cumulative.sum(axis=1, keepdims=True)
        return tally.cuts(least_squares_gaps(tally.values, rows, tally.starts, 2 ** int(self.bits)))
