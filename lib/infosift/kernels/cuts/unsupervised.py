"""Cuts that need no labels: equal widths and quantiles."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.cuts.points import midpoint, rank_of
from infosift.kernels.ranges import value_range

ROUNDING = 4 * np.finfo(np.float64).eps


@kernel
def equal_width_cuts(
    values: np.ndarray, n_bins: int, precision: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Points and counts of the cuts that divide the range of each row of `values` evenly.

    `precision` has the significant bits with which each row's values were given.
    """
    points = np.empty(len(values) * (n_bins - 1))
    counts = np.zeros(len(values), np.int64)
    edges = np.empty(n_bins + 1)
    filled = 0
    for j in range(len(values)):
        low, high = value_range(values[j])
        width = high / n_bins - low / n_bins
        if not width > 0:
            continue
        for k in range(n_bins + 1):
            edges[k] = low + k * width
        size = max(abs(low), abs(high))
        as_given = min(size * 2.0 ** (1 - precision[j]), width / 1000)
        _snap_to_values(edges, values[j], width, max(ROUNDING * size, as_given))
        for k in range(1, n_bins):
            if edges[k] < high and (counts[j] == 0 or edges[k] > points[filled - 1]):
                points[filled] = edges[k]
                filled += 1
                counts[j] += 1
    return points[:filled], counts


@kernel
def _snap_to_values(edges: np.ndarray, column: np.ndarray, width: float, slack: float) -> None:
    """Raise an edge to a value that only rounding puts above it, so that units do not matter."""
    low, per_width, just_above = edges[0], 1 / width, 0
    for i in range(len(column)):  # a vectorised look first, since nearly always there is none
        nearest = np.rint((column[i] - low) * per_width)
        excess = column[i] - (low + nearest * width)
        just_above += (excess > 0) & (excess <= slack) & (nearest < len(edges) - 1)
    if just_above == 0:
        return
    for i in range(len(column)):
        position = (column[i] - low) * per_width + 0.5
        if 0 <= position < len(edges):
            k = np.uint64(position)
            if abs(column[i] - (low + k * width)) <= slack:
                edges[k] = max(edges[k], column[i])


@kernel
def quantile_cuts(
    ascending: np.ndarray, running_weight: np.ndarray, n_bins: int, max_kept: int
) -> tuple[np.ndarray, np.ndarray]:
    """Points and counts of the quantile cuts of each sorted row. No bin is empty.

    A quantile is the averaged inverse of the empirical distribution. A value that holds several
    quantiles, or is the largest, also gets a cut below it. A row with at most `max_kept` distinct
    values is cut between all of them. `running_weight` has no rows if the weights are equal.
    """
    n_columns, n_rows = ascending.shape
    points = np.empty(n_columns * min(max(n_bins, max_kept), n_rows))
    counts = np.zeros(n_columns, np.int64)
    ranks, on_edge = np.empty(n_bins, np.int64), np.empty(n_bins, np.bool_)
    filled, located = 0, -1
    for j in range(n_columns):
        size = n_rows
        if ascending[j, size - 1] != ascending[j, size - 1]:
            size = rank_of(ascending[j], np.inf, True)
        column, first = ascending[j, :size], filled
        if size == 0:
            continue
        if max_kept > 0 and _has_few_values(column, max_kept):
            for i in range(1, size):
                if column[i] > column[i - 1]:
                    points[filled] = midpoint(column[i - 1], column[i])
                    filled += 1
            counts[j] = filled - first
            continue
        if size != located or len(running_weight) > 0:
            _locate_quantiles(running_weight, j, size, ranks, on_edge)
            located = size
        last_left = -np.inf
        for q in range(1, n_bins):
            value = column[ranks[q]]
            if value <= last_left:
                continue
            is_top = value == column[size - 1]
            if is_top or (q + 1 < n_bins and column[ranks[q + 1]] == value):
                below = rank_of(column, value, False) - 1
                if below >= 0 and column[below] > last_left:
                    points[filled] = midpoint(column[below], value)
                    filled += 1
            if not is_top:
                points[filled] = midpoint(value, column[ranks[q] + 1]) if on_edge[q] else value
                filled += 1
            last_left = value
        counts[j] = filled - first
    return points[:filled], counts


@kernel
def _has_few_values(column: np.ndarray, limit: int) -> bool:
    distinct = 1
    for i in range(1, len(column)):
        distinct += column[i] > column[i - 1]
        if distinct > limit:
            return False
    return True


@kernel
def _locate_quantiles(
    running_weight: np.ndarray, j: int, size: int, ranks: np.ndarray, on_edge: np.ndarray
) -> None:
    """For each quantile: the entry that holds it, and whether it falls at that entry's end."""
    weighted, n_bins = len(running_weight) > 0, len(ranks)
    total = running_weight[j, size - 1] if weighted else size
    rank = 0
    for q in range(1, n_bins):
        needed = (total * q + n_bins - 1) // n_bins
        if weighted:
            while running_weight[j, rank] < needed:
                rank += 1
        else:
            rank = needed - 1
        ranks[q] = rank
        on_edge[q] = (running_weight[j, rank] if weighted else needed) * n_bins == total * q
