"""Fisher's ratio of tallied columns."""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.tally import Tally

# The least variance, as a share of the squared range: a perfect column scores high but finite.
MIN_VARIANCE = 1e-30


@kernel
def fisher_ratios(tally: Tally, categorical: np.ndarray) -> np.ndarray:
    """Each column's ratio; for a categorical one, the best of its categories' indicators."""
    cumulative = tally.cumulative
    ratios = np.zeros(len(categorical))
    means, variances = np.empty(cumulative.shape[1]), np.empty(cumulative.shape[1])
    for j in range(len(ratios)):
        low, high = tally.starts[j], tally.starts[j + 1]
        if high - low < 2:
            continue
        totals = cumulative[high] - cumulative[low]
        if categorical[j]:
            for i in range(low, high):
                for label in range(len(totals)):
                    means[label] = (cumulative[i + 1, label] - cumulative[i, label]) / totals[label]
                    variances[label] = means[label] * (1 - means[label])
                ratios[j] = max(ratios[j], _ratio(means, variances, totals))
            continue
        values = tally.values[low:high] / 2 - tally.values[low] / 2
        values /= values[-1]
        for label in range(len(totals)):
            counts = cumulative[low + 1 : high + 1, label] - cumulative[low:high, label]
            means[label] = (counts * values).sum() / totals[label]
            variances[label] = (counts * (values - means[label]) ** 2).sum() / totals[label]
        ratios[j] = _ratio(means, variances, totals)
    return ratios


@kernel
def _ratio(means: np.ndarray, variances: np.ndarray, totals: np.ndarray) -> float:
    between, within = 0.0, 0.0
    for first in range(len(totals)):
        for second in range(first):
            if totals[first] > 0 and totals[second] > 0:
                between += (means[first] - means[second]) ** 2
                within += variances[first] + variances[second]
    return np.sqrt(between / max(within, MIN_VARIANCE))
