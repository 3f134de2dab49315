"""Mutual information discretization-selection."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import Tags, check_scalar

from infosift.columns import Columns, Table, TableLike, check_positive, estimator_class
from infosift.discretize.mid import MID
from infosift.information.counting import Codes
from infosift.select.base import best_first, selection_size
from infosift.select.counting_selector import CountingSelector, Problem
from infosift.select.rrfs import keep_dissimilar

ROUNDING = 1e-12


@estimator_class
class MIDS(CountingSelector):
    """Discretize with `MID` and select in one step (Ferreira and Figueiredo, 2024).

    Each column gets the fewest bits that reach its highest information about the class, and that
    information is its relevance r. MIDS keeps the m most relevant columns, for the least m with

        (r_1 + ... + r_m) / (r_1 + ... + r_d) >= `cumulative_relevance`.

    `transform` gives the bin numbers of the selected columns, in their original order. Relevance
    is measured on the rows that chose the cuts, so noise has some too, and MIDS keeps most of a
    wide table. `n_features_to_select` bounds that.

    Parameters
    ----------
    bits : int, default=4
        The most bits for a column.
    cumulative_relevance : float, default=0.95
        The paper's T_h, above 0. With 1, every column is kept.
    max_similarity : float, optional
        The paper's M_S, which gives MIDSred and takes the place of `cumulative_relevance`. Columns
        are taken by falling relevance, and one is skipped if it is constant, or if its Shannon
        information with the last one taken reaches this many bits.
    n_features_to_select : int or float, optional
        The most columns to select; by default there is no limit.
    entropy, alpha
        The entropy behind the cuts and the relevance; see `MID`. A negative relevance counts as 0.
    Shared: keep

    Attributes
    ----------
    information_ : ndarray of shape (bits, n_features)
        The paper's matrix M: each column's information with 1, 2, ... bits.
    bits_, cut_points_, scores_
        The bits, the cuts and the relevance of every column of X, selected or not.
    discretizer_ : MID
        The fitted discretizer.

    Examples
    --------
    >>> from infosift import MIDS, load_dataset
    >>> MIDS(bits=3, cumulative_relevance=0.5).fit(*load_dataset("wine")).order_
    array([ 6, 12, 11,  9,  0])
    """

    bits: int = 4
    _: KW_ONLY
    cumulative_relevance: float = 0.95
    max_similarity: float | None = None
    n_features_to_select: float | None = None
    entropy: str = "shannon"
    alpha: float = 2.0
    keep: Columns | None = None
    _discretizer_class = MID

    @property
    def discretizer(self) -> MID:  # type: ignore[override]
        """The unfitted discretizer that the parameters describe."""
        return self._discretizer_class(
            self.bits, fewest_bits=True, entropy=self.entropy, alpha=self.alpha
        )

    @property
    def cut_points_(self) -> Sequence[np.ndarray]:
        return self.discretizer_.cut_points_

    def _encode(self, table: Table) -> Codes:
        check_positive(self.cumulative_relevance, "cumulative_relevance", most=1)
        if self.max_similarity is not None:
            check_scalar(self.max_similarity, "max_similarity", Real, min_val=0)
        codes = super()._encode(table)
        self.discretizer_.set_output(transform="default")
        self.information_: np.ndarray = self.discretizer_.information_
        self.bits_ = self.discretizer_.bits_
        return codes

    def _choose(self, problem: Problem) -> tuple[Any, np.ndarray]:
        codes, kept = problem.codes, problem.kept
        relevance = np.maximum(self.information_.max(axis=0), 0)
        ranking, size = best_first(relevance, kept), codes.n_columns
        if self.n_features_to_select is not None:
            size = selection_size(self.n_features_to_select, codes.n_columns, len(kept))
        if self.max_similarity is None:
            enough = _size_for_share(relevance[ranking], self.cumulative_relevance)
            return ranking[: min(size, max(enough, len(kept)))], relevance

        def similarity(taken: int, column: int) -> float:
            return codes.mutual_information(codes.column_reference(taken), np.array([column]))[0]

        others = ranking[len(kept) :]
        others = others[~problem.constant[others]]
        return keep_dissimilar(others, similarity, self.max_similarity, size, kept), relevance

    def transform(self, X: TableLike) -> TableLike:
        """The bin numbers of the selected columns, as `MID.transform` gives them."""
        given = self._check_like(X)
        return self.discretizer_.transform(given)[:, np.sort(self.order_)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags


def _size_for_share(relevance: np.ndarray, share: float) -> int:
    """The fewest leading columns that hold a share of all the relevance."""
    if share == 1:
        return len(relevance)
    running = np.cumsum(relevance)
    return int(np.searchsorted(running, (share - ROUNDING) * running[-1])) + 1
