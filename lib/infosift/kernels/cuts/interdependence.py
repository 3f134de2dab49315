"""Greedy top-down cutting by a class-attribute interdependence score: CAIM and CACC.

Both scores grow with a sum of one term for each interval. A cut therefore changes only the
gains inside the interval that it splits, and every other interval keeps its best gap.
"""

import math

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted

# The terms sum to at most the number of classes; differences below this are rounding.
TIE = 1e-14
LONG_COLUMN_CELLS = 1000


@kernel
def _term(cumulative: np.ndarray, low: int, high: int, shares: np.ndarray, cacc: bool) -> float:
    """An interval's term. `shares` holds 1 / rows of each class for CACC, 1 / rows for CAIM."""
    rows, term, largest = 0, 0.0, 0
    for label in range(cumulative.shape[1]):
        count = cumulative[np.uint64(high), label] - cumulative[np.uint64(low), label]
        rows += count
        if cacc:
            term += float(count) * count * shares[label]
        else:
            largest = max(largest, count)
    return (term if cacc else float(largest) * largest * shares[0]) / rows


@kernel
def _best_gap(
    cumulative: np.ndarray, low: int, high: int, shares: np.ndarray, cacc: bool
) -> tuple[int, float]:
    """The first gap that raises the sum of terms most, and by how much; -inf without a gap."""
    best, most = low, -np.inf
    for gap in range(low + 1, high):
        parts = _term(cumulative, low, gap, shares, cacc)
        parts += _term(cumulative, gap, high, shares, cacc)
        if parts > most + TIE:
            best, most = gap, parts
    return best, most - _term(cumulative, low, high, shares, cacc)


@kernel
def interdependence_gaps(cumulative: np.ndarray, starts: np.ndarray, cacc: bool) -> np.ndarray:
    """Mark the gaps of a tally that CACC cuts, or else CAIM."""
    is_cut = np.zeros(len(cumulative), np.bool_)
    shares = np.empty(cumulative.shape[1])
    intervals = np.empty((len(cumulative), 3), np.int64)  # low, best gap, high
    gains = np.empty(len(cumulative))
    for j in range(len(starts) - 1):
        low, high = starts[j], starts[j + 1]
        if high - low < 2:
            continue
        rows, n_classes = 0, 0
        for label in range(len(shares)):
            rows += cumulative[high, label] - cumulative[low, label]
        for label in range(len(shares)):
            count = cumulative[high, label] - cumulative[low, label]
            n_classes += count > 0
            shares[label] = 1 / (max(count, 1) if cacc else rows)
        if n_classes > 1:
            _grow(cumulative, low, high, shares, cacc, n_classes, intervals, gains, is_cut)
    return is_cut


@kernel
def _grow(
    cumulative: np.ndarray,
    first: int,
    last: int,
    shares: np.ndarray,
    cacc: bool,
    n_classes: int,
    intervals: np.ndarray,
    gains: np.ndarray,
    is_cut: np.ndarray,
) -> None:
    """Cut one column while its score rises, or it has fewer intervals than classes."""
    total, score = _term(cumulative, first, last, shares, cacc), 0.0
    intervals[0, 0], intervals[0, 2] = first, last
    intervals[0, 1], gains[0] = _best_gap(cumulative, first, last, shares, cacc)
    for size in range(1, last - first):
        if (last - first) * len(shares) > LONG_COLUMN_CELLS and interrupted():
            return
        best = 0
        for other in range(1, size):
            margin = -TIE if intervals[other, 0] < intervals[best, 0] else TIE
            if gains[other] > gains[best] + margin:
                best = other
        total += gains[best]
        # CACC is an increasing function of this ratio.
        new_score = (total - 1) / math.log(size + 1) if cacc else total / (size + 1)
        if size >= n_classes and new_score <= score + TIE:
            return
        score = new_score
        low, gap, high = intervals[best, 0], intervals[best, 1], intervals[best, 2]
        is_cut[gap] = True
        intervals[best, 2], intervals[size, 0], intervals[size, 2] = gap, gap, high
        intervals[best, 1], gains[best] = _best_gap(cumulative, low, gap, shares, cacc)
        intervals[size, 1], gains[size] = _best_gap(cumulative, gap, high, shares, cacc)
