"""Slow, obvious twins of the counting measures, the discretizers and the selectors."""

from collections import Counter
from itertools import pairwise
from math import log, log2, sqrt

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.metrics.cluster import contingency_matrix, expected_mutual_information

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


def forward(name, X, y, size, keep=(), corrected=False):
    order, steps, criteria = [], [], CORRECTED if corrected else CRITERIA

    def score(j):
        return criteria[name if order else "gain"](X[:, j], y, X.T[order])

    def is_related_and_new(j):
        x = X[:, j]
        copied = any(entropy(x, s) - entropy(s) < TIE for s in X.T[order])
        return p_value(x, y) <= 0.005 / X.shape[1] and not copied

    for step in range(size):
        free = [j for j in range(X.shape[1]) if j not in order]
        if corrected and name in ("difference", "quotient"):
            free = list(filter(is_related_and_new, free)) or free
        best = keep[step] if step < len(keep) else first_best(free, score)
        steps.append(score(best))
        order.append(best)
    return order, steps


def bins_for(n_rows):
    return max(3, min(16, round(1.25 * n_rows**0.25)))


def auto_bins(x, n_rows):
    """The bin of each value of a numeric column in which no value is frequent."""
    n_bins = bins_for(n_rows)
    quantiles = np.quantile(x, np.arange(1, n_bins) / n_bins, method="averaged_inverted_cdf")
    return np.searchsorted(midpoints(x) if len(set(x)) <= 2 * n_bins else quantiles, x)


def auto_categories(x, y):
    """Each value of a text column, or "rare" if it is pooled."""
    if len(set(x) - {"missing"}) <= bins_for(len(x)):
        return list(x)
    sizes = Counter(x)
    rare = np.array([1 < sizes[value] < 2 * sqrt(len(x)) for value in x])
    related = rare.any() and p_value(x[rare], y[rare]) < 1e-4
    return [v if sizes[v] >= (2 if related else 2 * sqrt(len(x))) else "rare" for v in x]


def chance(*variables):
    """The mean information between the first and the rest, by scikit-learn's exact sum."""
    rest = pd.MultiIndex.from_arrays(variables[1:]).factorize()[0]
    counts = contingency_matrix(variables[0], rest, sparse=True)
    return expected_mutual_information(counts, len(rest)) / log(2)


def p_value(x, y):
    scale = 2 * len(x) * log(2)
    return stats.chi2.sf(mi(x, y) * scale, max(chance(x, y) * scale, 1))


def gain(x, y):
    return mi(x, y) - chance(x, y)


def conditional_gain(x, y, s):
    return cmi(x, y, s) - (chance(x, s, y) - chance(x, s))


def redundancy(x, S):
    return np.mean([max(gain(x, s), 0) for s in S])


CORRECTED = {
    "gain": lambda x, y, S: gain(x, y),
    "difference": lambda x, y, S: gain(x, y) - redundancy(x, S),
    "quotient": lambda x, y, S: gain(x, y) / (redundancy(x, S) + 0.01),
    "jmi": lambda x, y, S: sum(gain(s, y) + conditional_gain(x, y, s) for s in S),
    "cmim": lambda x, y, S: min(gain(x, y), *(conditional_gain(x, y, s) for s in S)),
}


def awkward_sample(seed, n_rows):
    """A raw table with few values, gaps, a long tail and many levels; and a rare class."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.r_[[2] * 4, np.arange(n_rows - 4) % 2])
    numbers = y[:, None] * rng.random(4) + rng.normal(size=(n_rows, 4))
    numbers[:, 1], numbers[:, 2] = numbers[:, 1].clip(-1, 2).round(), np.exp(3 * numbers[:, 2])
    X = (
        pd.DataFrame(numbers)
        .add_prefix("x")
        .assign(
            flag=np.where(rng.random(n_rows) < 0.3 + 0.2 * y, "yes", "no"),
            job=(rng.zipf(1.3, n_rows) % 50).astype(str),
            town=np.char.add((y % 2).astype(str), (rng.zipf(1.8, n_rows) % 20).astype(str)),
        )
    )
    X.loc[rng.random(n_rows) < 0.05, "x3"] = np.nan
    X.loc[rng.random(n_rows) < rng.choice([0.02, 0.3]), "job"] = None
    return X, y


def auto_codes(X, y):
    columns = []
    for _, x in X.items():
        if x.dtype.kind == "f":
            codes = np.full(len(x), -1)
            codes[x.notna()] = auto_bins(x.dropna().to_numpy(), len(x))
        else:
            codes = pd.factorize(np.array(auto_categories(x.fillna("missing").to_numpy(str), y)))[0]
        columns.append(codes)
    return np.column_stack(columns)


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
