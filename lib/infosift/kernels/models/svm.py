"""One-against-one linear SVMs: a plane for each pair of classes, and their vote."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted
from infosift.kernels.models.svm_interior import solve_by_interior_point
from infosift.kernels.models.svm_smo import solve_by_smo

MAX_GRAM_ROWS = 8000  # A Gram matrix of 512 MB.
# Discrete columns put rows exactly on a plane, where solver noise must not decide the vote.
ON_THE_PLANE = 1e-5


@kernel
def fit_planes(
    rows: np.ndarray, labels: np.ndarray, n_classes: int, cost: float, min_max: bool
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Return weights (pairs, columns), intercepts, and whether every pair converged.

    Pairs run (0, 1), (0, 2), ..., and a plane is positive on the side of its later class.
    Every label below `n_classes` must occur. Planes are in the units of `rows`, scaled or not.
    """
    n_columns = rows.shape[1]
    scales = _reciprocal_ranges(rows) if min_max else np.ones(n_columns)
    n_pairs = n_classes * (n_classes - 1) // 2
    weights, intercepts = np.empty((n_pairs, n_columns)), np.empty(n_pairs)
    by_class, starts = _rows_by_class(labels, n_classes)
    pair, all_converged = 0, True
    for first in range(n_classes):
        for second in range(first + 1, n_classes):
            chosen = _merged(
                by_class[starts[first] : starts[first + 1]],
                by_class[starts[second] : starts[second + 1]],
            )
            members, signs, centre = _centred_pair(rows, labels, chosen, second, scales)
            plane, converged = _solve(members, signs, cost)
            if interrupted():
                return weights, intercepts, False
            all_converged &= converged
            intercepts[pair] = _best_intercept(np.dot(members, plane), signs)
            for column in range(n_columns):
                weights[pair, column] = plane[column] * scales[column]
                intercepts[pair] -= weights[pair, column] * centre[column]
            pair += 1
    return weights, intercepts, all_converged


@kernel
def plane_values(rows: np.ndarray, weights: np.ndarray, intercepts: np.ndarray) -> np.ndarray:
    """A kernel, so that it shares the fit's BLAS: NumPy's own would fight it for the cores."""
    values = np.dot(rows, weights.T)
    for row in range(len(values)):
        for pair in range(len(intercepts)):
            values[row, pair] += intercepts[pair]
    return values


@kernel
def count_votes(decisions: np.ndarray, n_classes: int) -> np.ndarray:
    """Turn (rows, pairs) decisions into (rows, classes) votes; a tie is the earlier class's."""
    votes = np.zeros((len(decisions), n_classes))
    for row in range(len(decisions)):
        pair = 0
        for first in range(n_classes):
            later, against, lost = votes[row, first + 1 :], decisions[row, pair:], 0
            for i in range(len(later)):
                later[i] += against[i] > ON_THE_PLANE
                lost += against[i] > ON_THE_PLANE
            votes[row, first] += len(later) - lost
            pair += len(later)
    return votes


@kernel
def _reciprocal_ranges(rows: np.ndarray) -> np.ndarray:
    low, high = rows[0].copy(), rows[0].copy()
    for row in range(len(rows)):
        for column in range(len(low)):
            low[column] = min(low[column], rows[row, column])
            high[column] = max(high[column], rows[row, column])
    scales = np.zeros(len(low))
    for column in range(len(low)):
        if high[column] > low[column]:
            scales[column] = 1 / (high[column] - low[column])
    return scales


@kernel
def _rows_by_class(labels: np.ndarray, n_classes: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions grouped by class, ascending within each, and where each class starts."""
    by_class, starts = np.empty(len(labels), np.int64), np.zeros(n_classes + 1, np.int64)
    for label in labels:
        starts[label] += 1
    for label in range(n_classes):
        starts[label + 1] += starts[label]
    for row in range(len(labels) - 1, -1, -1):
        starts[labels[row]] -= 1
        by_class[starts[labels[row]]] = row
    return by_class, starts


@kernel
def _merged(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    merged, i, j = np.empty(len(left) + len(right), np.int64), 0, 0
    while i + j < len(merged):
        if j == len(right) or (i < len(left) and left[i] < right[j]):
            merged[i + j], i = left[i], i + 1
        else:
            merged[i + j], j = right[j], j + 1
    return merged


@kernel
def _centred_pair(
    rows: np.ndarray, labels: np.ndarray, chosen: np.ndarray, second: int, scales: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gather two classes. Centring leaves the problem as it is and spares the solvers offsets."""
    size, centre = len(chosen), np.zeros(len(scales))
    for row in chosen:
        for column in range(len(scales)):
            centre[column] += rows[row, column]
    for column in range(len(scales)):
        centre[column] /= size
    members, signs = np.empty((size, len(scales))), np.empty(size)
    for member in range(size):
        source = rows[chosen[member]]
        signs[member] = 1.0 if labels[chosen[member]] == second else -1.0
        for column in range(len(scales)):
            members[member, column] = (source[column] - centre[column]) * scales[column]
    return members, signs, centre


@kernel
def _solve(rows: np.ndarray, signs: np.ndarray, cost: float) -> tuple[np.ndarray, bool]:
    """Give SMO about as long as the interior-point solver would take, then turn to that."""
    n_rows, n_columns = rows.shape
    rank = min(n_rows, n_columns)
    max_steps = 300 + 15 * rank + rank * rank
    if n_rows <= min(max_steps, max(MAX_GRAM_ROWS, n_columns)):
        weights, converged = solve_by_smo(rows, signs, cost, max_steps)
        if converged:
            return weights, True
    if n_columns <= n_rows:
        return solve_by_interior_point(rows, signs, cost)
    # The weights lie in the span of the rows, so wide data are solved in a basis of it.
    basis = np.ascontiguousarray(np.linalg.qr(rows.T)[0])
    weights, converged = solve_by_interior_point(np.dot(rows, basis), signs, cost)
    return np.dot(basis, weights), converged


@kernel
def _best_intercept(scores: np.ndarray, signs: np.ndarray) -> float:
    """The middle of the interval of intercepts with the least hinge loss, as in LIBSVM.

    The loss starts with slope -n_positive, and each row's kink adds one to the slope.
    """
    kinks, n_positive = np.empty(len(signs)), 0
    for row in range(len(signs)):
        kinks[row] = signs[row] - scores[row]
        n_positive += signs[row] > 0
    kinks.sort()
    return (kinks[n_positive - 1] + kinks[n_positive]) / 2
