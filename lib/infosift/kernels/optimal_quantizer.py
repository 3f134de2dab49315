"""The bins with the least squared error, by dynamic programming (Wu, 1991)."""

import numpy as np

from infosift.kernels.compile import kernel

# Gains within this share of the total variance are ties, so that units cannot decide them.
TIE = 1e-13


@kernel
def least_squares_gaps(
    values: np.ndarray, cumulative: np.ndarray, starts: np.ndarray, n_bins: int
) -> np.ndarray:
    """Mark the gaps of a one-class tally that bound each column's best `n_bins` bins."""
    is_cut = np.ones(len(cumulative), np.bool_)
    for j in range(len(starts) - 1):
        low, size = starts[j], starts[j + 1] - starts[j]
        if size <= n_bins:
            continue
        rows, sums = _running_sums(values[low : low + size], cumulative[low : low + size + 1, 0])
        gains, previous = np.zeros(size + 1), np.zeros(size + 1)
        for end in range(1, size + 1):
            gains[end] = sums[end] ** 2 / rows[end]
        last_cut = np.zeros((n_bins, size + 1), np.int32)
        for bins in range(1, n_bins):
            gains, previous = previous, gains
            _add_bin(rows, sums, previous, last_cut[bins - 1], bins, gains, last_cut[bins])
        for gap in range(1, size):
            is_cut[low + gap] = False
        end = size
        for bins in range(n_bins - 1, 0, -1):
            end = last_cut[bins, end]
            is_cut[low + end] = True
    return is_cut


@kernel
def _running_sums(values: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Running shares of the rows, and running sums of the z-scores times their shares."""
    rows, sums = np.empty(len(counts)), np.zeros(len(counts))
    for i in range(len(counts)):
        rows[i] = (counts[i] - counts[0]) / (counts[-1] - counts[0])
    span, mean, variance = values[-1] / 2 - values[0] / 2, 0.0, 0.0
    for i in range(len(values)):
        sums[i + 1] = (values[i] / 2 - values[0] / 2) / span
        mean += sums[i + 1] * (rows[i + 1] - rows[i])
    for i in range(len(values)):
        variance += (sums[i + 1] - mean) ** 2 * (rows[i + 1] - rows[i])
    for i in range(len(values)):
        sums[i + 1] = sums[i] + (sums[i + 1] - mean) / variance**0.5 * (rows[i + 1] - rows[i])
    return rows, sums


@kernel
def _add_bin(
    rows: np.ndarray,
    sums: np.ndarray,
    previous: np.ndarray,
    previous_cut: np.ndarray,
    n_cuts: int,
    gains: np.ndarray,
    last_cut: np.ndarray,
) -> None:
    """For each prefix, the most variance that `n_cuts` cuts explain, and where the last one is.

    The last cut moves right as the prefix grows, and as cuts are added. So prefixes are solved in
    halving strides, each between the answers of its two neighbours.
    """
    size, stride = len(rows) - 1, 1
    while 2 * stride <= size - n_cuts:
        stride *= 2
    while stride > 0:
        for end in range(n_cuts + stride, size + 1, 2 * stride):
            stop = min(end - 1, last_cut[end + stride]) if end + stride <= size else end - 1
            first = min(stop, max(n_cuts, previous_cut[end], last_cut[end - stride]))
            best, most = first, -1.0
            for cut in range(np.uint64(first), np.uint64(stop + 1)):
                gain = previous[cut] + (sums[end] - sums[cut]) ** 2 / (rows[end] - rows[cut])
                if gain > most + TIE:
                    best, most = np.int64(cut), gain
            last_cut[end], gains[end] = best, most
        stride //= 2
