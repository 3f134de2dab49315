"""The fast correlation-based filter."""

from numbers import Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar

from infosift.select.base import best_first
from infosift.select.counting import CountingSelector, Problem


class FCBF(CountingSelector):
    """Fast correlation-based filter (Yu and Liu, 2004), which finds its own size.

    Columns whose symmetrical uncertainty with the target, SU(x, y), exceeds `threshold` are taken
    best first. Each selected column s removes every later x with SU(x, s) >= SU(x, y). `scores_`
    holds SU(x, y). See `CountingSelector` for `discretizer` and `keep`.
    """

    def __init__(
        self, threshold: float = 0.0, *, discretizer: Any = "auto", keep: Any = None
    ) -> None:
        self.threshold = threshold
        self.discretizer = discretizer
        self.keep = keep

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
