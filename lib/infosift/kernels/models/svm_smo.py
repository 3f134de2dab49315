"""Sequential minimal optimisation of the SVM dual: quick on well-scaled or wide data."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted
from infosift.kernels.models.products import row_products

TOLERANCE = 1e-7  # The largest violation of the optimality conditions, in units of the margin.
FLAT_CURVATURE = 1e-12  # Stands in for the zero distance between two equal rows.


@kernel
def solve_by_smo(
    rows: np.ndarray, signs: np.ndarray, cost: float, max_steps: int
) -> tuple[np.ndarray, bool]:
    """Return the weights, and whether they are optimal after at most `max_steps` steps.

    Each step moves the pair of multipliers chosen by the second-order rule of Fan, Chen and
    Lin (2005). Multipliers carry their row's sign, so they sum to zero.
    """
    n_rows, n_columns = rows.shape
    # Tall data need only the Gram rows of their few support vectors.
    whole_gram = n_rows <= 4 * n_columns
    gram = row_products(rows, rows) if whole_gram else np.empty((n_rows, n_rows))
    known = np.full(n_rows, whole_gram)
    norms, lower, upper = np.zeros(n_rows), np.empty(n_rows), np.empty(n_rows)
    for row in range(n_rows):
        lower[row], upper[row] = min(0.0, cost * signs[row]), max(0.0, cost * signs[row])
        for column in range(n_columns):
            norms[row] += rows[row, column] ** 2
    multipliers, gradient = np.zeros(n_rows), signs.copy()

    for iteration in range(max_steps):
        if iteration % 16 == 15 and interrupted():
            return np.zeros(n_columns), True
        rising, highest = 0, -np.inf
        for row in range(n_rows):
            slope = gradient[row] if multipliers[row] < upper[row] else -np.inf
            if slope > highest:
                rising, highest = row, slope
        pull = _gram_row(rows, gram, known, rising)

        falling, best_gain, step, violation = 0, 0.0, 0.0, 0.0
        for row in range(n_rows):
            slope = highest - gradient[row] if multipliers[row] > lower[row] else 0.0
            if slope > 0:
                violation = max(violation, slope)
                curvature = max(norms[rising] + norms[row] - 2 * pull[row], FLAT_CURVATURE)
                if slope * slope > best_gain * curvature:
                    step = slope / curvature
                    falling, best_gain = row, slope * step
        if violation < TOLERANCE:
            return np.dot(multipliers, rows), True

        headroom = upper[rising] - multipliers[rising]
        legroom = multipliers[falling] - lower[falling]
        step = min(step, headroom, legroom)
        multipliers[rising] = upper[rising] if step == headroom else multipliers[rising] + step
        multipliers[falling] = lower[falling] if step == legroom else multipliers[falling] - step
        push = _gram_row(rows, gram, known, falling)
        for row in range(n_rows):
            gradient[row] -= step * (pull[row] - push[row])
    return np.dot(multipliers, rows), False


@kernel
def _gram_row(rows: np.ndarray, gram: np.ndarray, known: np.ndarray, row: int) -> np.ndarray:
    if not known[row]:
        np.dot(rows, rows[row], gram[row])
        known[row] = True
    return gram[row]
