"""Relevance-redundancy feature selection."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import choose
from infosift.information.counting import MEASURES
from infosift.select.base import best_first, selection_size
from infosift.select.counting import CountingSelector, Problem

Similarity = Callable[[int, int], float]


def keep_dissimilar(
    ranking: Iterable[int],
    similarity: Similarity,
    limit: float,
    size: int | None = None,
    kept: Iterable[int] = (),
) -> list[int]:
    """Walk down a ranking, taking each column whose similarity to the last taken is below `limit`.

    The columns in `kept` come first, and every later column is compared with them as well.
    """
    fixed = list(kept)
    order = list(fixed)
    for column in ranking:
        if len(order) == size:
            break
        if all(similarity(other, column) < limit for other in {*fixed, *order[-1:]}):
            order.append(int(column))
    return order


class RRFS(CountingSelector):
    """Relevance-redundancy feature selection (Ferreira and Figueiredo, 2012).

    Columns are taken by falling relevance, and one is skipped if its similarity to the last one
    taken reaches `max_similarity`. Constant columns are never selected. `scores_` holds the
    relevance. See `CountingSelector` for `discretizer` and `keep`.

    Parameters
    ----------
    n_features_to_select : int or float, optional
        The most columns to select; by default there is no limit.
    max_similarity : float
    relevance : "mutual_information", "symmetrical_uncertainty" or function of two code vectors
    similarity : "cosine", "correlation", or a measure as for `relevance`
        The paper's absolute cosine is taken on the raw values, so columns far from zero all look
        alike; "correlation" centres them first. With either, a missing value counts as its
        column's mean, and a pair with a categorical column is compared by symmetrical uncertainty.
    """

    def __init__(
        self,
        n_features_to_select: float | None = None,
        *,
        max_similarity: float = 0.8,
        relevance: Any = "mutual_information",
        similarity: Any = "cosine",
        discretizer: Any = "auto",
        keep: Any = None,
    ) -> None:
        self.n_features_to_select = n_features_to_select
        self.max_similarity = max_similarity
        self.relevance = relevance
        self.similarity = similarity
        self.discretizer = discretizer
        self.keep = keep

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        check_scalar(self.max_similarity, "max_similarity", Real, min_val=0)
        if not callable(self.relevance):
            choose("relevance", self.relevance, MEASURES)
        if not callable(self.similarity):
            choose("similarity", self.similarity, dict.fromkeys([*_CENTRED, *MEASURES]))
        kept, size = problem.kept, None
        if self.n_features_to_select is not None:
            size = selection_size(self.n_features_to_select, problem.codes.n_columns, len(kept))
        relevance = problem.relevance(self.relevance)
        ranking = best_first(relevance, kept)[len(kept) :]
        ranking = ranking[problem.codes.levels_in_use[ranking] > 1]
        similarity = _Similarity(problem, self.similarity, ranking)
        return keep_dissimilar(ranking, similarity, self.max_similarity, size, kept), relevance


_CENTRED = {"cosine": False, "correlation": True}


class _Similarity:
    """The similarity of two columns. Raw columns are fetched in batches, in ranking order."""

    BATCH_CELLS = 2**17

    def __init__(self, problem: Problem, measure: Any, ranking: np.ndarray) -> None:
        self.problem, self.measure, self.ranking = problem, measure, ranking
        self.by_angle = isinstance(measure, str) and measure in _CENTRED
        self.ranks = dict(zip(ranking.tolist(), range(len(ranking)), strict=True))
        self.batch_size = max(1, self.BATCH_CELLS // problem.table.n_rows)
        self.batch: dict[int, np.ndarray] = {}
        self.taken: dict[int, np.ndarray] = {}

    def __call__(self, taken: int, column: int) -> float:
        problem, categories = self.problem, self.problem.table.categories
        if not self.by_angle or taken in categories or column in categories:
            measure = "symmetrical_uncertainty" if self.by_angle else self.measure
            reference = problem.codes.column_reference(taken)
            return problem.compare(measure, reference, np.array([column]))[0]
        if taken not in self.taken:
            self.taken = {j: self.taken[j] for j in problem.kept if j in self.taken}
            self.taken[taken] = self.batch[taken] if taken in self.batch else self.unit([taken])[0]
        if column not in self.batch:
            columns = self.ranking[self.ranks[column] :][: self.batch_size]
            self.batch = dict(zip(columns.tolist(), self.unit(columns), strict=True))
        # Rounding keeps a copy of a column from slipping under a limit of 1.
        return round(abs(float(self.taken[taken] @ self.batch[column])), 12)

    def unit(self, columns: Any) -> np.ndarray:
        """The columns as vectors of length 1, with their weights folded in."""
        table = self.problem.table
        values = table.dense(columns)
        weights = np.ones(table.n_rows) if table.weights is None else table.weights.counts
        missing = np.isnan(values)
        if _CENTRED[self.measure] or missing.any():
            means = np.where(missing, 0, values) @ weights / np.maximum(~missing @ weights, 1)
            values = np.where(missing, means[:, None], values)
            values -= means[:, None] * _CENTRED[self.measure]
        if table.weights is not None:
            values *= np.sqrt(weights)
        lengths = np.sqrt(np.einsum("ij,ij->i", values, values))
        values /= np.where(lengths > 0, lengths, 1)[:, None]
        return values
