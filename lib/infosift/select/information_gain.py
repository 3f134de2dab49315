"""Ranking by mutual information with the target."""

from dataclasses import KW_ONLY

import numpy as np

from infosift.columns import Columns, estimator_class
from infosift.select.base import best_first, selection_size
from infosift.select.counting_selector import Coding, CountingSelector, Problem


@estimator_class
class InformationGain(CountingSelector):
    """Select the columns with the most mutual information I(x; y), which `scores_` holds in bits.

    With the chance correction they are ranked by what exceeds chance, which is in `step_scores_`.

    Parameters
    ----------
    Shared: n_features_to_select, discretizer, chance_correction, keep

    Examples
    --------
    >>> from infosift import InformationGain, load_dataset
    >>> InformationGain(3).fit(*load_dataset("wine")).order_
    array([ 6, 12, 11])
    """

    n_features_to_select: float | None = None
    _: KW_ONLY
    discretizer: Coding = "auto"
    chance_correction: bool | str = "auto"
    keep: Columns | None = None

    def _choose(self, problem: Problem) -> tuple[np.ndarray, np.ndarray]:
        gains = problem.relevance()
        size = selection_size(self.n_features_to_select, len(gains), len(problem.kept))
        merits = gains - (problem.chance_relevance if self._corrects(self.chance_correction) else 0)
        last = problem.constant & (self.discretizer is not None)
        order = best_first(np.where(last, -np.inf, merits), problem.kept, size)
        self.step_scores_ = merits[order]
        return order, gains
