"""The bins with the least squared error, by dynamic programming (Wu, 1991).

Half of the bins are laid from each end of a column, and a half is not extended once its error
alone passes that of equal-width bins. Errors and gains are shares of the column's variance.
"""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.cuts.points import rank_of
from infosift.kernels.interrupts import interrupted

# A gain and its cut share one integer, so that the search is a vectorised maximum. Gains that
# agree above the cut's bits are ties; the odd scale keeps round gains off the edge of one.
SCALE = 2.0**62 / np.sqrt(1.1)
LEAST_MASK = 2**19 - 1
SLACK = 1e-9


@kernel
def least_squares_gaps(
    values: np.ndarray, cumulative: np.ndarray, starts: np.ndarray, n_bins: int
) -> np.ndarray:
    """Mark the gaps of a one-class tally that bound each column's best `n_bins`, an even number."""
    is_cut, half = np.ones(len(cumulative), np.bool_), n_bins // 2
    for j in range(len(starts) - 1):
        low, size = starts[j], starts[j + 1] - starts[j]
        if size <= n_bins:
            continue
        column = values[low : low + size]
        running = _running_sums(column, cumulative[low : low + size + 1, 0])
        bound = _equal_width_error(column, running, n_bins) + SLACK
        left, left_cuts = _best_prefixes(running, half, bound)
        right, right_cuts = _best_prefixes(_mirrored(running), half, bound)
        if interrupted():
            break
        most, mask = 0, _mask(size)
        for gap in range(size - len(right) + 1, len(left)):
            most = max(most, _pack(left[gap] + right[size - gap], gap, mask))
        is_cut[low + 1 : low + size] = False
        below = mask - (most & mask)
        above = size - below
        for layer in range(half - 1, -1, -1):
            is_cut[low + below] = is_cut[low + size - above] = True
            below, above = left_cuts[layer, below], right_cuts[layer, above]
    return is_cut


@kernel
def _running_sums(values: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Running shares of the rows, and with those weights the sums of z-scores and their squares."""
    running = np.zeros((3, len(counts)))
    rows, sums, squares = running[0], running[1], running[2]
    for i in range(len(counts)):
        rows[i] = (counts[i] - counts[0]) / (counts[-1] - counts[0])
    span, mean, variance = values[-1] / 2 - values[0] / 2, 0.0, 0.0
    for i in range(len(values)):
        sums[i + 1] = (values[i] / 2 - values[0] / 2) / span
        mean += sums[i + 1] * (rows[i + 1] - rows[i])
    for i in range(len(values)):
        variance += (sums[i + 1] - mean) ** 2 * (rows[i + 1] - rows[i])
    per_deviation = 1 / np.sqrt(variance)
    for i in range(len(values)):
        score, share = (sums[i + 1] - mean) * per_deviation, rows[i + 1] - rows[i]
        sums[i + 1], squares[i + 1] = sums[i] + score * share, squares[i] + score**2 * share
    return running


@kernel
def _mirrored(running: np.ndarray) -> np.ndarray:
    """The same sums, run from the other end."""
    mirrored, last = np.empty_like(running), running.shape[1] - 1
    for kind in range(len(running)):
        for i in range(last + 1):
            mirrored[kind, i] = running[kind, last] - running[kind, last - i]
    return mirrored


@kernel
def _equal_width_error(values: np.ndarray, running: np.ndarray, n_bins: int) -> float:
    error, start = running[2, -1], 0
    for edge in range(1, n_bins + 1):
        point = values[0] * (1 - edge / n_bins) + values[-1] * (edge / n_bins)
        end = rank_of(values, point, True)
        if end > start:
            error, start = error - _gain(running, start, end), end
    return error


@kernel
def _gain(running: np.ndarray, start: int, end: int) -> float:
    """The variance that one bin explains."""
    return (running[1, end] - running[1, start]) ** 2 / (running[0, end] - running[0, start])


@kernel
def _mask(size: int) -> int:
    mask = LEAST_MASK
    while mask < size:
        mask = 2 * mask + 1
    return mask


@kernel
def _pack(gain: float, cut: int, mask: int) -> int:
    return (np.int64(gain * SCALE) | mask) - np.int64(cut)  # type: ignore[return-value]


@kernel
def _best_prefixes(running: np.ndarray, n_bins: int, bound: float) -> tuple[np.ndarray, np.ndarray]:
    """The gain of each prefix that `n_bins` bins fit within `bound`, and each layer's last cuts."""
    size = running.shape[1] - 1 - n_bins  # the other half needs a value for each of its bins
    gains, previous = np.zeros(size + 1), np.zeros(size + 1)
    last_cuts, reach = np.empty((n_bins, size + 1), np.int32), 0
    for layer in range(n_bins):
        if size > 1024 and interrupted():
            break
        gains, previous = previous, gains
        last_cuts[layer] = 0
        earlier = last_cuts[max(layer - 1, 0), : reach + 1]
        reach = _add_bin(running, bound, layer, previous, earlier, gains, last_cuts[layer])
    gains[:n_bins] = -1.0  # too few values
    return gains[: reach + 1], last_cuts


@kernel
def _add_bin(
    running: np.ndarray,
    bound: float,
    n_cuts: int,
    previous: np.ndarray,
    previous_cut: np.ndarray,
    gains: np.ndarray,
    last_cut: np.ndarray,
) -> int:
    """Fill in each prefix's best gain and last cut, and return the longest within `bound`.

    The last cut moves right as the prefix grows, and as cuts are added. So prefixes are solved in
    halving strides, each between the answers of its two neighbours.
    """
    reach, furthest, mask, stride = len(gains) - 1, len(previous_cut) - 1, _mask(len(gains)), 1
    while 2 * stride <= reach - n_cuts:
        stride *= 2
    while stride > 0:
        for end in range(n_cuts + stride, reach + 1, 2 * stride):
            stop = min(end - 1, last_cut[end + stride] if end + stride <= reach else furthest)
            first = max(n_cuts, previous_cut[min(end, furthest)], last_cut[end - stride])
            most, at = 0, np.uint64(end)
            for cut in range(np.uint64(min(first, stop)), np.uint64(stop + 1)):
                most = max(most, _pack(previous[cut] + _gain(running, cut, at), cut, mask))
            best = np.uint64(mask - (most & mask))
            last_cut[at], gains[at] = best, previous[best] + _gain(running, best, at)
            if running[2, at] - gains[at] > bound:
                reach = end - 1
                break
        stride //= 2
    return reach
