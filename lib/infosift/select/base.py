"""What all selectors share: a subclass supplies only its order and scores."""

import warnings
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_scalar
from sklearn.utils._set_output import _get_output_config
from sklearn.utils.validation import check_is_fitted

from infosift.columns import Table, TableEstimator, TableLike, Task
from infosift.columns.containers import take_columns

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
        self._warn_if_empty()

    def _why_empty(self) -> str:
        """What to tell the user if nothing is selected."""
        return "no column passed the test. They may all be constant, or unrelated to y."

    def _warn_if_empty(self) -> None:
        if len(self.order_) == 0:
            message = f"No features were selected by {type(self).__name__}: {self._why_empty()}"
            # From this one place, Python shows it once for a `fit` and its `transform`.
            warnings.warn(message, EmptySelectionWarning, stacklevel=1)

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        mask = np.zeros(self.n_features_in_, bool)
        mask[self.order_] = True
        return mask

    def transform(self, X: TableLike) -> TableLike:
        """The selected columns of X, which may hold values of any type.

        After `set_output`, a pandas or polars frame keeps its names and types, as an Arrow table
        does without it. Otherwise the result is an array, or a sparse matrix for one.
        """
        given, columns = self._check_like(X), np.sort(self.order_)
        self._warn_if_empty()
        return take_columns(X, given, columns, _get_output_config("transform", self)["dense"])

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
