"""Quantile cuts that give a bin of its own to each value that stands out, such as a code of -9."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.cuts.points import midpoint, rank_of
from infosift.kernels.cuts.unsupervised import quantile_cuts

MIN_BINS, MAX_BINS = 3, 16
MIN_FREQUENT_ROWS = 10


@kernel
def bins_for(n_rows: float) -> int:
    """How many quantile bins a number of rows can fill."""
    return max(MIN_BINS, min(MAX_BINS, round(1.25 * n_rows**0.25)))


@kernel
def frequent_value_cuts(
    ascending: np.ndarray, running_weight: np.ndarray, n_rows: float, row_unit: float
) -> tuple[np.ndarray, np.ndarray]:
    """Points and counts of the cuts of each sorted row. The arrays are as in `quantile_cuts`."""
    n_bins, weighted = bins_for(n_rows), len(running_weight) > 0
    least = max(MIN_FREQUENT_ROWS, n_rows**0.5 / 2)
    plain, counts = quantile_cuts(ascending, running_weight, n_bins, 2 * n_bins)
    points = np.empty(len(ascending) * 3 * n_bins)
    read, filled = 0, 0
    for j in range(len(ascending)):
        cuts = plain[read : read + counts[j]]
        read += counts[j]
        if weighted or _may_repeat(ascending[j], int(least)):
            values, sizes = _distinct(ascending[j], running_weight, j)
            frequent = _standing_out(sizes * row_unit, n_bins, least)
            if frequent.any():
                cuts = _around(values, sizes, frequent, row_unit)
        for cut in cuts:
            points[filled] = cut
            filled += 1
        counts[j] = len(cuts)
    return points[:filled], counts


@kernel
def _may_repeat(column: np.ndarray, times: int) -> bool:
    """False if no value comes that often. It reads only a few of the entries."""
    step = times // 2
    for i in range(step, len(column), step):  # noqa: SIM110, as numba has no generator expressions
        if column[i] == column[i - step]:
            return True
    return False


@kernel
def _distinct(
    column: np.ndarray, running_weight: np.ndarray, j: int
) -> tuple[np.ndarray, np.ndarray]:
    size = rank_of(column, np.inf, True)
    values, sizes = np.empty(size), np.empty(size, np.int64)
    filled, before = 0, 0
    for i in range(size):
        if i + 1 == size or column[i + 1] != column[i]:
            running = running_weight[j, i] if len(running_weight) > 0 else i + 1
            values[filled], sizes[filled] = column[i], running - before
            filled, before = filled + 1, running
    return values[:filled], sizes[:filled]


@kernel
def _standing_out(rows: np.ndarray, n_bins: int, least: float) -> np.ndarray:
    """A mask of up to `n_bins` values that have clearly more rows than most of those near them."""
    frequent, width = np.zeros(len(rows), np.bool_), 2 * n_bins + 1
    if len(rows) < width:  # each has a bin already
        return frequent
    excess = np.zeros(len(rows))
    for i in range(len(rows)):
        if rows[i] >= least:
            start, fewer = max(0, min(i - n_bins, len(rows) - width)), 0
            for near in rows[start : start + width]:
                fewer += rows[i] > 1.5 * near + 3 * near**0.5
            excess[i] = rows[i] if fewer > n_bins else 0.0
    for _ in range(n_bins):
        largest = excess.argmax()
        if excess[largest] == 0:
            break
        frequent[largest], excess[largest] = True, 0.0
    return frequent


@kernel
def _around(
    values: np.ndarray, sizes: np.ndarray, frequent: np.ndarray, row_unit: float
) -> np.ndarray:
    """Cuts on both sides of the frequent values, and at the quantiles of the other rows."""
    others, running = values[~frequent], np.cumsum(sizes[~frequent])
    n_bins = bins_for(running[-1] * row_unit)
    cut_below = frequent.copy()
    for cut in quantile_cuts(others.reshape(1, -1), running.reshape(1, -1), n_bins, 0)[0]:
        cut_below[rank_of(values, cut, True)] = True
    cuts, filled = np.empty(len(values)), 0
    for i in range(1, len(values)):
        if cut_below[i] or frequent[i - 1]:
            cuts[filled] = midpoint(values[i - 1], values[i])
            filled += 1
    return cuts[:filled]
