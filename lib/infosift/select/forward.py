"""The greedy forward search that serves every criterion."""

from collections.abc import Callable

import numpy as np

Scorer = Callable[[list[int], np.ndarray], np.ndarray]
"""Given the positions selected so far and the candidates, each candidate's score.

It is called once a step, with one more position each time.
"""


def forward_search(
    criterion: Scorer,
    n_columns: int,
    size: int,
    kept: list[int] | None = None,
    queues: np.ndarray | None = None,
) -> tuple[list[int], np.ndarray]:
    """Add the best candidate `size` times, and return the order and the score at each step.

    `kept` go first, whatever their scores. A column waits for all those that have a lower number
    in `queues`, which the criterion may change. Ties go to the lowest position.
    """
    order: list[int] = []
    kept, steps, free = kept or [], np.empty(size), np.ones(n_columns, bool)
    for step in range(size):
        candidates = np.flatnonzero(free)
        scores = criterion(order, candidates)
        if step < len(kept):
            best = np.searchsorted(candidates, kept[step])
        elif queues is None:
            best = scores.argmax()
        else:
            waiting = queues[candidates]
            best = np.where(waiting > waiting.min(), -np.inf, scores).argmax()
        order.append(int(candidates[best]))
        steps[step], free[order[-1]] = scores[best], False
    return order, steps
