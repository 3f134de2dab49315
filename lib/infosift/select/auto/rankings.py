"""The rankings among which `AutoSelector` chooses, sharing one coding of the table."""

import numpy as np

from infosift.columns import Table
from infosift.information.counting import auto_codes
from infosift.select.base import best_first
from infosift.select.cmim import LeastConditional
from infosift.select.counting_selector import Problem
from infosift.select.forward import forward_search
from infosift.select.jmi import Joint
from infosift.select.mrmr import Difference

SHORTLIST = 1000
GREEDY_STEPS = 100  # redundancy matters most among the first columns, and each step costs a pass
CRITERIA = {"MRMR": Difference, "JMI": Joint, "CMIM": LeastConditional}
METHODS = ("InformationGain", *CRITERIA)


class Rankings:
    """Ranks a table's columns. Searches cover the kept ones and the most relevant others."""

    def __init__(self, table: Table, kept: list[int], max_features: int) -> None:
        problem = Problem(table, auto_codes(table), kept)
        self.relevance = problem.relevance()
        merits = np.where(problem.constant, -np.inf, self.relevance - problem.chance_relevance)
        self._by_relevance = best_first(merits, kept)
        self._shortlist = np.sort(self._by_relevance[: max(SHORTLIST, max_features)])
        if len(self._shortlist) < table.n_columns:
            short = table.take(self._shortlist)
            problem = Problem(short, auto_codes(short), self._shortlist.searchsorted(kept).tolist())
        self._problem, self._max_features = problem, max_features

    def rank(self, method: str) -> np.ndarray:
        """Every column of the table: the method's choices, and then the rest by relevance."""
        kept, n_columns = self._problem.kept, len(self._shortlist)
        if method == "InformationGain":
            return self._by_relevance
        criterion = CRITERIA[method](self._problem, chance_correction=True)
        steps = min(len(kept) + GREEDY_STEPS, self._max_features, n_columns)
        order, _ = forward_search(criterion, n_columns, steps, kept, criterion.queues)
        head = self._shortlist[order]
        return np.concatenate([head, self._by_relevance[~np.isin(self._by_relevance, head)]])
