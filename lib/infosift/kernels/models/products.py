"""Matrix products in strips, because BLAS cannot be interrupted."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import checkpoint, interrupted

STRIP_MULTIPLICATIONS = 10**10  # about half a second on one core
MIN_STRIP_ROWS = 64  # a thinner strip waits for memory


@kernel
def row_products(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """`left @ right.T`, for kernels."""
    products = np.empty((len(left), len(right)))
    height = max(MIN_STRIP_ROWS, STRIP_MULTIPLICATIONS // right.size)
    for start in range(0, len(left), height):
        if start and interrupted():
            break
        np.dot(left[start : start + height], right.T, products[start : start + height])
    return products


def gram_matrix(rows: np.ndarray) -> np.ndarray:
    """`rows @ rows.T`, at half the cost of a general product."""
    height = max(MIN_STRIP_ROWS, 2 * STRIP_MULTIPLICATIONS // max(rows.size, 1))
    if len(rows) <= height:
        return rows @ rows.T
    gram = np.empty((len(rows), len(rows)))
    for start in range(0, len(rows), height):
        checkpoint()
        strip = slice(start, start + height)
        gram[strip, strip] = rows[strip] @ rows[strip].T
        gram[strip, :start] = rows[strip] @ rows[:start].T
        gram[:start, strip] = gram[strip, :start].T
    return gram
