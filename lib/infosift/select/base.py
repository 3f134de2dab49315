"""What all selectors share: a subclass supplies only its order and scores."""

import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_scalar
from sklearn.utils._set_output import _get_output_config
from sklearn.utils.validation import check_is_fitted

from infosift.columns import Table, TableEstimator, TableLike, Task

DEFAULT_SIZE = 10


class EmptySelectionWarning(UserWarning):
    """No column passed a selector's test."""


class Selector(SelectorMixin, TableEstimator):
    """Chooses columns. `transform` returns them unchanged, in their original order.

    A subclass supplies `_select`.

    Attributes
    ----------
    order_ : ndarray
        The selected positions, best first, after any in `keep`. Ties go to the lowest position.
    scores_ : ndarray
        One score for each column of X.
    step_scores_ : ndarray
        For each entry of `order_`, the score with which it was chosen.

    Examples
    --------
    >>> from infosift import Selector
    >>> class Widest(Selector):
    ...     def _select(self, table):
    ...         spread = table.dense().std(axis=1)
    ...         return [spread.argmax()], spread
    >>> Widest().fit([[0, 0], [1, 9]], [0, 1]).order_
    array([1])
    """

    @property
    def required_task(self) -> Task:
        return "auto"

    def _select(self, table: Table) -> tuple[Any, np.ndarray]:
        """The selected positions and every column's score. It may set `step_scores_`."""
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        self.__dict__.pop("step_scores_", None)
        order, self.scores_ = self._select(table)
        self.order_ = np.asarray(order, np.int64)
        if not hasattr(self, "step_scores_"):
            self.step_scores_: np.ndarray = self.scores_[self.order_]

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, bool)
        mask[self.order_] = True
        return mask

    def transform(self, X: TableLike) -> TableLike:
        """The selected columns of X, which may hold values of any type."""
        given, columns = self._check_like(X), np.sort(self.order_)
        if len(columns) == 0:
            message = "No features were selected: none passed the test."
            warnings.warn(message, EmptySelectionWarning, stacklevel=3)
        if sparse.issparse(given):
            return given[:, columns]
        if isinstance(given, np.ndarray):
            return given[:, columns] if given.flags.f_contiguous else given.take(columns, axis=1)
        chosen = given.iloc[:, columns]
        as_frame = _get_output_config("transform", self)["dense"] != "default"
        return chosen if as_frame else chosen.to_numpy()

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "order_")


def selection_size(n_features_to_select: Any, n_columns: int, n_kept: int = 0) -> int:
    """The number of columns to select, kept ones included: a count, a fraction, or 10 for None."""
    name, size = "n_features_to_select", n_features_to_select
    if size is None:
        return max(n_kept, min(DEFAULT_SIZE, n_columns))
    if isinstance(size, Integral):
        check_scalar(size, name, Integral, min_val=1)
    else:
        check_scalar(size, name, Real, min_val=0, max_val=1, include_boundaries="right")
        size = max(1, int(size * n_columns + 1e-9))
    if size < n_kept:
        raise ValueError(f"{name} is {size}, fewer than the {n_kept} columns in keep.")
    if size > n_columns:
        warnings.warn(f"{name} is {size}, but X has {n_columns}; all are selected.", stacklevel=2)
    return min(int(size), n_columns)


def best_first(scores: np.ndarray, kept: list[int], size: int | None = None) -> np.ndarray:
    """The kept positions, then the others by falling score, the lowest position first on ties.

    With a `size`, only that many are sorted and returned.
    """
    least = np.partition(scores, -size)[-size] if size else -np.inf
    order = np.flatnonzero(~(scores < least))
    order = order[np.argsort(-scores[order], kind="stable")]
    return (np.concatenate([kept, order[~np.isin(order, kept)]]) if kept else order)[:size]
