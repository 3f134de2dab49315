"""Slow, obvious twins of the counting measures, the discretizers and the selectors."""

from collections import Counter
from itertools import pairwise
from math import log2

import numpy as np
from scipy import stats

TIE = 1e-10


def entropy(*variables):
    counts = Counter(zip(*variables, strict=True))
    n = sum(counts.values())
    return -sum(count / n * log2(count / n) for count in counts.values())


def mi(x, y):
    return entropy(x) + entropy(y) - entropy(x, y)


def cmi(x, y, z):
    return entropy(x, z) + entropy(y, z) - entropy(x, y, z) - entropy(z)


def su(x, y):
    total = entropy(x) + entropy(y)
    return 2 * mi(x, y) / total if total else 0.0


def first_best(candidates, score):
    scores = [score(candidate) for candidate in candidates]
    return next(c for c, s in zip(candidates, scores, strict=True) if s >= max(scores) - TIE)


def midpoints(x):
    return [(a + b) / 2 for a, b in pairwise(np.unique(x))]


def mdlp(x, y):
    if not midpoints(x):
        return []
    cut = first_best(midpoints(x), lambda cut: mi(x <= cut, y))
    left, n = x <= cut, len(x)
    saved = [len(set(labels)) * entropy(labels) for labels in (y, y[left], y[~left])]
    delta = log2(3 ** len(set(y)) - 2) - (saved[0] - saved[1] - saved[2])
    if mi(left, y) <= (log2(n - 1) + delta) / n:
        return []
    return [*mdlp(x[left], y[left]), cut, *mdlp(x[~left], y[~left])]


def chimerge(x, y, alpha):
    classes, cuts = np.unique(y), midpoints(x)
    counts = [np.array([np.sum((x == v) & (y == c)) for c in classes]) for v in np.unique(x)]

    def statistic(i):
        pair = np.array(counts[i : i + 2])
        pair = pair[:, pair.any(axis=0)]
        expected = np.outer(pair.sum(axis=1), pair.sum(axis=0)) / pair.sum()
        return ((pair - expected) ** 2 / expected).sum()

    critical = stats.chi2.isf(alpha, len(classes) - 1)
    while cuts:
        i = first_best(range(len(cuts)), lambda i: -statistic(i))
        if statistic(i) > critical:
            break
        counts[i : i + 2] = [counts[i] + counts[i + 1]]
        del cuts[i]
    return cuts


CRITERIA = {
    "gain": lambda x, y, S: mi(x, y),
    "difference": lambda x, y, S: mi(x, y) - np.mean([mi(x, s) for s in S]),
    "quotient": lambda x, y, S: mi(x, y) / max(np.mean([mi(x, s) for s in S]), 1e-12),
    "jmi": lambda x, y, S: sum(mi(s, y) + cmi(x, y, s) for s in S),
    "cmim": lambda x, y, S: min(mi(x, y), *(cmi(x, y, s) for s in S)),
}


def forward(name, X, y, size, keep=()):
    order, steps = [], []

    def score(j):
        return CRITERIA[name if order else "gain"](X[:, j], y, X.T[order])

    for step in range(size):
        free = [j for j in range(X.shape[1]) if j not in order]
        best = keep[step] if step < len(keep) else first_best(free, score)
        steps.append(score(best))
        order.append(best)
    return order, steps


def ranking(scores):
    return sorted(range(len(scores)), key=lambda j: -round(scores[j], 10))


def fcbf(X, y):
    relevance, order = [su(x, y) for x in X.T], []
    for j in ranking(relevance):
        if all(su(X[:, j], X[:, s]) < relevance[j] - TIE for s in order) and relevance[j] > TIE:
            order.append(j)
    return order


def rrfs(X, y, limit):
    order = []
    for j in ranking([mi(x, y) for x in X.T]):
        x, last = X[:, j], X[:, order[-1] if order else j]
        if len(set(x)) > 1 and (
            not order or abs(x @ last) / np.linalg.norm(x) / np.linalg.norm(last) < limit - TIE
        ):
            order.append(j)
    return order


def fitness(X, y, relevance=su, redundancy=su):
    return [
        relevance(x, y) - np.mean([redundancy(x, other) for other in np.delete(X.T, j, axis=0)])
        for j, x in enumerate(X.T)
    ]


def coded_sample(seed, n_rows, n_columns=6, levels=4, n_classes=3):
    """Codes of which about half depend on the label, each with its own number of levels."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n_rows) % n_classes)
    noise = rng.integers(0, rng.integers(2, levels + 1, n_columns), (n_rows, n_columns))
    return np.where(rng.random(noise.shape) < rng.random(n_columns) - 0.3, y[:, None], noise), y
