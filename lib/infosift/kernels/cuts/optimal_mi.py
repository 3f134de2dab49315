"""The cuts that leave the least class entropy, by dynamic programming."""

import math

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.counting.xlogx import one_bit, xlogx
from infosift.kernels.cuts.tally import impurity
from infosift.kernels.interrupts import interrupted

UNREACHABLE = 2**61


@kernel
def _only_class(cumulative: np.ndarray, value: int) -> int:
    """The class of all the rows that hold a value, or -1 if they are of several."""
    only = -1
    for label in range(cumulative.shape[1]):
        if cumulative[value + 1, label] > cumulative[value, label]:
            if only >= 0:
                return -1
            only = label
    return only


@kernel
def _candidates(cumulative: np.ndarray, first: int, last: int, limit: int) -> np.ndarray:
    """A column's two ends and the gaps between: at most `limit` of them, evenly thinned.

    No optimal cut is needed inside a run of one class (Elomaa and Rousu, 1999).
    """
    edges = np.empty(last - first + 1, np.int64)
    edges[0], size = first, 1
    previous = _only_class(cumulative, first)
    for gap in range(first + 1, last):
        current = _only_class(cumulative, gap)
        if current < 0 or current != previous:
            edges[size] = gap
            size += 1
        previous = current
    edges[size] = last
    if size - 1 > limit:
        for kept in range(1, limit + 2):
            edges[kept] = edges[kept * size // (limit + 1)]
        size = limit + 1
    return edges[: size + 1]


@kernel
def _least_impurities(
    cumulative: np.ndarray, edges: np.ndarray, max_bins: int, table: np.ndarray
) -> np.ndarray:
    """`least[k, i]`: the least impurity of k + 1 bins from edge i to the column's end."""
    end = len(edges) - 1
    least = np.full((max_bins, end), UNREACHABLE, np.int64)
    counts, rows = np.empty((cumulative.shape[1], end + 1), np.int64), np.zeros(end + 1, np.int64)
    for i in range(end + 1):
        for label in range(len(counts)):
            counts[label, i] = cumulative[edges[i], label]
            rows[i] += counts[label, i]
    # For the bin from edge i to each later one: each class's xlogx, their sum, and the impurity.
    terms, sums, first_bin = np.zeros_like(counts), np.zeros_like(rows), np.empty_like(rows)
    for i in range(end - 1, -1, -1):
        if i % 16 == 15 and interrupted():
            break
        later = range(np.uint64(i + 1), np.uint64(end + 1))
        for label in range(len(counts)):
            before = counts[label, i]
            if counts[label, i + 1] > before:  # the other classes' terms stay as they are
                for edge in later:
                    term = xlogx(counts[label, edge] - before, table)
                    sums[edge] += term - terms[label, edge]
                    terms[label, edge] = term
        for edge in later:
            first_bin[edge] = xlogx(rows[edge] - rows[i], table) - sums[edge]
        least[0, i] = first_bin[end]
        for k in range(1, max_bins):
            heads, tails, best = first_bin[i + 1 : end], least[k - 1, i + 1 :], UNREACHABLE
            for stop in range(len(heads)):
                best = min(best, heads[stop] + tails[stop])
            least[k, i] = best
    return least


@kernel
def _shortest_description(label_bits: np.ndarray, n_gaps: int, rows: float, n_classes: int) -> int:
    """The number of cuts that codes the cuts, each bin's class shares and the labels best."""
    best, shortest, cut_bits = 0, np.inf, 0.0
    for n_cuts in range(len(label_bits)):
        if n_cuts:
            cut_bits += math.log2((n_gaps - n_cuts + 1) / n_cuts)
        share_bits = (n_cuts + 1) * (n_classes - 1) / 2 * math.log2(max(rows, 2.0))
        if label_bits[n_cuts] + cut_bits + share_bits < shortest:
            best, shortest = n_cuts, label_bits[n_cuts] + cut_bits + share_bits
    return best


@kernel
def optimal_gaps(
    cumulative: np.ndarray,
    starts: np.ndarray,
    table: np.ndarray,
    max_bins: int,
    max_candidates: int,
    penalised: bool,
    row_unit: float,
) -> np.ndarray:
    """Mark the best gaps for at most `max_bins` bins, or for the shortest description."""
    is_cut = np.zeros(len(cumulative), np.bool_)
    for j in range(len(starts) - 1):
        first, last = starts[j], starts[j + 1]
        if last - first < 2:
            continue
        edges = _candidates(cumulative, first, last, max_candidates)
        least = _least_impurities(cumulative, edges, min(max_bins, len(edges) - 1), table)
        if interrupted():
            break
        n_cuts = least[:, 0].argmin()
        if penalised:
            counts = cumulative[last] - cumulative[first]
            n_cuts = _shortest_description(
                least[:, 0] * (row_unit / one_bit(table)),
                last - first - 1,
                counts.sum() * row_unit,
                np.count_nonzero(counts),
            )
        i = 0
        for k in range(n_cuts, 0, -1):
            stop = i + 1
            while impurity(cumulative, edges[i], edges[stop], table) > (
                least[k, i] - least[k - 1, stop]
            ):
                stop += 1
            is_cut[edges[stop]], i = True, stop
    return is_cut
