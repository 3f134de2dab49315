"""The information that independent variables seem to share, given the sizes of their levels.

It is the mean over all shuffles of the rows, under which each joint count is hypergeometric
(Vinh, Epps and Bailey, 2010). Degrees of freedom give it only where every cell is well filled.
"""

import math

import numpy as np

from infosift.kernels.compile import kernel

UNIT = 2.0**-24  # of the G statistic; whole units make a sum independent of the levels' order
WELL_FILLED = 8.0  # from this expected count, a series is within 0.3% of the sum
NEGLIGIBLE = 1e-9
X_LOG_X = np.array([count * math.log(max(count, 1)) for count in range(64)])


@kernel
def expected_by_size(sizes: np.ndarray, other_sizes: np.ndarray, n_rows: float) -> np.ndarray:
    """What a level of each size adds to the mean G statistic with another variable, in `UNIT`.

    `other_sizes` is sorted, so that each distinct one is worked out once.
    """
    totals = np.zeros(len(sizes), np.int64)
    for i in range(len(sizes)):
        last, term = 0.0, 0
        for other in other_sizes:
            if other != last and 0 < sizes[i] < n_rows and other < n_rows:
                last, term = other, int(_of_a_cell(sizes[i], other, n_rows) / UNIT + 0.5)
            totals[i] += term
    return totals


@kernel
def _of_a_cell(a: float, b: float, n: float) -> float:
    """The mean of 2 N ln(N / mean N), where N counts the rows in two levels of a and b rows."""
    mean = a * b / n
    if mean >= WELL_FILLED:
        spread = (1 - a / n) * (1 - b / n) * n / (n - 1)
        skew = (1 - 2 * a / n) * (1 - 2 * b / n) * n / (n - 2)
        return spread * (1 + (spread / 2 - skew / 3) / mean)
    count, weight, total, terms = max(0, int(a + b - n)), 1.0, 0.0, 0.0
    while weight > NEGLIGIBLE * total:
        total += weight
        terms += weight * X_LOG_X[count]
        weight *= (a - count) * (b - count) / ((count + 1) * (n - a - b + count + 1))
        count += 1
    return 2 * (terms / total - mean * math.log(mean))


@kernel
def sum_by_column(
    by_size: np.ndarray, size_of_level: np.ndarray, level_starts: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """Each column's mean G statistic, from the result of `expected_by_size`."""
    sums = np.empty(len(columns))
    for position in range(len(columns)):
        j, total = columns[position], 0
        for level in range(level_starts[j], level_starts[j + 1]):
            total += by_size[size_of_level[level]]
        sums[position] = total * UNIT
    return sums
