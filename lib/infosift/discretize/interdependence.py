"""Top-down discretizers that maximise the dependence between class and interval."""

from infosift.columns import Block
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.interdependence import interdependence_gaps

# Each class brings a cut, and a cut may read all of a column's counts. CAIM's mostly do.
MAX_CAIM_READS, MAX_CACC_READS = 2 * 10**9, 10**10


class CAIM(Discretizer):
    """Class-attribute interdependence maximisation (Kurgan and Cios, 2004).

    With k intervals, of which interval r holds M_r rows and m_r of its largest class,

        CAIM = (1 / k) sum over r of m_r**2 / M_r.

    The cut that gives the highest score is added for as long as the score rises, or there are
    fewer intervals than classes. Nearly every column ends with one interval a class, whether it
    is informative or not. Cuts are midpoints, and the first of equal ones wins.

    Examples
    --------
    >>> from infosift import CAIM, load_dataset
    >>> CAIM().fit(*load_dataset("wine")).n_bins_
    array([3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3])
    """

    def _cuts(self, block: Block) -> Cuts:
        return _greedy_cuts(block, cacc=False)


class CACC(Discretizer):
    """Class-attribute contingency coefficient (Tsai, Lee and Yang, 2008).

    With M rows in k intervals, of which q_ir are of class i and in interval r,

        y = M (sum over i and r of q_ir**2 / (M_i+ M_+r) - 1) / ln k,   CACC = sqrt(y / (y + M)).

    Cuts are added as in `CAIM`. The penalty ln k is mild, so a column of noise can get very many
    intervals. R's `discretization` package has ln(k + 1) there, and gives other cuts.

    Examples
    --------
    >>> from infosift import CACC, load_dataset
    >>> CACC().fit(*load_dataset("wine")).n_bins_
    array([3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3])
    """

    _pace = Pace.SEARCH

    def _cuts(self, block: Block) -> Cuts:
        return _greedy_cuts(block, cacc=True)


def _greedy_cuts(block: Block, cacc: bool) -> Cuts:
    tally = block.tally()
    tally.check_class_limit((MAX_CACC_READS if cacc else MAX_CAIM_READS) // block.n_classes**2)
    return tally.cuts(interdependence_gaps(tally.cumulative, tally.starts, cacc))
