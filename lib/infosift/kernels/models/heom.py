"""Nearest neighbours in mixed columns, stored as (columns, rows) with NaN for missing."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted

_RELATIVE_TIE = 1e-9
_FARTHEST = 1e100  # in ranges; its square is still a float


@kernel
def heom_votes(
    train: np.ndarray,
    labels: np.ndarray,
    n_classes: int,
    ranges: np.ndarray,
    queries: np.ndarray,
    k: int,
) -> np.ndarray:
    """Each class's share of each query's k nearest training rows.

    A categorical column has range 0. Rows tied for the last places share those places equally.
    """
    n_columns, n_rows = train.shape
    votes, tied = np.zeros((queries.shape[1], n_classes)), np.empty(n_classes)
    distances, smallest, within = np.empty(n_rows), np.empty(k), np.empty(n_rows, np.int64)
    for q in range(queries.shape[1]):
        if q % 8 == 7 and interrupted():
            break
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
        tied[:] = 0.0
        for i in within[:n_within]:
            if distances[i] < inner:
                votes[q, labels[i]] += 1
            else:
                tied[labels[i]] += 1
        for label in range(n_classes):
            votes[q, label] = (votes[q, label] + share * tied[label]) / k
    return votes
