"""Kerber's bottom-up merging of the neighbouring intervals that differ least."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted

# Statistics are compared on this grid, so that rounding does not decide ties.
RESOLUTION = 2.0**32


@kernel
def chi_square(cumulative: np.ndarray, low: int, gap: int, high: int) -> float:
    """Pearson's statistic for `values[low:gap]` against `values[gap:high]`.

    A class that is absent from both sides adds nothing.
    """
    n_classes = cumulative.shape[1]
    left = right = 0.0
    for label in range(n_classes):
        left += cumulative[gap, label] - cumulative[low, label]
        right += cumulative[high, label] - cumulative[gap, label]
    statistic = 0.0
    for label in range(n_classes):
        on_left = float(cumulative[gap, label] - cumulative[low, label])
        on_right = cumulative[high, label] - cumulative[gap, label]
        if on_left + on_right > 0:
            statistic += (on_left * right - on_right * left) ** 2 / (on_left + on_right)
    return statistic / (left * right)


@kernel
def _set_leaf(scores: np.ndarray, leaf: int, score: float) -> None:
    """Update a tree in which node k holds the least of nodes 2k and 2k + 1."""
    node = np.uint64(leaf)
    scores[node] = score
    while node > 1:
        score = min(score, scores[node ^ np.uint64(1)])
        node >>= np.uint64(1)
        if scores[node] == score:
            break
        scores[node] = score


@kernel
def chimerge_gaps(
    cumulative: np.ndarray, starts: np.ndarray, threshold: float, row_unit: float
) -> np.ndarray:
    """Mark the gaps of a tally that survive merging; the leftmost of equal pairs merges first."""
    is_cut = np.ones(len(cumulative), np.bool_)
    scale = row_unit * RESOLUTION
    for j in range(len(starts) - 1):
        counts = cumulative[starts[j] : starts[j + 1] + 1]
        size, leaves = len(counts) - 1, 2
        while leaves < size:
            leaves *= 2
        before, after = np.empty(size + 1, np.int64), np.empty(size + 1, np.int64)
        for gap in range(size + 1):
            before[gap], after[gap] = gap - 1, gap + 1
        scores = np.empty(2 * leaves)
        for gap in range(leaves):
            scores[leaves + gap] = np.inf
            if gap % 1024 == 1023 and interrupted():
                return is_cut
            if 0 < gap < size:
                statistic = chi_square(counts, gap - 1, gap, gap + 1)
                scores[leaves + gap] = np.rint(statistic * scale)
        for node in range(leaves - 1, 0, -1):
            scores[node] = min(scores[2 * node], scores[2 * node + 1])

        while scores[1] <= threshold * RESOLUTION:
            node = 1
            while node < leaves:
                node = 2 * node + (scores[np.uint64(2 * node)] != scores[1])
            gap = node - leaves
            if gap % 1024 == 1023 and interrupted():
                return is_cut
            is_cut[starts[j] + gap] = False
            _set_leaf(scores, node, np.inf)
            low, high = before[gap], after[gap]
            after[low], before[high] = high, low
            for neighbour in (low, high):
                if 0 < neighbour < size:
                    statistic = chi_square(counts, before[neighbour], neighbour, after[neighbour])
                    _set_leaf(scores, leaves + neighbour, np.rint(statistic * scale))
    return is_cut
