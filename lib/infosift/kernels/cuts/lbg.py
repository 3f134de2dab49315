"""The Linde-Buzo-Gray quantizer on sorted columns.

A cell is a run of a column's distinct values, so running sums give its centroid at once, and a
step of Lloyd's iteration costs one binary search a cell, however many rows there are.
"""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.cuts.points import midpoint, rank_of
from infosift.kernels.cuts.tally import Tally
from infosift.kernels.interrupts import interrupted

MAX_LLOYD_STEPS = 10_000
# Evenly spaced values tie exactly. Rounding, which depends on their units, must not decide.
TIE = 1e-9


@kernel
def lbg_cuts(tally: Tally, bits: int, limits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points and counts of each column's cuts.

    A column stops gaining bits once its root mean squared error is at most `limits[column]`
    times its range.
    """
    points, counts = np.empty(len(tally.values)), np.zeros(len(limits), np.int64)
    filled = 0
    for j in range(len(limits)):
        low, high = tally.starts[j], tally.starts[j + 1]
        if high - low < 2:
            continue
        values = tally.values[low:high]
        # From the middle value, so that neither an offset nor an outlier costs precision.
        origin, half_range = values[len(values) // 2] / 2, values[-1] / 2 - values[0] / 2
        scaled = (values / 2 - origin) / half_range
        sums = _running_sums(scaled, tally.cumulative[low : high + 1])
        edges = _quantize(scaled, sums, bits, limits[j])
        for cell in range(1, len(edges) - 1):
            start, edge, stop = edges[cell - 1], edges[cell], edges[cell + 1]
            between = _centroid(scaled, sums, start, edge) + _centroid(scaled, sums, edge, stop)
            cut = max(2 * (origin + between / 2 * half_range), values[edge - 1])
            points[filled] = cut if cut < values[edge] else midpoint(values[edge - 1], values[edge])
            filled += 1
        counts[j] = len(edges) - 2
    return points[:filled].copy(), counts


@kernel
def _running_sums(values: np.ndarray, cumulative: np.ndarray) -> np.ndarray:
    """Running counts and running totals, the totals added outwards from the middle value."""
    sums = np.zeros((2, len(values) + 1))
    for i in range(len(values) + 1):
        for label in range(cumulative.shape[1]):
            sums[0, i] += cumulative[i, label] - cumulative[0, label]
    for i in range(len(values) // 2, len(values)):
        sums[1, i + 1] = sums[1, i] + (sums[0, i + 1] - sums[0, i]) * values[i]
    for i in range(len(values) // 2 - 1, -1, -1):
        sums[1, i] = sums[1, i + 1] - (sums[0, i + 1] - sums[0, i]) * values[i]
    return sums


@kernel
def _centroid(values: np.ndarray, sums: np.ndarray, start: int, stop: int) -> float:
    mean = (sums[1, stop] - sums[1, start]) / (sums[0, stop] - sums[0, start])
    return min(max(mean, values[start]), values[stop - 1])


@kernel
def _quantize(values: np.ndarray, sums: np.ndarray, bits: int, limit: float) -> np.ndarray:
    """The cells' edges: cell c is `values[edges[c]:edges[c + 1]]`."""
    if limit == 0 and len(values) <= 1 << bits:
        return np.arange(len(values) + 1)
    edges = np.arange(2) * len(values)
    errors = _squared_errors(values, sums, edges)
    for bit in range(1, bits + 1):
        if len(values) <= 1 << bit:
            return np.arange(len(values) + 1)
        # One round doubles the cells, unless some cannot be split or fall empty.
        for _ in range(1 << bit):
            edges = _lloyd(values, sums, _split(values, sums, edges, errors, 1 << bit))
            errors = _squared_errors(values, sums, edges)
            if len(errors) == 1 << bit or interrupted():
                break
        if limit > 0 and errors.sum() <= limit**2 * sums[0, -1] * (1 + TIE):
            break
    return edges


@kernel
def _squared_errors(values: np.ndarray, sums: np.ndarray, edges: np.ndarray) -> np.ndarray:
    errors = np.zeros(len(edges) - 1)
    for cell in range(len(errors)):
        centroid = _centroid(values, sums, edges[cell], edges[cell + 1])
        for i in range(edges[cell], edges[cell + 1]):
            errors[cell] += (sums[0, i + 1] - sums[0, i]) * (values[i] - centroid) ** 2
    return errors


@kernel
def _split(
    values: np.ndarray, sums: np.ndarray, edges: np.ndarray, errors: np.ndarray, n_cells: int
) -> np.ndarray:
    """Split at their centroids the cells with the most error, to make at most `n_cells`."""
    spare = n_cells - len(errors)
    waiting = np.ones(len(errors), np.bool_)
    if spare < len(errors):
        for _ in range(len(errors) - spare):
            least = -1
            for cell in range(len(errors) - 1, -1, -1):
                if waiting[cell] and (least < 0 or errors[cell] < errors[least] * (1 - TIE)):
                    least = cell
            waiting[least] = False
    finer, size = np.zeros(2 * len(edges), np.int64), 1
    for cell in range(len(errors)):
        start, stop = edges[cell], edges[cell + 1]
        if waiting[cell] and stop - start > 1:
            point = _centroid(values, sums, start, stop) + TIE * (values[stop - 1] - values[start])
            finer[size] = min(rank_of(values[start:stop], point, True) + start, stop - 1)
            size += 1
        finer[size] = stop
        size += 1
    return finer[:size]


@kernel
def _lloyd(values: np.ndarray, sums: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Move each value to its nearest centroid until none moves. Empty cells are dropped."""
    centroids, n_cells = np.empty(len(edges) - 1), len(edges) - 1
    for step in range(MAX_LLOYD_STEPS):
        for cell in range(n_cells):
            centroids[cell] = _centroid(values, sums, edges[cell], edges[cell + 1])
        size, moved = 1, False
        for cell in range(1, n_cells):
            left, right, edge = centroids[cell - 1], centroids[cell], edges[cell]
            point = left + (right - left) * (0.5 + TIE)
            if not values[edge - 1] <= point < values[edge]:
                edge, moved = rank_of(values, point, True), True
            if edges[size - 1] < edge < len(values):
                edges[size] = edge
                size += 1
        edges[size], n_cells = len(values), size
        if not moved or (step % 64 == 63 and interrupted()):
            break
    return edges[: n_cells + 1]
