"""What the selectors that add one column at a time by counting share: each supplies a criterion."""

from dataclasses import KW_ONLY
from typing import NamedTuple

import numpy as np

from infosift.columns import Columns, estimator_class
from infosift.information.counting import Reference
from infosift.select.base import selection_size
from infosift.select.counting_selector import Coding, CountingSelector, Problem
from infosift.select.forward import forward_search

FIRST, SECOND, CONSTANT = range(3)  # the queues of `forward_search`


class Given(NamedTuple):
    """A selected column joined with the target, and alone; and the chance level between them."""

    both: Reference
    alone: Reference
    chance: np.ndarray | None


class Criterion:
    """A step's score for each candidate x: I(x; y) at first, and then a subclass's `later`.

    Without `chance_correction`, counts favour noise with many levels in relevance and conditional
    information, and noise with few in redundancy.
    """

    def __init__(self, problem: Problem, chance_correction: bool) -> None:
        self.problem, self.codes = problem, problem.codes
        self.chance = problem.chance if chance_correction else None
        self.information = problem.relevance()
        self.relevance = self.information - (problem.chance_relevance if chance_correction else 0)
        self.running = np.zeros(len(self.relevance))
        # A one-bin column is never redundant, and so would beat a useful but redundant one.
        self.queues = np.where(problem.constant, CONSTANT, FIRST)

    def __call__(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        return self.later(selected, candidates) if selected else self.relevance[candidates]

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        """The scores once something is selected."""
        raise NotImplementedError

    def given(self, column: int) -> Given:
        """A selected column, prepared for `conditional`."""
        alone = self.codes.column_reference(column)
        both = self.codes.reference(alone.variable.join(self.problem.target.variable))
        if self.chance is None:
            return Given(both, alone, None)
        return Given(both, alone, self.chance.against(both) - self.chance.against(alone))

    def conditional(self, given: Given, columns: np.ndarray) -> np.ndarray:
        """I(x; y | given)."""
        values = self.codes.conditional_information(given.both, given.alone, columns)
        if self.chance is None or given.chance is None:
            return values
        return values - self.chance.information(given.chance, columns)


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
        n_columns, corrects = problem.codes.n_columns, self._corrects(self.chance_correction)
        size = selection_size(self.n_features_to_select, n_columns, len(problem.kept))
        criterion = self._criterion()(problem, corrects)
        queues = criterion.queues if corrects or self.discretizer is not None else None
        order, self.step_scores_ = forward_search(criterion, n_columns, size, problem.kept, queues)
        return order, criterion.information
