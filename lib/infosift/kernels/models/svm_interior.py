"""An interior-point solver for the linear SVM: a few dozen steps, whatever the columns' units."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted
from infosift.kernels.models.products import row_products

MAX_STEPS = 200
RELATIVE_GAP = 1e-12
STEP_TO_BOUNDARY = 0.995
# The four positive variables of a row. Each is complementary to the one two places on.
SURPLUS, HINGE, SURPLUS_PRICE, HINGE_PRICE = range(4)


@kernel
def solve_by_interior_point(
    rows: np.ndarray, signs: np.ndarray, cost: float
) -> tuple[np.ndarray, bool]:
    """Return the weights, and whether they are optimal, by Mehrotra's predictor and corrector.

    The constraints are `sign * (w . x + b) + hinge - surplus = 1`. Eliminating each row's own
    variables leaves a system in `w` and `b` alone (Ferris and Munson, 2002), so a step takes
    time linear in the number of rows.
    """
    n_rows, n_columns = rows.shape
    design = np.empty((n_columns + 1, n_rows))
    state = np.empty((4, n_rows))
    for row in range(n_rows):
        for column in range(n_columns):
            design[column, row] = signs[row] * rows[row, column]
        design[n_columns, row] = signs[row]
        state[SURPLUS, row], state[HINGE, row] = 1.0, 2.0
        state[SURPLUS_PRICE, row] = state[HINGE_PRICE, row] = cost / 2
    plane = np.zeros(n_columns + 1)
    stiffness, weighted = np.empty(n_rows), np.empty_like(design)
    change, aims = np.empty((4, n_rows)), np.empty((2, n_rows))
    infeasibility = 1.0

    for _ in range(MAX_STEPS):
        if interrupted():
            break
        gap, objective = 0.0, 0.0
        for row in range(n_rows):
            for side in range(2):
                gap += state[side, row] * state[side + 2, row]
                aims[side, row] = 0.0
            objective += cost * state[HINGE, row]
            stiffness[row] = 1 / (
                state[SURPLUS, row] / state[SURPLUS_PRICE, row]
                + state[HINGE, row] / state[HINGE_PRICE, row]
            )
        for column in range(n_columns):
            objective += plane[column] ** 2 / 2
        if gap < RELATIVE_GAP * objective and infeasibility < RELATIVE_GAP:
            return plane[:n_columns].copy(), True

        for column in range(n_columns + 1):
            for row in range(n_rows):
                weighted[column, row] = design[column, row] * stiffness[row]
        factor = row_products(weighted, design)
        for column in range(n_columns):
            factor[column, column] += 1
        _cholesky_in_place(factor)

        _, reach = _newton_step(design, factor, stiffness, plane, state, aims, change)
        _aim_at_central_path(state, change, min(reach, 1.0), gap, aims)
        move, reach = _newton_step(design, factor, stiffness, plane, state, aims, change)
        length = min(STEP_TO_BOUNDARY * reach, 1.0)
        infeasibility *= 1 - length
        for column in range(n_columns + 1):
            plane[column] += length * move[column]
        for variable in range(4):
            for row in range(n_rows):
                state[variable, row] += length * change[variable, row]
    return plane[:n_columns].copy(), False


@kernel
def _newton_step(
    design: np.ndarray,
    factor: np.ndarray,
    stiffness: np.ndarray,
    plane: np.ndarray,
    state: np.ndarray,
    aims: np.ndarray,
    change: np.ndarray,
) -> tuple[np.ndarray, float]:
    """Fill `change`, which takes each complementary product towards its aim.

    Returns the plane's move, and the step length at which the first variable would reach zero.
    """
    prices = np.dot(plane, design)
    for row in range(len(prices)):
        shortfall = (
            1
            - prices[row]
            + aims[SURPLUS, row] / state[SURPLUS_PRICE, row]
            - aims[HINGE, row] / state[HINGE_PRICE, row]
        )
        change[SURPLUS_PRICE, row] = stiffness[row] * shortfall
        prices[row] = state[SURPLUS_PRICE, row] + change[SURPLUS_PRICE, row]
    move = np.dot(design, prices)
    for column in range(len(plane) - 1):
        move[column] -= plane[column]
    _solve_in_place(factor, move)

    margin_change = np.dot(move, design)
    for row in range(len(prices)):
        change[SURPLUS_PRICE, row] -= stiffness[row] * margin_change[row]
        change[HINGE_PRICE, row] = -change[SURPLUS_PRICE, row]
    for side in range(2):
        for row in range(len(prices)):
            value, price = state[side, row], state[side + 2, row]
            change[side, row] = (aims[side, row] - value * change[side + 2, row]) / price - value
    steepest = 0.0
    for variable in range(4):
        for row in range(len(prices)):
            if -change[variable, row] > steepest * state[variable, row]:
                steepest = -change[variable, row] / state[variable, row]
    return move, 1 / steepest


@kernel
def _aim_at_central_path(
    state: np.ndarray, change: np.ndarray, length: float, gap: float, aims: np.ndarray
) -> None:
    """Aim lower the more of the gap the predictor closed, and cancel its second-order error."""
    predicted = 0.0
    for side in range(2):
        for row in range(state.shape[1]):
            predicted += (state[side, row] + length * change[side, row]) * (
                state[side + 2, row] + length * change[side + 2, row]
            )
    centre = (predicted / gap) ** 3 * gap / aims.size
    for side in range(2):
        for row in range(state.shape[1]):
            aims[side, row] = centre - length * change[side, row] * change[side + 2, row]


@kernel
def _cholesky_in_place(matrix: np.ndarray) -> None:
    """Leave the Cholesky factor in the upper triangle.

    Near the optimum rounding can wipe out a pivot, where LAPACK would give up. An infinite
    pivot freezes that one unknown for a step instead (Wright, 1999).
    """
    size = len(matrix)
    noise = np.empty(size)
    for pivot in range(size):
        noise[pivot] = 1e-15 * matrix[pivot, pivot]
    for pivot in range(size):
        if pivot % 16 == 15 and interrupted():
            return
        top = matrix[pivot, pivot:]
        root = np.sqrt(top[0]) if top[0] > noise[pivot] else np.inf
        top[0] = root
        for offset in range(1, len(top)):
            top[offset] /= root
        for offset in range(1, len(top)):
            below, above = matrix[pivot + offset, pivot + offset :], top[offset:]
            multiple = above[0]
            for column in range(len(below)):
                below[column] -= multiple * above[column]


@kernel
def _solve_in_place(factor: np.ndarray, vector: np.ndarray) -> None:
    size = len(vector)
    for pivot in range(size):
        vector[pivot] /= factor[pivot, pivot]
        for later in range(pivot + 1, size):
            vector[later] -= factor[pivot, later] * vector[pivot]
    for pivot in range(size - 1, -1, -1):
        for later in range(pivot + 1, size):
            vector[pivot] -= factor[pivot, later] * vector[later]
        vector[pivot] /= factor[pivot, pivot]
