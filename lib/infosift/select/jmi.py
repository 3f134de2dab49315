"""Joint mutual information."""

import numpy as np

from infosift.columns import documented
from infosift.select.greedy import Criterion, GreedySelector


class Joint(Criterion):
    """The sum of I(x, s; y)."""

    def later(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        added = self.conditional(self.given(selected[-1]), candidates)
        self.running[candidates] += self.relevance[selected[-1]] + added
        return self.running[candidates]


@documented
class JMI(GreedySelector):
    """Joint mutual information (Yang and Moody, 1999).

    Each step adds the column x with the largest sum of I(x, s; y) over the selected columns s, so
    it finds columns that matter only beside a selected one.

    Parameters
    ----------
    Shared: n_features_to_select, discretizer, chance_correction, keep

    Examples
    --------
    >>> from infosift import JMI, load_dataset
    >>> JMI(3).fit(*load_dataset("wine")).order_
    array([ 6,  0, 12])
    """

    def _criterion(self) -> type[Criterion]:
        return Joint
