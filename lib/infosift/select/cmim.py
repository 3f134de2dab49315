"""Conditional mutual information maximisation."""

import numpy as np

from infosift.columns import documented
from infosift.select.counting_selector import Problem
from infosift.select.greedy import Criterion, Given, GreedySelector


class LeastConditional(Criterion):
    """The least of I(x; y) and every I(x; y | s).

    A score can only fall, so an old one is an upper bound (Fleuret, 2004). Only candidates whose
    bound reaches `floor` are brought up to date, and the floor drops when none of them stays on it.
    """

    FIRST_BATCH = 32

    def __init__(self, problem: Problem, chance_correction: bool) -> None:
        super().__init__(problem, chance_correction)
        self.bounds = self.relevance.copy()
        self.seen = np.zeros(len(self.bounds), np.int64)
        self.conditions: list[Given] = []
        self.floor, self.batch = np.inf, self.FIRST_BATCH

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        both, alone, chance = self.given(selected[-1])
        self.conditions.append(Given(both.narrowed(), alone.narrowed(), chance))
        if len(selected) < len(self.problem.kept):  # the next column is forced, and needs its score
            self.refresh(np.array([self.problem.kept[len(selected)]]), -np.inf)
            return self.bounds[candidates]
        while True:
            self.refresh(candidates[self.bounds[candidates] >= self.floor], self.floor)
            bounds = self.bounds[candidates]
            if bounds.max() >= self.floor:
                return bounds
            rank = max(0, len(bounds) - self.batch)
            self.floor, self.batch = np.partition(bounds, rank)[rank], self.batch * 3 // 2

    def refresh(self, columns: np.ndarray, floor: float) -> None:
        """Condition each column on more of the selection until it is current or below `floor`."""
        for step in range(
            self.seen[columns].min(initial=len(self.conditions)), len(self.conditions)
        ):
            due = columns[(self.seen[columns] == step) & (self.bounds[columns] >= floor)]
            if len(due):
                values = self.conditional(self.conditions[step], due)
                self.bounds[due] = np.minimum(self.bounds[due], values)
                self.seen[due] = step + 1


@documented
class CMIM(GreedySelector):
    """Conditional mutual information maximisation (Fleuret, 2004).

    Each step adds the column x whose least I(x; y | s) over the selected columns s is largest. As
    in praznik, the minimum includes I(x; y).

    Parameters
    ----------
    Shared: n_features_to_select, discretizer, chance_correction, keep

    Examples
    --------
    >>> from infosift import CMIM, load_dataset
    >>> CMIM(3).fit(*load_dataset("wine")).order_
    array([ 6,  0, 12])
    """

    def _criterion(self) -> type[Criterion]:
        return LeastConditional
