"""Nearest neighbours in mixed columns, stored as (columns, rows) with NaN for missing."""

import numpy as np

from infosift.kernels.compile import kernel

_RELATIVE_TIE = 1e-9
_FARTHEST = 1e100  # in ranges; its square is still a float


@kernel
def heom_average(
    train: np.ndarray, targets: np.ndarray, ranges: np.ndarray, queries: np.ndarray, k: int
) -> np.ndarray:
    """The mean of the (outputs, rows) targets over each query's k nearest training rows.

    A categorical column has range 0. Rows tied for the last places share those places equally.
    """
    n_columns, n_rows = train.shape
    means = np.empty((queries.shape[1], len(targets)))
    distances, smallest, within = np.empty(n_rows), np.empty(k), np.empty(n_rows, np.int64)
    for q in range(queries.shape[1]):
        distances[:] = 0.0
        for column in range(n_columns):
            value, values = queries[column, q], train[column]
            if ranges[column] == 0:
                for i in range(n_rows):
                    distances[i] += 0.0 if values[i] == value else 1.0
            else:
                scale = 1 / ranges[column]
                for i in range(n_rows):
                    gap = abs(values[i] - value) * scale
                    distances[i] += min(gap, _FARTHEST) ** 2 if gap == gap else 1.0
        smallest[:] = np.inf
        for distance in distances:
            if distance < smallest[k - 1]:
                for rank in range(k):
                    smallest[rank], distance = (
                        min(smallest[rank], distance),
                        max(smallest[rank], distance),
                    )
        inner, outer = smallest[k - 1] * (1 - _RELATIVE_TIE), smallest[k - 1] * (1 + _RELATIVE_TIE)
        n_inside = n_within = 0
        for i in range(n_rows):
            if distances[i] <= outer:
                within[n_within] = i
                n_within += 1
                n_inside += distances[i] < inner
        share = (k - n_inside) / (n_within - n_inside)
        for output in range(len(targets)):
            inside = tied = 0.0
            for i in within[:n_within]:
                if distances[i] < inner:
                    inside += targets[output, i]
                else:
                    tied += targets[output, i]
            means[q, output] = (inside + share * tied) / k
    return means
