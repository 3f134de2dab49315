"""The discretization with the most mutual information."""

from dataclasses import KW_ONLY
from numbers import Integral

from sklearn.utils import check_scalar

from infosift.columns import Block, Table, estimator_class
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.optimal_mi import optimal_gaps


@estimator_class
class OptimalMI(Discretizer):
    """The cuts that maximise a column's mutual information with the class.

    Conditional entropy is a sum over bins, so dynamic programming finds the optimum that greedy
    `MID` only approaches. It takes time in proportion to bins times candidates squared, where a
    candidate is a gap that is not inside a run of one class. Cuts are midpoints. Among equally
    good answers, the one with the fewest bins wins, and then the one with the lowest cuts.

    Parameters
    ----------
    n_bins : int or "auto", default="auto"
        The most bins for a column. "auto" picks for each column the k whose two-part description
        of the labels is shortest. For n rows, m distinct values and C classes, that is in bits

            n H(y | bins) + log2 binomial(m - 1, k - 1) + k (C - 1) / 2 log2 n:

        the labels, the cuts, and each bin's class shares. Noise then usually gets one bin.
    max_bins : int, default=16
        The largest k that "auto" considers.
    max_candidates : int or None, default=2048
        A column with more candidates keeps this many, evenly spaced, and its cuts are optimal
        among those. Up to this many rows, or with None, the optimum is always exact.

    Examples
    --------
    >>> from infosift import OptimalMI, load_dataset
    >>> OptimalMI().fit(*load_dataset("wine")).n_bins_
    array([2, 3, 2, 2, 2, 3, 4, 2, 3, 3, 3, 3, 4])
    """

    n_bins: int | str = "auto"
    _: KW_ONLY
    max_bins: int = 16
    max_candidates: int | None = 2048
    _pace = Pace.SEARCH

    def _prepare(self, table: Table) -> None:
        if self.n_bins != "auto" and not (isinstance(self.n_bins, Integral) and self.n_bins >= 1):
            raise ValueError(f'n_bins must be "auto" or a positive integer, not {self.n_bins!r}.')
        check_scalar(self.max_bins, "max_bins", Integral, min_val=1)
        if self.max_candidates is not None:
            check_scalar(self.max_candidates, "max_candidates", Integral, min_val=1)

    def _cuts(self, block: Block) -> Cuts:
        tally, penalised = block.tally(), self.n_bins == "auto"
        is_cut = optimal_gaps(
            tally.cumulative,
            tally.starts,
            block.xlogx,
            int(self.max_bins if penalised else self.n_bins),
            int(self.max_candidates or len(tally.values)),
            penalised,
            block.table.row_unit,
        )
        return tally.cuts(is_cut)
