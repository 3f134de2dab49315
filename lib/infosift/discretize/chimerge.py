"""Kerber's chi-square discretizer."""

from numbers import Real

from scipy import special
from sklearn.utils import check_scalar

from infosift.columns import Block
from infosift.discretize.base import Discretizer
from infosift.kernels.chimerge import chimerge_gaps
from infosift.kernels.cuts import Cuts


class ChiMerge(Discretizer):
    """Merge neighbouring intervals until every pair differs significantly in its classes.

    Kerber (1992). Each distinct value starts as an interval. The pair with the least chi-square
    merges, the leftmost on ties, until all exceed the critical value at level `alpha` with one
    degree of freedom fewer than there are classes. A smaller `alpha` leaves fewer bins.
    """

    _cost_ns_each_cell = 100.0
    _cell_padding = 0.0

    def __init__(self, alpha: float = 0.05) -> None:
        self.alpha = alpha

    def _check_parameters(self) -> None:
        check_scalar(self.alpha, "alpha", Real, min_val=0, max_val=1, include_boundaries="neither")

    def _cuts(self, block: Block) -> Cuts:
        tally, critical = block.tally(), special.chdtri(block.n_classes - 1, self.alpha)
        return tally.cuts(
            chimerge_gaps(
                tally.cumulative, tally.starts, critical, self._cell_padding, block.table.row_unit
            )
        )
