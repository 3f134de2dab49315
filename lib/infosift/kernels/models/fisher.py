"""Fisher's ratio, from each class's mean and variance."""

import numpy as np

from infosift.kernels.class_limit import MANY_CLASSES
from infosift.kernels.compile import kernel
from infosift.kernels.cuts.tally import Tally
from infosift.kernels.interrupts import interrupted
from infosift.kernels.ranges import value_range

# The least variance, as a share of the squared range: a perfect column scores high but finite.
MIN_VARIANCE = 1e-30


@kernel
def numeric_ratios(
    values: np.ndarray, by_class: np.ndarray, weights: np.ndarray, starts: np.ndarray, scale: float
) -> np.ndarray:
    """The ratio of each row of `values`, where `by_class[starts[c]:starts[c + 1]]` are class c's.

    `by_class`, its `weights` and `starts` have one row for all, or one for each. `scale` times the
    total weight must fit an integer.
    """
    ratios, grouped = np.zeros(len(values)), np.empty(values.shape[1])
    moments = np.empty((3, starts.shape[1] - 1))
    totals, means, variances = moments[0], moments[1], moments[2]
    for j in range(len(values)):
        own = min(j, len(by_class) - 1)
        low, high = value_range(values[j])
        if not low < high:
            continue
        per_range = 1 / (high / 2 - low / 2)
        for i in range(len(grouped)):
            grouped[i] = (values[j, np.uint64(by_class[own, i])] / 2 - low / 2) * per_range
        for label in range(len(totals)):
            start, stop = starts[own, label], starts[own, label + 1]
            totals[label], means[label], variances[label] = _moments(
                grouped[start:stop], weights[own, start:stop], scale
            )
        ratios[j] = _ratio(means, variances, totals)
    return ratios


@kernel
def _moments(values: np.ndarray, weights: np.ndarray, scale: float) -> tuple[float, float, float]:
    """Weight, mean and variance. The sums are integers, so the order of rows cannot matter."""
    low, high = value_range(values)
    middle, width = (low + high) / 2, max(high - low, MIN_VARIANCE)
    per_width, total, first, second = 1 / width, 0, 0, 0
    for i in range(len(values)):
        known = values[i] == values[i]
        offset, weight = (values[i] - middle) * per_width if known else 0.0, weights[i] * known
        total += weight
        first += weight * np.int64(offset * scale)
        second += weight * np.int64(offset * offset * scale)
    mean = first / scale / total
    return total, middle + mean * width, (second / scale / total - mean**2) * width**2


@kernel
def category_ratios(tally: Tally) -> np.ndarray:
    """For each tallied column, the best ratio among its categories' indicators."""
    cumulative, ratios = tally.cumulative, np.zeros(len(tally.starts) - 1)
    for j in range(len(ratios)):
        low, high = tally.starts[j], tally.starts[j + 1]
        totals = (cumulative[high] - cumulative[low]).astype(np.float64)
        for i in range(low, high):
            if i % 1024 == 1023 and interrupted():
                return ratios
            shares = (cumulative[i + 1] - cumulative[i]) / totals
            ratios[j] = max(ratios[j], _ratio(shares, shares * (1 - shares), totals))
    return ratios


@kernel
def _ratio(means: np.ndarray, variances: np.ndarray, totals: np.ndarray) -> float:
    if len(totals) > MANY_CLASSES:
        return _ratio_without_pairs(means, variances, totals)
    between, within = 0.0, 0.0
    for first in range(len(totals)):
        for second in range(first):
            if totals[first] > 0 and totals[second] > 0:
                between += (means[first] - means[second]) ** 2
                within += variances[first] + variances[second]
    return np.sqrt(between / max(within, MIN_VARIANCE))


@kernel
def _ratio_without_pairs(means: np.ndarray, variances: np.ndarray, totals: np.ndarray) -> float:
    """The same in one pass, by Welford's update, which rounds more."""
    n_classes, centre, squares, within = 0, 0.0, 0.0, 0.0
    for label in range(len(totals)):
        if totals[label] > 0:
            n_classes, offset = n_classes + 1, means[label] - centre
            centre += offset / n_classes
            squares += offset * (means[label] - centre)
            within += variances[label]
    return np.sqrt(n_classes * squares / max((n_classes - 1) * within, MIN_VARIANCE))
