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
    last_resort: np.ndarray | None = None,
) -> tuple[list[int], np.ndarray]:
    """Add the best candidate `size` times, and return the order and the score at each step.

    `kept` go first, whatever their scores. Columns in the mask `last_resort` go after all others.
    Ties go to the lowest position.
    """
    order: list[int] = []
    kept, steps, free = kept or [], np.empty(size), np.ones(n_columns, bool)
    for step in range(size):
        candidates = np.flatnonzero(free)
        scores = criterion(order, candidates)
        if step < len(kept):
            best = np.searchsorted(candidates, kept[step])
        elif last_resort is None or last_resort[candidates].all():
            best = scores.argmax()
        else:
            best = np.where(last_resort[candidates], -np.inf, scores).argmax()
        order.append(int(candidates[best]))
        steps[step], free[order[-1]] = scores[best], False
    return order, steps
