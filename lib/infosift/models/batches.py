"""Prediction a batch of rows at a time, which bounds memory and lets Ctrl-C in."""

from collections.abc import Callable

import numpy as np

BATCH_CELLS = 2**21


def in_batches(predict: Callable[[slice], np.ndarray], n_rows: int, cells_each: int) -> np.ndarray:
    """`predict` of all the rows, where each needs `cells_each` numbers of working memory."""
    size = max(1, BATCH_CELLS // max(cells_each, 1))
    first = predict(slice(0, size))
    if n_rows <= size:
        return first
    results = np.empty((n_rows, *first.shape[1:]), first.dtype)
    results[:size] = first
    for start in range(size, n_rows, size):
        results[start : start + size] = predict(slice(start, start + size))
    return results
