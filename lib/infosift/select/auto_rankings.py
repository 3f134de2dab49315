"""The rankings among which `AutoSelector` chooses, sharing one coding of the table."""

from functools import cached_property

import numpy as np

from infosift.columns import Table
from infosift.information.coding import auto_codes, target_variable
from infosift.select import criteria
from infosift.select.additive_ridge import AdditiveRidge, target_matrix
from infosift.select.base import best_first
from infosift.select.counting import Problem
from infosift.select.forward import forward_search
from infosift.select.sampling import sample_rows, take_rows

SHORTLIST = 1000
GREEDY_STEPS = 100  # redundancy matters most among the first columns, and each step costs a pass
CRITERIA = {"MRMR": criteria.Difference, "JMI": criteria.Joint, "CMIM": criteria.LeastConditional}
METHODS = ("InformationGain", *CRITERIA, "Elimination")


class Rankings:
    """Rankings of the `shortlist`: the kept columns and the most relevant others."""

    def __init__(
        self, table: Table, kept: list[int], max_features: int, max_samples: int | None
    ) -> None:
        problem = _problem(table, kept)
        self.relevance = problem.relevance()
        levels = problem.target.levels_in_use
        chance = problem.codes.chance_information(levels - 1, problem.codes.all_columns)
        self._constant = problem.codes.levels_in_use == 1
        self._by_relevance = best_first(
            np.where(self._constant, -np.inf, self.relevance - chance), kept
        )
        self.shortlist = np.sort(self._by_relevance[: max(SHORTLIST, max_features)])
        if len(self.shortlist) < table.n_columns:
            problem = _problem(table.take(self.shortlist), self.places(kept).tolist())
        self._problem, self._max_features, self._max_samples = problem, max_features, max_samples

    def places(self, columns: np.ndarray | list[int]) -> np.ndarray:
        """Where columns of the table are in the shortlist."""
        return np.searchsorted(self.shortlist, columns)

    @cached_property
    def model(self) -> AdditiveRidge:
        """The default model, on the shortlist."""
        table = self._problem.table
        rows = sample_rows(np.arange(table.n_rows), self._max_samples, table.n_columns)
        values = take_rows(table, rows).dense()
        return AdditiveRidge(values, table.categorical, target_matrix(table, rows))

    def rank(self, method: str) -> np.ndarray:
        """Every column of the table: the method's choices, and then the rest by relevance."""
        kept, n_columns = self._problem.kept, len(self.shortlist)
        if method == "InformationGain":
            return self._by_relevance
        if method == "Elimination":
            head = self.shortlist[self.model.eliminate(np.array(kept, int))]
        else:
            criterion = CRITERIA[method](self._problem, above_chance=True)
            steps = min(len(kept) + GREEDY_STEPS, self._max_features, n_columns)
            last = self._constant[self.shortlist]
            head = self.shortlist[forward_search(criterion, n_columns, steps, kept, last)[0]]
        return np.concatenate([head, self._by_relevance[~np.isin(self._by_relevance, head)]])


def _problem(table: Table, kept: list[int]) -> Problem:
    codes = auto_codes(table)
    return Problem(table, codes, codes.reference(target_variable(table)), kept)
