"""The criteria of the forward search that count codes."""

import numpy as np

from infosift.information.codes import Reference
from infosift.select.counting import Problem


class Relevance:
    """I(x; y), which is also every other criterion's first step.

    With `above_chance`, each term that involves a selected column counts only what exceeds its
    expected value for independent columns. Plain counts would favour noise with few levels in
    redundancy, and noise with many in conditional information.
    """

    def __init__(self, problem: Problem, above_chance: bool) -> None:
        self.problem, self.codes, self.above_chance = problem, problem.codes, above_chance
        self.relevance = problem.relevance()
        self.running = np.zeros(len(self.relevance))

    def __call__(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        return self.later(selected, candidates) if selected else self.relevance[candidates]

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        """The scores once something is selected."""
        return self.relevance[candidates]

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
        if not self.above_chance or extra_levels <= 0:
            return values
        return np.maximum(values - self.codes.chance_information(extra_levels, columns), 0)


class Difference(Relevance):
    """I(x; y) minus the mean of I(x; s)."""

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        newest = self.codes.column_reference(selected[-1])
        shared = self.codes.mutual_information(newest, candidates)
        self.running[candidates] += self.discount(shared, newest.levels_in_use - 1, candidates)
        return self.combine(self.relevance[candidates], self.running[candidates] / len(selected))

    def combine(self, relevance: np.ndarray, redundancy: np.ndarray) -> np.ndarray:
        return relevance - redundancy


class Quotient(Difference):
    """I(x; y) over the mean of I(x; s), with a floor under the divisor."""

    def combine(self, relevance: np.ndarray, redundancy: np.ndarray) -> np.ndarray:
        # Redundancy above chance is often exactly 0, which must not put noise first.
        return relevance / (
            redundancy + 0.01 if self.above_chance else np.maximum(redundancy, 1e-12)
        )


class Joint(Relevance):
    """The sum of I(x, s; y)."""

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        added = self.conditional(*self.references(selected[-1]), candidates)
        self.running[candidates] += self.relevance[selected[-1]] + added
        return self.running[candidates]


class LeastConditional(Relevance):
    """The least of I(x; y) and every I(x; y | s).

    A score can only fall, so an old one is an upper bound (Fleuret, 2004). Only candidates whose
    bound reaches `floor` are brought up to date, and the floor drops when none of them stays on it.
    """

    FIRST_BATCH = 32

    def __init__(self, problem: Problem, above_chance: bool) -> None:
        super().__init__(problem, above_chance)
        self.bounds = self.relevance.copy()
        self.seen = np.zeros(len(self.bounds), np.int64)
        self.given: list[tuple[Reference, Reference]] = []
        self.floor, self.batch = np.inf, self.FIRST_BATCH

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        both, given = self.references(selected[-1])
        self.given.append((both.narrowed(), given.narrowed()))
        if len(selected) < len(self.problem.kept):  # the next column is forced, and needs its score
            self.refresh(np.array([self.problem.kept[len(selected)]]), 0.0)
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
        for step in range(self.seen[columns].min(initial=len(self.given)), len(self.given)):
            due = columns[(self.seen[columns] == step) & (self.bounds[columns] >= floor)]
            if len(due):
                values = self.conditional(*self.given[step], due)
                self.bounds[due] = np.minimum(self.bounds[due], values)
                self.seen[due] = step + 1
