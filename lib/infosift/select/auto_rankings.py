"""The rankings among which `AutoSelector` chooses, sharing one coding of the table."""

import numpy as np

from infosift.columns import Table
from infosift.information.coding import auto_codes, target_variable
from infosift.select import criteria
from infosift.select.base import best_first
from infosift.select.counting import Problem
from infosift.select.forward import forward_search

SHORTLIST = 1000
GREEDY_STEPS = 100  # redundancy matters most among the first columns, and each step costs a pass
CRITERIA = {"MRMR": criteria.Difference, "JMI": criteria.Joint, "CMIM": criteria.LeastConditional}
METHODS = ("InformationGain", *CRITERIA)


class Rankings:
    """Ranks a table's columns. Searches cover the kept ones and the most relevant others."""

    def __init__(self, table: Table, kept: list[int], max_features: int) -> None:
        problem = _problem(table, kept)
        self.relevance = problem.relevance()
        levels = problem.target.levels_in_use
        chance = problem.codes.chance_information(levels - 1, problem.codes.all_columns)
        self._constant = problem.codes.levels_in_use == 1
        self._by_relevance = best_first(
            np.where(self._constant, -np.inf, self.relevance - chance), kept
        )
        self._shortlist = np.sort(self._by_relevance[: max(SHORTLIST, max_features)])
        if len(self._shortlist) < table.n_columns:
            places = np.searchsorted(self._shortlist, kept).tolist()
            problem = _problem(table.take(self._shortlist), places)
        self._problem, self._max_features = problem, max_features

    def rank(self, method: str) -> np.ndarray:
        """Every column of the table: the method's choices, and then the rest by relevance."""
        kept, n_columns = self._problem.kept, len(self._shortlist)
        if method == "InformationGain":
            return self._by_relevance
        criterion = CRITERIA[method](self._problem, above_chance=True)
        steps = min(len(kept) + GREEDY_STEPS, self._max_features, n_columns)
        last = self._constant[self._shortlist]
        head = self._shortlist[forward_search(criterion, n_columns, steps, kept, last)[0]]
        return np.concatenate([head, self._by_relevance[~np.isin(self._by_relevance, head)]])


def _problem(table: Table, kept: list[int]) -> Problem:
    codes = auto_codes(table)
    return Problem(table, codes, codes.reference(target_variable(table)), kept)
