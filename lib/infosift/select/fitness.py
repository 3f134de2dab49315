"""The fitness filter."""

import threading
from dataclasses import KW_ONLY
from numbers import Real
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, clone

from infosift.columns import Columns, TableLike, Vector, choose, estimator_class
from infosift.discretize.optimal_quantizer import OptimalQuantizer
from infosift.information.counting import MEASURES
from infosift.select.base import best_first
from infosift.select.counting_selector import Coding, CountingSelector, Measure, Problem

# Redundancy is summed on this grid, so that the order in which threads add cannot matter.
RESOLUTION = 2.0**-40


@estimator_class
class FitnessFilter(CountingSelector):
    """Keep the columns with more relevance than mean redundancy (Ferreira and Figueiredo, 2021).

    The fitness of x is relevance(x, y) minus the mean of redundancy(x, other) over all the other
    candidates, and x is selected if that is at least `threshold`. A one-bin column has fitness 0
    and says nothing, so it is never selected. Pairs are summed as they come, and not stored.
    The paper's discretizer is `MDLP()`.

    Parameters
    ----------
    threshold : float or "auto"
        "auto" splits the fitnesses into the two groups with the least variance within (Otsu, 1979),
        and keeps the upper one. That adapts to the table's scale, and keeps some columns even if
        all are noise.
    relevance, redundancy : "symmetrical_uncertainty", "mutual_information" or function
        A function takes two vectors of codes; for redundancy it must be symmetric.
    after : selector, optional
        It runs first, and only its columns (and `keep`) are candidates.
    Shared: discretizer, keep

    Attributes
    ----------
    scores_ : ndarray
        The fitness of each column; -inf for those that `after` rejected.
    threshold_ : float
        The threshold that was applied.
    relevance_, redundancy_ : ndarray
        Its two terms; redundancy is NaN for those columns.

    Examples
    --------
    >>> from infosift import FitnessFilter, load_dataset
    >>> FitnessFilter(0.1).fit(*load_dataset("wine")).order_
    array([ 6, 12,  9, 11,  0, 10,  5,  1])
    """

    threshold: float | str = 0.0
    _: KW_ONLY
    relevance: Measure = "symmetrical_uncertainty"
    redundancy: Measure = "symmetrical_uncertainty"
    after: BaseEstimator | None = None
    discretizer: Coding = "auto"
    keep: Columns | None = None

    def fit(
        self, X: TableLike, y: Vector | None = None, sample_weight: Vector | None = None
    ) -> Self:
        """Choose the columns. Whole-number weights count as repeated rows."""
        if self.after is not None:
            weights = {} if sample_weight is None else {"sample_weight": sample_weight}
            self.after_ = clone(self.after).fit(X, y, **weights)
        return super().fit(X, y, sample_weight)

    def _choose(self, problem: Problem) -> tuple[np.ndarray, np.ndarray]:
        if self.threshold != "auto" and not isinstance(self.threshold, Real):
            raise ValueError(f'threshold must be a number or "auto", not {self.threshold!r}.')
        for name in ("relevance", "redundancy"):
            if not callable(getattr(self, name)):
                choose(name, getattr(self, name), MEASURES)
        is_candidate = np.ones(problem.codes.n_columns, bool)
        if self.after is not None:
            is_candidate = self.after_.get_support().copy()
            is_candidate[problem.kept] = True
        varies = is_candidate & ~problem.constant
        self.relevance_ = problem.relevance(self.relevance)
        # Both named measures are 0 for a one-bin column, so its pairs need no counting.
        counted = is_candidate if callable(self.redundancy) else varies
        totals = total_redundancy(problem, self.redundancy, np.flatnonzero(counted))
        self.redundancy_ = np.where(is_candidate, totals / max(is_candidate.sum() - 1, 1), np.nan)
        fitness = np.where(is_candidate, self.relevance_ - self.redundancy_, -np.inf)
        automatic = self.threshold == "auto"
        self.threshold_ = _natural_break(fitness[varies]) if automatic else float(self.threshold)
        passes = varies & (fitness >= self.threshold_ - RESOLUTION)
        passes[problem.kept] = True
        order = best_first(fitness, problem.kept)
        return order[passes[order]], fitness

    def _why_empty(self) -> str:
        if self.after is not None and not self.after_.get_support().any():
            return f"{type(self.after).__name__}, which runs before it, left no candidate."
        informative = np.isfinite(self.scores_) & (self.relevance_ > 0)
        if not informative.any():
            return "no candidate has any relevance. Each has one bin, or is unrelated to y."
        best = np.where(informative, self.scores_, -np.inf).argmax()
        name = int(best) if self.layout_.names is None else self.layout_.names[best]
        return (
            f"the fittest column, {name!r}, has a relevance of {self.relevance_[best]:.3g} and a "
            f"mean redundancy of {self.redundancy_[best]:.3g}, and the difference is below the "
            f'threshold of {self.threshold_:.3g}. Lower the threshold, or set it to "auto".'
        )


def _natural_break(values: np.ndarray) -> float:
    if len(np.unique(values)) < 2:
        return -np.inf
    return float(OptimalQuantizer(1).fit(values[:, None]).cut_points_[0][0])


def total_redundancy(problem: Problem, measure: Measure, columns: np.ndarray) -> np.ndarray:
    """For each column of the table, the sum of a measure with the others of `columns`."""
    codes, lock = problem.codes, threading.Lock()
    totals = np.zeros(len(columns), np.int64)

    def add_pairs(rank: int) -> None:
        reference = codes.column_reference(columns[rank])
        shared = problem.compare(measure, reference, columns[rank + 1 :])
        values = np.rint(shared / RESOLUTION).astype(np.int64)
        with lock:
            totals[rank] += values.sum()
            totals[rank + 1 :] += values

    codes.each_column(add_pairs, len(columns))
    result = np.zeros(codes.n_columns)
    result[columns] = totals * RESOLUTION
    return result
