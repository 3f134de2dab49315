"""Fayyad and Irani's entropy discretizer."""

from infosift.columns import Block
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts
from infosift.kernels.cuts.mdlp import mdlp_gaps


class MDLP(Discretizer):
    """Split where class entropy falls most, for as long as a split pays for its description.

    Fayyad and Irani (1993), called IEM in Ferreira and Figueiredo's papers. A cut of N rows S, with
    k classes, into S1 and S2 is accepted if its gain exceeds

        (log2(N - 1) + log2(3**k - 2) - k H(S) + k1 H(S1) + k2 H(S2)) / N.

    Cuts are midpoints, and the first of equal ones wins. A column with no cut has one bin.

    Examples
    --------
    >>> from infosift import MDLP
    >>> MDLP().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")).cut_points_
    [array([5.])]
    """

    def _cuts(self, block: Block) -> Cuts:
        tally, unit = block.tally(), block.table.row_unit
        return tally.cuts(mdlp_gaps(tally.cumulative, tally.starts, block.xlogx, unit))
