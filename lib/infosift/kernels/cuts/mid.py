"""MID: one more bit for a column by splitting each of its intervals at the best gap."""

import math

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.counting.xlogx import one_bit
from infosift.kernels.cuts.mdlp import best_split
from infosift.kernels.cuts.tally import impurity
from infosift.kernels.interrupts import interrupted

SHANNON, RENYI, TSALLIS = range(3)

# Bits a row. Only Shannon's entropy has exact ties; for the others, less than this is rounding.
TIE = 1e-12


@kernel
def _generalised_impurity(
    cumulative: np.ndarray, low: int, high: int, family: int, alpha: float
) -> float:
    """Rows times the Renyi or Tsallis class entropy of `values[low:high]`, in bits."""
    rows, largest = 0, 0
    for label in range(cumulative.shape[1]):
        count = cumulative[high, label] - cumulative[low, label]
        rows, largest = rows + count, max(largest, count)
    if largest == rows:
        return 0.0
    # Powers relative to the largest class cannot all underflow, and expm1 and log1p keep their
    # digits when alpha is near 1.
    excess = 0.0
    for label in range(cumulative.shape[1]):
        count = cumulative[high, label] - cumulative[low, label]
        if 0 < count < largest:
            excess += count / rows * math.expm1((alpha - 1) * math.log(count / largest))
    log_power_sum = math.log1p(excess) + (alpha - 1) * math.log(largest / rows)
    nats = (log_power_sum if family == RENYI else math.expm1(log_power_sum)) / (1 - alpha)
    return rows * nats / math.log(2)


@kernel
def _best_generalised_split(
    cumulative: np.ndarray, low: int, high: int, family: int, alpha: float
) -> int:
    tie = TIE * (cumulative[high].sum() - cumulative[low].sum())
    best, least = low + 1, np.inf
    for gap in range(low + 1, high):
        if gap % 1024 == 0 and interrupted():
            break
        left_over = _generalised_impurity(cumulative, low, gap, family, alpha)
        left_over += _generalised_impurity(cumulative, gap, high, family, alpha)
        if left_over < least - tie:
            best, least = gap, left_over
    return best


@kernel
def _interval_end(bit_of_gap: np.ndarray, low: int, last: int) -> int:
    high = low + 1
    while high < last and bit_of_gap[high] == 0:
        high += 1
    return high


@kernel
def add_bit(
    cumulative: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    bit_of_gap: np.ndarray,
    growing: np.ndarray,
    bit: int,
    table: np.ndarray,
    family: int,
    alpha: float,
) -> None:
    """Split every interval of each growing column, and write `bit` at the new gaps.

    Column j is searched from `starts[j]` to `ends[j]`. It stops growing, unchanged, if one of
    its intervals holds fewer than two values.
    """
    for j in range(len(growing)):
        first, last = starts[j], ends[j]
        growing[j] &= last - first > 1 and bit_of_gap[last] == 0
        low = first
        while growing[j] and low < last:
            high = _interval_end(bit_of_gap, low, last)
            growing[j], low = high - low > 1, high
        low = first
        while growing[j] and low < last:
            high = _interval_end(bit_of_gap, low, last)
            if family == SHANNON:
                gap = best_split(cumulative, low, high, table)
            else:
                gap = _best_generalised_split(cumulative, low, high, family, alpha)
            bit_of_gap[gap], low = bit, high


@kernel
def partition_information(
    cumulative: np.ndarray,
    starts: np.ndarray,
    bit_of_gap: np.ndarray,
    class_totals: np.ndarray,
    table: np.ndarray,
    family: int,
    alpha: float,
) -> np.ndarray:
    """Bits about the class in each column, cut at the non-zero gaps. Missing rows are one bin."""
    information = np.empty(len(starts) - 1)
    rows = class_totals.sum()
    # A tally of two intervals: the missing rows and the rest.
    whole = np.zeros((3, len(class_totals)), np.int64)
    for j in range(len(information)):
        low, last = starts[j], starts[j + 1]
        for label in range(len(class_totals)):
            whole[1, label] = class_totals[label] - cumulative[last, label] + cumulative[low, label]
            whole[2, label] = class_totals[label]
        exact, rounded = 0, 0.0
        if family == SHANNON:
            exact = impurity(whole, 0, 2, table) - impurity(whole, 0, 1, table)
        else:
            rounded = _generalised_impurity(whole, 0, 2, family, alpha)
            rounded -= _generalised_impurity(whole, 0, 1, family, alpha)
        while low < last:
            high = _interval_end(bit_of_gap, low, last)
            if family == SHANNON:
                exact -= impurity(cumulative, low, high, table)
            else:
                rounded -= _generalised_impurity(cumulative, low, high, family, alpha)
            low = high
        information[j] = (exact / one_bit(table) + rounded) / rows
    return information
