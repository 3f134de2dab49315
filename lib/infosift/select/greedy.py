"""What the selectors that add one column at a time by counting share: each supplies a criterion."""

from dataclasses import KW_ONLY

import numpy as np

from infosift.columns import Columns, estimator_class
from infosift.discretize.auto_bins import AutoBins
from infosift.information.counting import Reference
from infosift.select.base import selection_size
from infosift.select.counting_selector import Coding, CountingSelector, Problem
from infosift.select.forward import forward_search


class Criterion:
    """A step's score for each candidate x: I(x; y) at first, and then a subclass's `later`.

    Without `chance_correction`, counts favour noise with few levels in redundancy, and noise with
    many in conditional information.
    """

    def __init__(self, problem: Problem, chance_correction: bool) -> None:
        self.problem, self.codes = problem, problem.codes
        self.chance_correction = chance_correction
        self.relevance = problem.relevance()
        self.running = np.zeros(len(self.relevance))

    def __call__(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        return self.later(selected, candidates) if selected else self.relevance[candidates]

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        """The scores once something is selected."""
        raise NotImplementedError

    def references(self, column: int) -> tuple[Reference, Reference]:
        """A column joined with the target, and alone."""
        given = self.codes.column_reference(column)
        return self.codes.reference(given.variable.join(self.problem.target.variable)), given

    def conditional(self, both: Reference, given: Reference, columns: np.ndarray) -> np.ndarray:
        """I(x; y | given). The part of its chance level that I(x; y) shares is left in."""
        values = self.codes.conditional_information(both, given, columns)
        extra_levels = both.levels_in_use - given.levels_in_use
        return self.discount(values, extra_levels - self.problem.target.levels_in_use + 1, columns)

    def discount(self, values: np.ndarray, extra_levels: int, columns: np.ndarray) -> np.ndarray:
        if not self.chance_correction or extra_levels <= 0:
            return values
        return np.maximum(values - self.codes.chance_information(extra_levels, columns), 0)


@estimator_class
class GreedySelector(CountingSelector):
    """`scores_` holds I(x; y), and `step_scores_` the criterion."""

    n_features_to_select: float | None = None
    _: KW_ONLY
    discretizer: Coding = "auto"
    chance_correction: bool | str = "auto"
    keep: Columns | None = None

    def _criterion(self) -> type[Criterion]:
        raise NotImplementedError

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        n_columns, asked = problem.codes.n_columns, self.chance_correction
        if asked not in ("auto", True, False):
            raise ValueError(f'chance_correction must be True, False or "auto", not {asked!r}.')
        automatic = isinstance(self.discretizer_, AutoBins)
        self.chance_correction_ = automatic if asked == "auto" else bool(asked)
        size = selection_size(self.n_features_to_select, n_columns, len(problem.kept))
        criterion = self._criterion()(problem, self.chance_correction_)
        # A one-bin column is never redundant, and so would beat a useful but redundant one.
        last = problem.constant if self.discretizer is not None and problem.constant.any() else None
        order, self.step_scores_ = forward_search(criterion, n_columns, size, problem.kept, last)
        return order, criterion.relevance
