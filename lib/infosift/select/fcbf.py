"""The fast correlation-based filter."""

from dataclasses import KW_ONLY
from numbers import Real

import numpy as np
from sklearn.utils import check_scalar

from infosift.columns import Columns, estimator_class
from infosift.select.base import best_first
from infosift.select.counting_selector import Coding, CountingSelector, Problem


@estimator_class
class FCBF(CountingSelector):
    """Fast correlation-based filter (Yu and Liu, 2004), which finds its own size.

    Columns whose symmetrical uncertainty with the target, SU(x, y), exceeds `threshold` are taken
    best first. Each selected column s removes every later x with SU(x, s) >= SU(x, y). `scores_`
    holds SU(x, y).

    Parameters
    ----------
    threshold : float, default=0.0
        From 0 to 1.
    Shared: discretizer, keep

    Examples
    --------
    >>> from infosift import FCBF, load_dataset
    >>> FCBF().fit(*load_dataset("wine")).order_
    array([ 6, 12, 11,  9,  0, 10,  1,  3,  4])
    """

    threshold: float = 0.0
    _: KW_ONLY
    discretizer: Coding = "auto"
    keep: Columns | None = None

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        check_scalar(self.threshold, "threshold", Real, min_val=0, max_val=1)
        codes, order = problem.codes, list(problem.kept)
        relevance = problem.relevance("symmetrical_uncertainty")
        waiting = best_first(relevance, order)[len(order) :]
        waiting = waiting[relevance[waiting] > self.threshold]
        step = 0
        while len(waiting):
            if step == len(order):
                order.append(waiting[0])
                waiting = waiting[1:]
            shared = codes.symmetrical_uncertainty(codes.column_reference(order[step]), waiting)
            waiting, step = waiting[shared < relevance[waiting]], step + 1
        return order, relevance

    def _why_empty(self) -> str:
        return (
            f"the largest symmetrical uncertainty with y is {self.scores_.max():.3g}, which is not "
            f"above the threshold of {self.threshold:.3g}."
        )
