"""Mutual information discretization."""

from dataclasses import KW_ONLY, replace
from numbers import Integral
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import Block, Table, check_positive, choose, estimator_class, map_columns
from infosift.discretize.base import Discretizer
from infosift.information.counting import auto_codes
from infosift.kernels import Cuts, Tally
from infosift.kernels.cuts import mid

ENTROPIES = {"shannon": mid.SHANNON, "renyi": mid.RENYI, "tsallis": mid.TSALLIS}
MAX_BITS = 30


@estimator_class
class MID(Discretizer):
    """Mutual information discretization (Ferreira and Figueiredo, 2013).

    Each bit splits every current interval at the cut that gives the most information about the
    class y,

        I = H(y) - sum over bins b of p(b) H(y | b).

    A column stops gaining bits as soon as one of its intervals holds a single distinct value, so
    it has 2**b bins for some b <= `bits`. The papers do not state that rule; their bit counts
    need it. Cuts are midpoints, and the first of equal ones wins. `OptimalMI` has no such stop,
    and is not greedy.

    Parameters
    ----------
    bits : int, default=4
        The most bits for a column.
    fewest_bits : bool, default=False
        Keep only the fewest bits that reach the column's highest information, as `MIDS` does.
    entropy : "shannon", "renyi" or "tsallis", default="shannon"
        The H above. With S = sum of p**alpha, Renyi's is log2(S) / (1 - alpha), and Tsallis's is
        (S - 1) / ((1 - alpha) ln 2), scaled so that both tend to Shannon's bits as alpha nears 1.
        Renyi's need not be concave for alpha > 1: a further bit can then lower I, even below 0.
        With many classes, Tsallis's of a high order spends its cuts on tiny pure bins.
    alpha : float, default=2.0
        The order of those two entropies, above 0. Tsallis's of order 2 is Gini impurity / ln 2.

    Attributes
    ----------
    information_ : ndarray of shape (bits, n_features)
        I on the training rows, with 1, 2, ... bits; it stays level once a column has stopped.
        Missing values count as one more bin. A categorical column has the information of its
        categories throughout, with rare ones pooled so that an identifier scores nothing.
    bits_ : ndarray of shape (n_features,)
        The bits that each column's bins or categories take: 0 if it is constant.

    Examples
    --------
    >>> from infosift import MID, load_dataset
    >>> MID(bits=3).fit(*load_dataset("wine")).n_bins_
    array([8, 8, 4, 8, 4, 8, 8, 8, 8, 4, 8, 8, 8])
    """

    bits: int = 4
    _: KW_ONLY
    fewest_bits: bool = False
    entropy: str = "shannon"
    alpha: float = 2.0

    def _prepare(self, table: Table) -> None:
        check_scalar(self.bits, "bits", Integral, min_val=1, max_val=MAX_BITS)
        check_scalar(self.fewest_bits, "fewest_bits", (bool, np.bool_))
        choose("entropy", self.entropy, ENTROPIES)
        check_positive(self.alpha, "alpha")
        self.information_: np.ndarray = np.empty((self.bits, table.n_columns))

    def _fit(self, table: Table) -> None:
        super()._fit(table)
        if table.categories:
            self.information_[:, table.categorical] = self._category_information(table)
        self.bits_ = np.ceil(np.log2(self.n_bins_)).astype(np.int64)

    def _cuts(self, block: Block) -> Cuts:
        tally, measure, totals = block.tally(), self._measure(block), block.table.class_totals
        bit_of_gap = np.zeros(len(tally.cumulative), np.int8)
        growing = np.ones(len(block.columns), bool)
        information = np.empty((self.bits, len(growing)))
        counts = tally.cumulative, tally.starts
        for bit in range(1, self.bits + 1):
            mid.add_bit(*counts, self._search_ends(tally, bit), bit_of_gap, growing, bit, *measure)
            information[bit - 1 :] = mid.partition_information(
                *counts, bit_of_gap, totals, *measure
            )
            if not growing.any():
                break
        self.information_[:, block.columns] = information
        is_cut = bit_of_gap > 0
        if self.fewest_bits:
            needed = 1 + np.argmax(information >= information.max(axis=0) - mid.TIE, axis=0)
            is_cut[:-1] &= bit_of_gap[:-1] <= np.repeat(needed, np.diff(tally.starts))
        return tally.cuts(is_cut)

    def _search_ends(self, tally: Tally, bit: int) -> np.ndarray:
        """For each column, the end of the values that the search for a bit looks at."""
        return tally.starts[1:]

    def _measure(self, block: Block) -> tuple[Any, int, float]:
        family = mid.SHANNON if self.alpha == 1 else ENTROPIES[self.entropy]
        return block.xlogx, family, float(self.alpha)

    def _category_information(self, table: Table) -> np.ndarray:
        def uncut(block: Block) -> np.ndarray:
            tally = block.tally()
            every_gap = np.ones(len(tally.cumulative), np.int8)
            totals, measure = table.class_totals, self._measure(block)
            return mid.partition_information(*tally[1:], every_gap, totals, *measure)

        categorical = table.take(np.flatnonzero(table.categorical))
        codes = auto_codes(categorical)
        pooled = np.column_stack([codes.column(j).codes for j in range(codes.n_columns)])
        return np.concatenate(
            map_columns(uncut, replace(categorical, values=pooled), labelled=True)
        )
