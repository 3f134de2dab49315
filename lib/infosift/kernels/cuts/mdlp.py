"""Recursive entropy splitting with Fayyad and Irani's stopping rule."""

import math

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.counting.xlogx import one_bit
from infosift.kernels.cuts.tally import impurity
from infosift.kernels.interrupts import interrupted

STRETCH = 24


@kernel
def best_split(cumulative: np.ndarray, low: int, high: int, table: np.ndarray) -> int:
    """The first gap of `values[low:high]` that leaves the least class entropy.

    Impurity only grows as a side gains rows, which bounds it over a whole stretch of gaps. A coarse
    pass finds a good gap, and stretches that cannot match it are skipped.
    """
    best, least = high, np.iinfo(np.int64).max
    for gap in range(low + STRETCH, high, STRETCH):
        left_over = impurity(cumulative, low, gap, table) + impurity(cumulative, gap, high, table)
        if left_over < least:
            best, least = gap, left_over
    for first in range(low + 1, high, STRETCH):
        last = min(first + STRETCH, high) - 1
        if (
            impurity(cumulative, low, first, table) + impurity(cumulative, last, high, table)
            > least
        ):
            continue
        for gap in range(first, last + 1):
            left_over = impurity(cumulative, low, gap, table)
            left_over += impurity(cumulative, gap, high, table)
            if left_over < least or (left_over == least and gap < best):
                best, least = gap, left_over
    return best


@kernel
def _summary(
    cumulative: np.ndarray, low: int, high: int, table: np.ndarray
) -> tuple[int, int, float]:
    """The rows, the classes present, and the class entropy of an interval."""
    rows, classes = 0, 0
    for label in range(cumulative.shape[1]):
        count = cumulative[high, label] - cumulative[low, label]
        rows += count
        classes += count > 0
    return rows, classes, impurity(cumulative, low, high, table) / one_bit(table) / rows


@kernel
def mdlp_gaps(
    cumulative: np.ndarray, starts: np.ndarray, table: np.ndarray, row_unit: float
) -> np.ndarray:
    """Mark the gaps of a tally that MDLP cuts. One count stands for `row_unit` rows."""
    is_cut = np.zeros(len(cumulative), np.bool_)
    for j in range(len(starts) - 1):
        is_cut[starts[j + 1]] = True
        low, high = starts[j], starts[j + 1]
        while low < starts[j + 1]:
            gap = _accepted_split(cumulative, low, high, table, row_unit)
            if gap > 0 and interrupted():
                return is_cut
            if gap > 0:
                is_cut[gap], high = True, gap
            else:  # this interval is final: go on to the next one
                low, high = high, high + 1
                while high < starts[j + 1] and not is_cut[high]:
                    high += 1
    return is_cut


@kernel
def _accepted_split(
    cumulative: np.ndarray, low: int, high: int, table: np.ndarray, row_unit: float
) -> int:
    """The best gap of an interval if its gain pays for describing it, and otherwise 0."""
    count, classes, entropy = _summary(cumulative, low, high, table)
    rows = count * row_unit
    if high - low < 2 or classes < 2 or rows < 2:
        return 0
    gap = best_split(cumulative, low, high, table)
    left_count, left_classes, left_entropy = _summary(cumulative, low, gap, table)
    right_count, right_classes, right_entropy = _summary(cumulative, gap, high, table)
    gain = entropy - (left_count * left_entropy + right_count * right_entropy) / count
    # log2(3**classes - 2), in a form that cannot overflow
    partitions = classes * math.log2(3) + math.log2(1 - 2 * math.exp(-classes * math.log(3)))
    saved = classes * entropy - left_classes * left_entropy - right_classes * right_entropy
    return gap if gain > (math.log2(rows - 1) + partitions - saved) / rows else 0
