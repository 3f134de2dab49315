"""The neighbourhoods of a rough set."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted


@kernel
def label_agreement(
    points: np.ndarray, radii: np.ndarray, labels: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """The share of each row's neighbourhood that has its label.

    `points` is (dimensions, rows), and group g is the rows from `starts[g]` to `starts[g + 1]`.
    Two rows of a group are neighbours if either lies within the other's radius.
    """
    shares, squared = np.empty(len(labels)), np.empty(len(labels))
    for group in range(len(starts) - 1):
        rows = slice(starts[group], starts[group + 1])
        label, limit = labels[rows], radii[rows] ** 2
        for i in range(len(label)):
            if i % 64 == 63 and interrupted():
                return shares
            squared[: len(label)] = 0.0
            for dimension in range(len(points)):
                values = points[dimension, rows]
                centre = values[i]
                for j in range(len(label)):
                    squared[j] += (values[j] - centre) ** 2
            near = agreeing = 0
            for j in range(len(label)):
                is_near = squared[j] <= max(limit[i], limit[j])
                near += is_near
                agreeing += is_near & (label[j] == label[i])
            shares[starts[group] + i] = agreeing / near
    return shares
