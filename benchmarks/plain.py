"""What a careful user would write with NumPy and SciPy alone."""

import heapq
from functools import reduce
from itertools import pairwise

import numba
import numpy as np
from inputs import Case
from scipy import spatial, special, stats


def _xlogx(counts: np.ndarray) -> np.ndarray:
    return counts * np.log2(np.maximum(counts, 1))


def _entropies(columns: np.ndarray, other: np.ndarray | int = 0) -> np.ndarray:
    """The joint entropy of each row of `columns` with `other`, by one bincount."""
    (d, n), width = columns.shape, np.max(other) + 1
    cells = (columns.max() + 1) * width
    keys = columns * width + other + (np.arange(d) * cells)[:, None]
    counts = np.bincount(keys.ravel(), minlength=d * cells).reshape(d, cells)
    return np.log2(n) - _xlogx(np.arange(n + 1))[counts].sum(axis=1) / n


def _uncertainty(columns: np.ndarray, own: np.ndarray, other: np.ndarray) -> np.ndarray:
    both = own + _entropies(other[None])
    return 2 * (both - _entropies(columns, other)) / np.maximum(both, 1e-300)


def gain(case: Case) -> np.ndarray:
    columns = np.ascontiguousarray(case.codes.T)
    return _entropies(columns) + _entropies(case.y[None]) - _entropies(columns, case.y)


def jmi(case: Case) -> np.ndarray:
    columns, relevance = np.ascontiguousarray(case.codes.T), gain(case)
    order, steps, total = [relevance.argmax()], [relevance.max()], np.zeros(len(columns))
    while len(order) < case.size:
        last = columns[order[-1]]
        total += _entropies(columns, last) - _entropies(columns, last * case.n_classes + case.y)
        total += _entropies(case.y[None])
        total[order] = -np.inf
        order.append(total.argmax())
        steps.append(total.max())
    return np.array([order, steps])


def fcbf(case: Case) -> np.ndarray:
    """Each selected column's uncertainty with the labels, and 0 for the others."""
    columns = np.ascontiguousarray(case.codes.T)
    own = _entropies(columns)
    relevance, result = _uncertainty(columns, own, case.y).round(12), np.zeros(len(own))
    waiting = np.argsort(-relevance, kind="stable")[: np.count_nonzero(relevance > 0)]
    while len(waiting):
        best, waiting = waiting[0], waiting[1:]
        result[best] = relevance[best]
        if len(waiting):
            shared = _uncertainty(columns[waiting], own[waiting], columns[best])
            waiting = waiting[shared.round(12) < relevance[waiting]]
    return result


def fitness(case: Case) -> np.ndarray:
    columns = np.ascontiguousarray(case.codes.T)
    own, totals = _entropies(columns), np.zeros(len(columns))
    for j in range(1, len(columns)):
        shared = _uncertainty(columns[:j], own[:j], columns[j])
        totals[:j] += shared
        totals[j] += shared.sum()
    return _uncertainty(columns, own, case.y) - totals / (len(own) - 1)


def rrfs(case: Case) -> np.ndarray:
    columns = np.ascontiguousarray(case.codes.T, float)
    ranking = np.argsort(-gain(case).round(12), kind="stable")
    ranking = ranking[np.ptp(columns, axis=1)[ranking] > 0]
    lengths, order = np.linalg.norm(columns, axis=1), [ranking[0]]
    for j in ranking[1:]:
        if round(abs(columns[j] @ columns[order[-1]]) / lengths[j] / lengths[order[-1]], 12) < 0.8:
            order.append(j)
    return np.array(order)


def fisher(case: Case) -> np.ndarray:
    """Between-class variance over within-class variance."""
    return stats.f_oneway(*(case.floats[case.y == c] for c in range(case.n_classes))).statistic


def _tallies(case: Case) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each column: its midpoints, and the class counts below each gap and both ends."""
    tallies, one_hot = [], np.eye(case.n_classes, dtype=int)[case.y]
    for x in np.ascontiguousarray(case.floats.T):
        order = np.argsort(x)
        x = x[order]
        gaps = np.flatnonzero(np.diff(x))
        counts = one_hot[order].cumsum(axis=0)
        ends = np.vstack([0 * counts[0], counts[gaps], counts[-1]])
        tallies.append(((x[gaps] + x[gaps + 1]) / 2, ends))
    return tallies


def _best_gap(counts: np.ndarray, table: np.ndarray) -> int:
    sides = counts[1:-1] - counts[0], counts[-1] - counts[1:-1]
    left_over = sum(table[side.sum(axis=1)] - table[side].sum(axis=1) for side in sides)
    return 1 + int(np.argmax(left_over <= left_over.min() + 1e-9))


def mdlp(case: Case) -> list[np.ndarray]:
    table = _xlogx(np.arange(len(case.y) + 1))

    def split(counts: np.ndarray, low: int, high: int) -> list[int]:
        if high - low < 2:
            return []
        gap = low + _best_gap(counts[low : high + 1], table)
        parts = counts[[high, gap, high]] - counts[[low, low, gap]]
        n, k = parts.sum(axis=1), (parts > 0).sum(axis=1)
        total, signs = table[n] - table[parts].sum(axis=1), np.array([1, -1, -1])
        if total @ signs <= np.log2(n[0] - 1) + np.log2(3.0 ** k[0] - 2) - (k * total / n) @ signs:
            return []
        return [*split(counts, low, gap), gap - 1, *split(counts, gap, high)]

    return [points[split(counts, 0, len(counts) - 1)] for points, counts in _tallies(case)]


def mid(case: Case) -> list[np.ndarray]:
    """Four bits, stopping once an interval holds a single value."""
    table, result = _xlogx(np.arange(len(case.y) + 1)), []
    for points, counts in _tallies(case):
        ends = np.array([0, len(counts) - 1])
        while len(ends) < 17 and np.diff(ends).min() > 1:
            pairs = pairwise(ends)
            ends = np.union1d(ends, [a + _best_gap(counts[a : b + 1], table) for a, b in pairs])
        result.append(points[ends[1:-1] - 1])
    return result


def chimerge(case: Case) -> list[np.ndarray]:
    """A heap of the gaps' statistics; entries that a merge has outdated are skipped."""
    critical, result = stats.chi2.isf(0.05, case.n_classes - 1), []
    for points, counts in _tallies(case):
        result.append(points[_merge(counts.tolist(), critical) - 1])
    return result


def _merge(counts: list[list[int]], critical: float) -> np.ndarray:
    sides = {gap: (gap - 1, gap + 1) for gap in range(1, len(counts) - 1)}

    def entry(gap: int) -> tuple[float, int, tuple[int, int]]:
        low, high = sides[gap]
        cells = [
            (b - a, c - b) for a, b, c in zip(*(counts[i] for i in (low, gap, high)), strict=True)
        ]
        left, right = map(sum, zip(*cells, strict=True))
        statistic = sum((a * right - b * left) ** 2 / (a + b) for a, b in cells if a + b)
        return round(statistic / left / right, 9), gap, sides[gap]

    heap = sorted(map(entry, sides))
    while heap and heap[0][0] <= critical:
        _, gap, (low, high) = heapq.heappop(heap)
        if sides.get(gap) != (low, high):
            continue
        del sides[gap]
        if low in sides:
            sides[low] = sides[low][0], high
            heapq.heappush(heap, entry(low))
        if high in sides:
            sides[high] = low, sides[high][1]
            heapq.heappush(heap, entry(high))
    return np.array(list(sides), int)


def _caim(parts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    return parts.max(axis=-1) ** 2 / parts.sum(axis=-1)


def _contingency(parts: np.ndarray, totals: np.ndarray) -> np.ndarray:
    return (parts**2 / totals).sum(axis=-1) / parts.sum(axis=-1)


def interdependence(case: Case, method: str) -> list[np.ndarray]:
    """CAIM or CACC: add the best cut while the score rises, or bins are fewer than classes."""
    term, result = {"CAIM": _caim, "CACC": _contingency}[method], []
    for points, counts in _tallies(case):
        ends, score, totals = np.array([0, len(counts) - 1]), 0.0, counts[-1]
        while len(free := np.setdiff1d(np.arange(len(counts)), ends, assume_unique=True)):
            owner, terms = np.searchsorted(ends, free), term(np.diff(counts[ends], axis=0), totals)
            sums = terms.sum() - terms[owner - 1]
            sums += term(counts[free] - counts[ends[owner - 1]], totals)
            sums += term(counts[ends[owner]] - counts[free], totals)
            best = np.argmax(sums >= sums.max() * (1 - 1e-12))
            new = (
                sums[best] / len(ends) if method == "CAIM" else (sums[best] - 1) / np.log(len(ends))
            )
            if new <= score and len(ends) > case.n_classes:
                break
            ends, score = np.union1d(ends, free[best]), new
        result.append(points[ends[1:-1] - 1])
    return result


def optimal_mi(case: Case) -> list[np.ndarray]:
    """The best four bins, by dynamic programming over all the gaps."""
    table, result = _xlogx(np.arange(len(case.y) + 1)), []
    for points, counts in _tallies(case):
        spans = [np.maximum(column - column[:, None], 0) for column in counts.T]
        cost = table[reduce(np.add, spans)] - reduce(np.add, (table[span] for span in spans))
        cost[np.tril_indices(len(cost))] = np.inf
        least, previous, ends = cost[0], [], [len(cost) - 1]
        for _ in range(min(3, len(points))):
            previous.append((least[:, None] + cost).argmin(axis=0))
            least = (least[:, None] + cost).min(axis=0)
        for step in reversed(previous):
            ends.append(step[ends[-1]])
        result.append(points[np.array(ends[:0:-1], int) - 1])
    return result


def equal_width(case: Case) -> np.ndarray:
    return np.linspace(case.floats.min(axis=0), case.floats.max(axis=0), 17)[1:-1].T


def kraskov(case: Case) -> float:
    """Kraskov's first estimator, of the last column against the others, on SciPy's tree."""
    points, options = stats.zscore(case.floats), {"p": np.inf, "workers": numba.get_num_threads()}
    radii = np.nextafter(spatial.KDTree(points).query(points, [4], **options)[0][:, 0], 0)
    nats = special.digamma(len(points)) + special.digamma(3)
    for part in (points[:, :-1], points[:, -1:]):
        inside = spatial.KDTree(part).query_ball_point(part, radii, return_length=True, **options)
        nats -= special.digamma(inside).mean()
    return max(0, nats / np.log(2))
