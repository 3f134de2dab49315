"""Minimum redundancy, maximum relevance."""

from dataclasses import field

import numpy as np

from infosift.columns import choose, estimator_class
from infosift.select.greedy import Criterion, GreedySelector


class Difference(Criterion):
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
        divisor = redundancy + 0.01 if self.chance_correction else np.maximum(redundancy, 1e-12)
        return relevance / divisor


@estimator_class
class MRMR(GreedySelector):
    """Minimum redundancy, maximum relevance (Ding and Peng, 2005; Peng, Long and Ding, 2005).

    Each step adds the column x with the largest I(x; y) - mean I(x; s) over the selected columns
    s. `scores_` holds I(x; y), and `step_scores_` the criterion.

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
