"""The optimal one-dimensional quantizer."""

from numbers import Integral

from sklearn.utils import check_scalar

from infosift.columns import Block, Table, estimator_class
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.optimal_quantizer import least_squares_gaps

MAX_BITS = 8  # the search holds 4 bytes for each bin and distinct value


@estimator_class
class OptimalQuantizer(Discretizer):
    """The `2**bits` bins with the least squared error: the optimum that `LBG` only approaches.

    This is exact one-dimensional k-means. It does not use the labels. Cuts are midpoints between
    neighbouring values, and a column with fewer distinct values than bins gets a bin for each.

    Parameters
    ----------
    bits : int, default=4
        The bits of each column, from 1 to 8.

    Examples
    --------
    >>> from infosift import OptimalQuantizer
    >>> OptimalQuantizer(bits=1).fit([[1], [2], [6], [7], [40]]).cut_points_
    [array([23.5])]
    """

    bits: int = 4
    _supervised = False
    _pace = Pace.SEARCH

    def _prepare(self, table: Table) -> None:
        check_scalar(self.bits, "bits", Integral, min_val=1, max_val=MAX_BITS)

    def _cuts(self, block: Block) -> Cuts:
        tally = block.tally()
        # Inside DynamicWrapper the tally has classes, which do not matter here.
        rows = tally.cumulative.sum(axis=1, keepdims=True)
        return tally.cuts(least_squares_gaps(tally.values, rows, tally.starts, 2 ** int(self.bits)))
