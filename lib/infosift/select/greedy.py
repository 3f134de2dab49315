"""Selectors that add one column at a time by an information criterion."""

from typing import Any

import numpy as np

from infosift.columns import choose
from infosift.select import criteria
from infosift.select.base import selection_size
from infosift.select.counting import CountingSelector, Problem
from infosift.select.forward import fixed_search, forward_search


class _Greedy(CountingSelector):
    _criterion: type[criteria.Relevance]
    _search = staticmethod(forward_search)

    def __init__(
        self,
        n_features_to_select: float | None = None,
        *,
        discretizer: Any = "auto",
        keep: Any = None,
    ) -> None:
        self.n_features_to_select = n_features_to_select
        self.discretizer = discretizer
        self.keep = keep

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        n_columns, automatic = problem.codes.n_columns, isinstance(self.discretizer, str)
        size = selection_size(self.n_features_to_select, n_columns, len(problem.kept))
        criterion = self._criterion(problem, above_chance=automatic)
        # A one-bin column is never redundant, and so would beat a useful but redundant one.
        constant = problem.codes.levels_in_use == 1
        last_resort = constant if self.discretizer is not None and constant.any() else None
        order, self.step_scores_ = self._search(
            criterion, n_columns, size, problem.kept, last_resort
        )
        return order, criterion.relevance


class InformationGain(_Greedy):
    """Select the columns with the most mutual information I(x; y), each judged alone.

    `n_features_to_select` is a count or a fraction, and 10 by default. `scores_` holds I(x; y) in
    bits. See `CountingSelector` for `discretizer` and `keep`.
    """

    _criterion = criteria.Relevance
    _search = staticmethod(fixed_search)


class MRMR(_Greedy):
    """Minimum redundancy, maximum relevance (Ding and Peng, 2005; Peng, Long and Ding, 2005).

    Each step adds the column x with the largest I(x; y) - mean I(x; s) over the selected columns
    s, or with `scheme="quotient"`, the largest ratio of the two. Pairs are computed on demand.
    `scores_` holds I(x; y), and `step_scores_` the criterion. The other parameters are as in
    `InformationGain`.
    """

    def __init__(
        self,
        n_features_to_select: float | None = None,
        *,
        scheme: str = "difference",
        discretizer: Any = "auto",
        keep: Any = None,
    ) -> None:
        super().__init__(n_features_to_select, discretizer=discretizer, keep=keep)
        self.scheme = scheme

    @property
    def _criterion(self) -> type[criteria.Relevance]:  # type: ignore[override]
        schemes = {"difference": criteria.Difference, "quotient": criteria.Quotient}
        return choose("scheme", self.scheme, schemes)


class JMI(_Greedy):
    """Joint mutual information (Yang and Moody, 1999).

    Each step adds the column x with the largest sum of I(x, s; y) over the selected columns s, so
    it finds columns that matter only in pairs. Parameters are as in `InformationGain`.
    """

    _criterion = criteria.Joint


class CMIM(_Greedy):
    """Conditional mutual information maximisation (Fleuret, 2004).

    Each step adds the column x whose least I(x; y | s) over the selected columns s is largest. As
    in praznik, the minimum includes I(x; y). Parameters are as in `InformationGain`.
    """

    _criterion = criteria.LeastConditional
