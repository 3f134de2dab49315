"""How well each column predicts the class on its own, worked out from a tally of many columns.

The `*_errors` kernels count the training rows that a classifier gets wrong, without fitting one.
"""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.cuts.points import Cuts
from infosift.kernels.cuts.tally import Tally
from infosift.kernels.cuts.unsupervised import equal_width_cuts
from infosift.kernels.interrupts import interrupted
from infosift.kernels.models.svm import ON_THE_PLANE


def binned(tally: Tally, cuts: Cuts) -> Tally:
    """The tally of the columns' bin numbers."""
    numbers, ends, starts = _bin_ends(tally.values, tally.starts, cuts.points, cuts.starts)
    return Tally(numbers, tally.cumulative[ends], starts)


def column_sums(tally: Tally, terms: np.ndarray) -> np.ndarray:
    """Add up, column by column, one term for each of the tally's values."""
    sizes = np.diff(tally.starts)
    return np.bincount(np.repeat(np.arange(len(sizes)), sizes), terms, len(sizes))


def class_counts(tally: Tally) -> np.ndarray:
    """For each column, the rows of each class in which it is not missing."""
    return np.diff(tally.cumulative[tally.starts], axis=0)


@kernel
def equal_width_tally_cuts(tally: Tally, n_bins: int) -> tuple[np.ndarray, np.ndarray]:
    """Points and counts of the cuts that `equal_width_cuts` gives the tallied columns."""
    counts = np.zeros(len(tally.starts) - 1, np.int64)
    points, filled = np.empty(len(counts) * n_bins), 0
    for j in range(len(counts)):
        values = tally.values[tally.starts[j] : tally.starts[j + 1]]
        for point in equal_width_cuts(values.reshape(1, len(values)), n_bins, np.full(1, 53))[0]:
            points[filled] = point
            filled += 1
            counts[j] += 1
    return points[:filled], counts


@kernel
def svm_errors(tally: Tally, cost: float, min_max: bool) -> np.ndarray:
    """Training errors of the one-against-one linear SVM."""
    errors = np.zeros(len(tally.starts) - 1, np.int64)
    for j in range(len(errors)):
        low, high = tally.starts[j], tally.starts[j + 1]
        if low == high:
            continue
        values = tally.values[low:high] - tally.values[low]
        if min_max and values[-1] > 0:
            values /= values[-1]
        counts = _present_class_counts(tally.cumulative, low, high)
        votes = np.zeros_like(counts)
        for first in range(len(counts)):
            for second in range(first + 1, len(counts)):
                if counts.size > 1024 and interrupted():
                    return errors
                slope, intercept = _svm_line(values, counts[first], counts[second], cost)
                for i in range(len(values)):
                    second_wins = slope * values[i] + intercept > ON_THE_PLANE
                    votes[second, i] += second_wins
                    votes[first, i] += not second_wins
        errors[j] = counts.sum()
        for i in range(len(values)):
            errors[j] -= counts[votes[:, i].argmax(), i]
    return errors


@kernel
def neighbour_errors(tally: Tally, k: int) -> np.ndarray:
    """Training errors of k nearest neighbours. A row is its own neighbour.

    Among rows at the same distance, and among tied votes, the earlier class comes first.
    """
    values, cumulative = tally.values, tally.cumulative
    errors = np.zeros(len(tally.starts) - 1, np.int64)
    votes = np.empty(cumulative.shape[1], np.int64)
    for j in range(len(errors)):
        low, high = tally.starts[j], tally.starts[j + 1]
        for i in range(low, high):
            votes[:] = 0
            wanted, start, stop, old_start, old_stop = k, i, i + 1, i, i
            while wanted > 0 and stop - start > old_stop - old_start:
                for label in range(len(votes)):
                    rows = cumulative[stop, label] - cumulative[start, label]
                    taken = min(rows - votes[label], wanted)
                    votes[label] += taken
                    wanted -= taken
                old_start, old_stop = start, stop
                left = values[i] - values[start - 1] if start > low else np.inf
                right = values[stop] - values[i] if stop < high else np.inf
                start -= start > low and left <= right
                stop += stop < high and right <= left
            winner = votes.argmax()
            for label in range(len(votes)):
                if label != winner:
                    errors[j] += cumulative[i + 1, label] - cumulative[i, label]
    return errors


@kernel
def _bin_ends(
    values: np.ndarray, starts: np.ndarray, points: np.ndarray, cut_starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    numbers, ends = np.empty(len(values)), np.zeros(len(values) + 1, np.int64)
    bin_starts, filled = np.zeros(len(starts), np.int64), 0
    for j in range(len(starts) - 1):
        cut, previous = cut_starts[j], -1
        for i in range(starts[j], starts[j + 1]):
            while cut < cut_starts[j + 1] and points[cut] < values[i]:
                cut += 1
            if cut != previous:
                numbers[filled], previous = cut - cut_starts[j], cut
                filled += 1
            ends[filled] = i + 1
        bin_starts[j + 1] = filled
    return numbers[:filled], ends[: filled + 1], bin_starts


@kernel
def _present_class_counts(cumulative: np.ndarray, low: int, high: int) -> np.ndarray:
    """A row for each class that occurs, with its count of each value."""
    counts, size = np.empty((cumulative.shape[1], high - low), np.int64), 0
    for label in range(cumulative.shape[1]):
        if cumulative[high, label] > cumulative[low, label]:
            for i in range(low, high):
                counts[size, i - low] = cumulative[i + 1, label] - cumulative[i, label]
            size += 1
    return counts[:size]


@kernel
def _svm_line(
    values: np.ndarray, negative: np.ndarray, positive: np.ndarray, cost: float
) -> tuple[float, float]:
    """The exact slope and intercept of a two-class SVM on one column."""
    slope, intercept = _rising_line(values, negative, positive, cost)
    if slope > 0:
        return slope, intercept
    slope, intercept = _rising_line(values, positive, negative, cost)
    if slope > 0:
        return -slope, -intercept
    return 0.0, float(np.sign(positive.sum() - negative.sum()))


@kernel
def _rising_line(
    values: np.ndarray, negative: np.ndarray, positive: np.ndarray, cost: float
) -> tuple[float, float]:
    """The SVM's line if its slope is above 0; otherwise a slope that is not.

    The dual gives both classes the same total weight, and spends it on the lowest positive rows
    and the highest negative ones. So pair those rows off, each pair adding `cost * gap` to the
    slope, until a pair lies outside the margin: `slope * gap >= 2`.
    """
    up, down, n_up, n_down = -1, len(values), 0, 0
    slope, last_up, last_down = 0.0, 0.0, 0.0
    while True:
        while n_up == 0 and up < len(values):
            up += 1
            n_up = positive[up] if up < len(values) else 0
        while n_down == 0 and down >= 0:
            down -= 1
            n_down = negative[down] if down >= 0 else 0
        if n_up == 0 or n_down == 0:
            break
        gap, pairs = values[up] - values[down], min(n_up, n_down)
        if gap > 0 and slope * gap >= 2:
            break
        if gap > 0 and (slope + cost * pairs * gap) * gap > 2:
            return 2 / gap, -(values[up] + values[down]) / gap
        slope += cost * pairs * gap
        n_up, n_down, last_up, last_down = n_up - pairs, n_down - pairs, values[up], values[down]
    # The middle of the intercepts that keep the paired rows in the margin and the rest outside.
    least = max(-1 - slope * last_down, 1 - slope * values[up] if n_up else -np.inf)
    most = min(1 - slope * last_up, -1 - slope * values[down] if n_down else np.inf)
    return slope, (least + most) / 2
