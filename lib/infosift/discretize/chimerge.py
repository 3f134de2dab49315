"""Kerber's chi-square discretizer."""

from numbers import Real

from scipy import special
from sklearn.utils import check_scalar

from infosift.columns import Block, Table, estimator_class
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.chimerge import chimerge_gaps


@estimator_class
class ChiMerge(Discretizer):
    """Merge neighbouring intervals until every pair differs significantly in its classes.

    Kerber (1992). Each distinct value starts as an interval. The pair with the least chi-square
    merges, the leftmost on ties, until all exceed the critical value at level `alpha` with one
    degree of freedom fewer than there are classes.

    Parameters
    ----------
    alpha : float, default=0.05
        The significance level. A smaller one leaves fewer bins.

    Examples
    --------
    >>> from infosift import ChiMerge, load_dataset
    >>> ChiMerge(alpha=0.001).fit(*load_dataset("wine")).n_bins_
    array([3, 5, 2, 2, 3, 3, 4, 2, 3, 4, 3, 3, 4])
    """

    alpha: float = 0.05
    _pace = Pace.SEARCH

    def _prepare(self, table: Table) -> None:
        check_scalar(self.alpha, "alpha", Real, min_val=0, max_val=1, include_boundaries="neither")

    def _cuts(self, block: Block) -> Cuts:
        tally, critical = block.tally(), special.chdtri(block.n_classes - 1, self.alpha)
        unit = block.table.row_unit
        return tally.cuts(chimerge_gaps(tally.cumulative, tally.starts, critical, unit))
