"""The Linde-Buzo-Gray quantizer, one column at a time."""

from numbers import Integral, Real

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import Block, Table, estimator_class
from infosift.discretize.base import Discretizer
from infosift.kernels import Cuts, Tally
from infosift.kernels.cuts.lbg import lbg_cuts

MAX_BITS = 12


@estimator_class
class LBG(Discretizer):
    """Choose bins that represent each column with a small squared error, without the labels.

    This is the quantizer of Linde, Buzo and Gray (1980), which Ferreira and Figueiredo (2012) call
    U-LBG2 with a fixed number of bits, and U-LBG1 with a limit on the distortion. Each bit splits
    every bin at its mean. Then Lloyd's iteration moves each cut halfway between the means of the
    bins beside it, until no row changes bin. The result is a local minimum of
    ``mean((x - mean of x's bin)**2)``.

    A bin that holds one value cannot be split, and a bin may fall empty; the bins with the most
    error are then split instead. So b bits give ``2**b`` bins, none empty, or one for each
    distinct value if that is fewer.

    Parameters
    ----------
    bits : int, default=4
        The bits of each column, from 1 to 12; with `max_distortion`, the most that it may get.
    max_distortion : float, optional
        Stop at the first number of bits whose root mean squared error is at most this share of
        the column's range, such as 0.05. The paper compares the *squared* error with the range,
        which makes the bits depend on the column's units; this limit does not.

    Attributes
    ----------
    bits_ : ndarray of shape (n_features,)
        The bits that each column's bin numbers need: 0 for a constant column.

    Examples
    --------
    >>> from infosift import LBG
    >>> LBG(bits=1).fit([[1], [2], [6], [7], [40]]).cut_points_
    [array([22.])]
    """

    bits: int = 4
    max_distortion: float | None = None
    _supervised = False

    @property
    def bits_(self) -> np.ndarray:
        return np.ceil(np.log2(self.n_bins_)).astype(np.int64)

    def _prepare(self, table: Table) -> None:
        check_scalar(self.bits, "bits", Integral, min_val=1, max_val=MAX_BITS)
        limit = self.max_distortion
        if limit is not None and not (isinstance(limit, Real) and 0 <= float(limit) <= 1):
            raise ValueError(
                f"max_distortion is a share of a column's range, from 0 to 1, not {limit!r}."
            )

    def _cuts(self, block: Block) -> Cuts:
        tally = block.tally()
        return Cuts(*lbg_cuts(tally, int(self.bits), self._limits(tally)))

    def _limits(self, tally: Tally) -> np.ndarray:
        """For each column, the root mean squared error that is enough, as a share of its range."""
        return np.full(len(tally.starts) - 1, float(self.max_distortion or 0))
