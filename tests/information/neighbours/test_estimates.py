"""The neighbour estimators against closed forms, scikit-learn, and slow obvious twins."""

import itertools
import tracemalloc

import numba
import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import cdist
from scipy.special import digamma
from sklearn.feature_selection import SelectKBest, mutual_info_classif, mutual_info_regression

from infosift import information_scores, knn_entropy, knn_mutual_information, mutual_information
from infosift.kernels.neighbours import kd_tree

LN2 = np.log(2)
LABELS = np.arange(200) % 2
SIGNAL = LABELS + np.random.default_rng(0).normal(size=200)
NUMBERS = SIGNAL + np.random.default_rng(1).normal(size=200)
TARGETS = {"ross": LABELS, "gomez_verdejo": LABELS, "kraskov1": NUMBERS, "kraskov2": NUMBERS}
every_estimator = pytest.mark.parametrize(("estimator", "y"), TARGETS.items(), ids=list(TARGETS))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def distances(x, metric="euclidean"):
    z = stats.zscore(x.reshape(len(x), -1))
    return cdist(z, z, metric) + np.diag(np.full(len(x), np.inf))


def label_entropy(y):
    return digamma(len(y)) - digamma(np.bincount(y)[y]).mean()


@pytest.mark.parametrize("max_norm", [False, True])
@pytest.mark.parametrize(("n", "d", "levels"), [(3, 1, 9), (33, 2, 99), (700, 2, 3), (500, 5, 999)])
def test_tree_agrees_with_all_pairs(rng, n, d, levels, max_norm):
    points, queries = (rng.integers(levels, size=(d, size)).astype(float) for size in (n, 70))
    pairs = cdist(points.T, queries.T, "chebyshev" if max_norm else "euclidean")
    tree = kd_tree.build_tree(points)
    found, _ = kd_tree.nearest(tree, queries, min(n, 40), max_norm)
    np.testing.assert_allclose(found, np.sort(pairs, axis=0)[:40])
    radii = rng.uniform(-1, levels, (3, 70))
    counts = kd_tree.count_within(tree, queries, radii, max_norm)
    np.testing.assert_array_equal(counts, (pairs < radii[:, None]).sum(axis=1))


@pytest.mark.parametrize("k", [1, 3, 10])
def test_scikit_learn_agrees_without_ties(k):
    X = np.c_[SIGNAL, SIGNAL**3]
    for name, oracle in [("ross", mutual_info_classif), ("kraskov1", mutual_info_regression)]:
        y = TARGETS[name]
        expected = oracle(X, y, n_neighbors=k, random_state=0) / LN2
        np.testing.assert_allclose(
            information_scores(X, y, k, mi_estimator=name), expected, atol=1e-9
        )


def test_label_estimators_follow_their_formulas():
    X, k = np.c_[SIGNAL, NUMBERS], 4
    overall = distances(X)
    within = np.sort(np.where(LABELS[:, None] == LABELS, overall, np.inf))[:, k - 1]
    terms = {
        "ross": digamma(k) - digamma((overall <= within[:, None]).sum(axis=1)),
        "gomez_verdejo": 2 * np.log(np.sort(overall)[:, k - 1] / within),
    }
    for name, term in terms.items():
        expected = (label_entropy(LABELS) + term.mean()) / LN2
        assert knn_mutual_information(X, LABELS, k, mi_estimator=name) == pytest.approx(expected)


def test_kraskov_estimators_follow_their_formulas(rng):
    X, k = np.c_[SIGNAL, rng.normal(size=200)], 4
    margins = distances(X, "chebyshev"), distances(NUMBERS)
    joint = np.maximum(*margins)
    radius = np.sort(joint)[:, [k - 1]]
    first = sum(digamma((m < radius).sum(axis=1) + 1) for m in margins)
    extents = [np.where(joint <= radius, m, 0).max(axis=1, keepdims=True) for m in margins]
    second = 1 / k + sum(
        digamma((m <= e).sum(axis=1)) for m, e in zip(margins, extents, strict=True)
    )
    for name, term in [("kraskov1", first), ("kraskov2", second)]:
        expected = (digamma(k) + digamma(200) - term.mean()) / LN2
        assert knn_mutual_information(X, NUMBERS, k, mi_estimator=name) == pytest.approx(expected)


@pytest.mark.parametrize("n_columns", [1, 2])
def test_ties_give_the_mean_over_every_way_to_break_them(n_columns):
    X = np.array([[0, 0, 1, 1, 1, 2, 2, 2], [0, 0, 0, 1, 0, 1, 2, 1.0]])[:n_columns].T
    y, k = np.array([0, 0, 0, 0, 1, 1, 1, 1]), 2
    priorities = np.array(list(itertools.permutations(range(8))))
    terms = []
    for row, distance in enumerate(distances(X).round(6)):
        visited = np.argsort(distance + 1e-9 * priorities)
        terms.append(digamma(((y[visited] == y[row]).cumsum(axis=1) < k).sum(axis=1) + 1).mean())
    expected = (label_entropy(y) + digamma(k) - np.mean(terms)) / LN2
    assert expected > 0
    assert knn_mutual_information(X, y, k) == pytest.approx(expected)


@pytest.mark.parametrize("estimator", ["kraskov1", "kraskov2"])
@pytest.mark.parametrize("decimals", [15, 1])
def test_correlated_gaussians(rng, estimator, decimals):
    x, noise = rng.normal(size=(2, 10_000))
    y = 0.8 * x + 0.6 * noise
    estimate = knn_mutual_information(x.round(decimals), y.round(decimals), mi_estimator=estimator)
    assert estimate == pytest.approx(-np.log2(0.6), abs=0.04)


@every_estimator
def test_zero_inflated_column(rng, estimator, y):
    """Half the rows are 0 and say nothing; the rest tell which half of y the row is in."""
    half = rng.integers(2, size=8000)
    x = np.where(rng.random(8000) < 0.5, 0.0, 1 + half + rng.random(8000))
    y = half if y is LABELS else half + rng.random(8000)
    assert knn_mutual_information(x, y, mi_estimator=estimator) == pytest.approx(0.5, abs=0.04)


def test_entropy_of_a_gaussian_follows_its_units(rng):
    X = rng.normal(size=(5000, 2))
    assert knn_entropy(X) == pytest.approx(np.log2(2 * np.pi * np.e), abs=0.06)
    assert knn_entropy(X * 2.0**600) == pytest.approx(knn_entropy(X) + 1200)


@every_estimator
@pytest.mark.parametrize("x", [SIGNAL, SIGNAL.round(1)], ids=["smooth", "rounded"])
def test_what_must_not_matter(rng, estimator, y, x):
    def estimate(x, y=y):
        return knn_mutual_information(x, y, mi_estimator=estimator)

    expected, shuffle = estimate(x), rng.permutation(200)
    assert expected > 0
    assert estimate(x + 1e10) == pytest.approx(expected, abs=5e-3)  # five digits are left
    for same in (x + 1e4, x * 1e-200, x * -1e200, np.c_[x, x], np.c_[x, 3 - 2 * x, np.ones(200)]):
        assert estimate(same) == pytest.approx(expected)
    assert estimate(x[shuffle], y[shuffle]) == pytest.approx(expected)


@every_estimator
def test_several_k_are_averaged(estimator, y):
    X = np.c_[SIGNAL, NUMBERS].round(1)
    singly = [knn_mutual_information(X, y, k, mi_estimator=estimator) for k in range(4, 8)]
    together = knn_mutual_information(X, y, range(4, 8), mi_estimator=estimator)
    assert together == pytest.approx(np.mean(singly))


def test_equal_values_and_rare_labels():
    y = np.arange(50_000) < 25
    assert knn_mutual_information(np.ones(50_000), y) == 0
    assert knn_mutual_information(y * 1.0, y) == pytest.approx(mutual_information(y, y))
    assert knn_mutual_information(np.c_[np.arange(50_000) % 2, np.arange(50_000) % 3], y) < 1e-4


def test_lone_classes_are_named():
    with pytest.raises(ValueError, match=r"classes \[0, 1, 2\] are too small"):
        knn_mutual_information([0.1, 0.5, 0.9], [0, 1, 2])
    with pytest.warns(UserWarning, match=r"classes \[-7\]"):
        estimate = knn_mutual_information(np.r_[SIGNAL, 0], np.r_[LABELS, -7])
    assert estimate == pytest.approx(knn_mutual_information(SIGNAL, LABELS))


def test_scores_of_a_mixed_table():
    weak = np.where(np.arange(200) % 5, LABELS, 1 - LABELS)
    X = pd.DataFrame(
        {
            "float": SIGNAL,
            "integer": weak,
            "text": np.array(["a", "b"])[weak],
            "gaps": np.where(LABELS, np.nan, SIGNAL),
            "empty": np.nan,
            "id": [f"row{i}" for i in range(200)],
        }
    )
    counted = mutual_information(weak, LABELS)
    expected = [knn_mutual_information(SIGNAL, LABELS), counted, counted, 1, 0, 0]
    np.testing.assert_allclose(information_scores(X, LABELS), expected)
    assert knn_mutual_information(X["text"], LABELS) == pytest.approx(counted, abs=0.01)


@pytest.mark.parametrize("dtype", [float, int])
def test_sparse_scores_equal_dense_ones(rng, dtype):
    X = (np.c_[rng.normal(size=(200, 3)), SIGNAL].clip(0) * 3).astype(dtype)
    selector = SelectKBest(information_scores, k=1).fit(sparse.csr_array(X), LABELS)
    np.testing.assert_allclose(selector.scores_, information_scores(X, LABELS))
    assert selector.get_support(indices=True) == [3]


def test_threads_change_nothing(rng):
    X = rng.normal(size=(5000, 2))
    y, threads = X.sum(axis=1) + rng.normal(size=5000), numba.get_num_threads()
    expected = knn_mutual_information(X, y), knn_mutual_information(X, y > 0)
    numba.set_num_threads(1)
    try:
        assert (knn_mutual_information(X, y), knn_mutual_information(X, y > 0)) == expected
    finally:
        numba.set_num_threads(threads)


def test_a_million_pairs_take_linear_memory(rng):
    x, noise = rng.normal(size=(2, 1_000_000))
    y = 0.8 * x + 0.6 * noise
    tracemalloc.start()
    estimate = knn_mutual_information(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert estimate == pytest.approx(-np.log2(0.6), abs=0.005)
    assert peak < 200 * len(x)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: knn_mutual_information(SIGNAL, LABELS, 0), "k must be a positive integer"),
        (lambda: knn_mutual_information(SIGNAL, LABELS, [2.5]), "k must be a positive integer"),
        (lambda: knn_mutual_information(SIGNAL, LABELS, mi_estimator="x"), "must be one of"),
        (
            lambda: knn_mutual_information(SIGNAL, NUMBERS, mi_estimator="ross"),
            "needs class labels",
        ),
        (lambda: knn_mutual_information([1, 2], ["a", "b"], mi_estimator="kraskov1"), "numeric y"),
        (lambda: knn_mutual_information(SIGNAL, None), "needs a target"),
        (lambda: knn_mutual_information([1, np.inf], [0, 0]), "infinity"),
        (lambda: knn_entropy(LABELS), "repeats a value"),
        (lambda: knn_entropy([1, 2, np.nan]), "missing values"),
    ],
)
def test_errors_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
