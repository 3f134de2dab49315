"""Minimum redundancy, maximum relevance."""

from dataclasses import field

import numpy as np

from infosift.columns import choose, estimator_class
from infosift.select.counting_selector import Problem
from infosift.select.greedy import FIRST, SECOND, Criterion, GreedySelector

FALSE_ALARMS = 0.005  # the share of tables in which some noise column may pass for related


class Difference(Criterion):
    """I(x; y) minus the mean of I(x; s).

    Noise is never redundant. Where columns share more with each other than with the target, as
    they do if a class is rare, it would beat them all. So the chance correction also makes columns
    that may be noise wait for those that are clearly related, unless these are mere copies.
    """

    def __init__(self, problem: Problem, chance_correction: bool) -> None:
        super().__init__(problem, chance_correction)
        if self.chance:
            p_values = self.chance.p_values(self.information, problem.chance_relevance)
            self.queues[(p_values > FALSE_ALARMS / len(p_values)) & (self.queues == FIRST)] = SECOND

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        self.running[candidates] += self.redundancy(selected[-1], candidates)
        return self.combine(self.relevance[candidates], self.running[candidates] / len(selected))

    def combine(self, relevance: np.ndarray, redundancy: np.ndarray) -> np.ndarray:
        return relevance - redundancy

    def redundancy(self, column: int, columns: np.ndarray) -> np.ndarray:
        """I(x; column), which is never below 0."""
        other = self.codes.column_reference(column)
        values = self.codes.mutual_information(other, columns)
        if self.chance is None:
            return values
        self.queues[columns[(values == self.codes.entropies[columns]) & (values > 0)]] = SECOND
        return np.maximum(values - self.chance.information(self.chance.against(other), columns), 0)


class Quotient(Difference):
    """I(x; y) over the mean of I(x; s), with a floor under the divisor."""

    def combine(self, relevance: np.ndarray, redundancy: np.ndarray) -> np.ndarray:
        # Redundancy above chance is often exactly 0, which must not put noise first.
        divisor = redundancy + 0.01 if self.chance else np.maximum(redundancy, 1e-12)
        return relevance / divisor


@estimator_class
class MRMR(GreedySelector):
    """Minimum redundancy, maximum relevance (Ding and Peng, 2005; Peng, Long and Ding, 2005).

    Each step adds the column x with the largest I(x; y) - mean I(x; s) over the selected columns
    s. `scores_` holds I(x; y), and `step_scores_` the criterion. With the chance correction,
    columns that are clearly related to y are all taken before any that may be noise.

    Parameters
    ----------
    Shared: n_features_to_select, discretizer, chance_correction, keep
    scheme : {"difference", "quotient"}, default="difference"
        "quotient" divides the two terms. With the chance correction, 0.01 is added to the divisor.

    Examples
    --------
    >>> from infosift import MRMR, load_dataset
    >>> MRMR(3).fit(*load_dataset("wine")).order_
    array([ 6,  0, 10])
    """

    scheme: str = field(default="difference", kw_only=True)

    def _criterion(self) -> type[Criterion]:
        return choose("scheme", self.scheme, {"difference": Difference, "quotient": Quotient})
