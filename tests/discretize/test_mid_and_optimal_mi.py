"""MID against a slow twin, and OptimalMI against trying every set of cuts."""

import math
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import MID, OptimalMI, load_dataset, mutual_information

quick = settings(max_examples=25, deadline=None, derandomize=True)
seeds = st.integers(0, 10**6)


def class_entropy(y, entropy, alpha):
    p = np.unique(y, return_counts=True)[1] / len(y)
    if entropy == "shannon":
        return -p @ np.log2(p)
    power_sum = np.sum(p**alpha)
    return (math.log(power_sum) if entropy == "renyi" else power_sum - 1) / (1 - alpha) / np.log(2)


def information(x, y, cuts, entropy="shannon", alpha=None):
    bins = np.searchsorted(cuts, x)
    within = (np.mean(bins == b) * class_entropy(y[bins == b], entropy, alpha) for b in set(bins))
    return class_entropy(y, entropy, alpha) - sum(within)


def midpoints(x):
    values = np.unique(x)
    return (values[1:] + values[:-1]) / 2


def slow_mid(x, y, bits, *measure):
    """The cuts after each bit."""
    cuts, levels = [], []
    for _ in range(bits):
        bins = np.searchsorted(cuts, x)
        parts = [(x[bins == b], y[bins == b]) for b in set(bins)]
        if all(len(set(values)) > 1 for values, _ in parts):
            for values, labels in parts:
                gaps = midpoints(values)
                gains = np.array([information(values, labels, [c], *measure) for c in gaps])
                cuts = sorted([*cuts, gaps[np.argmax(gains > gains.max() - 1e-11)]])
        levels.append(cuts)
    return levels


def sample(seed, rows, levels):
    random = np.random.default_rng(seed)
    y = np.arange(rows) % random.integers(2, 5)
    return random.integers(levels, size=(rows, 2)) + np.outer(y, [0.0, levels // 3]), y


@pytest.mark.parametrize(
    ("entropy", "alpha"), [("shannon", 2), ("renyi", 0.5), ("renyi", 5), ("tsallis", 2)]
)
@quick
@given(seed=seeds, levels=st.integers(1, 40))
def test_mid_equals_its_twin(entropy, alpha, seed, levels):
    X, y = sample(seed, 36, levels)
    full = MID(3, entropy=entropy, alpha=alpha).fit(X, y)
    fewest = MID(3, fewest_bits=True, entropy=entropy, alpha=alpha).fit(X, y)
    for j, x in enumerate(X.T):
        cuts = slow_mid(x, y, 3, entropy, alpha)
        scores = np.array([information(x, y, level, entropy, alpha) for level in cuts])
        assert list(full.cut_points_[j]) == cuts[-1]
        assert full.information_[:, j] == pytest.approx(scores, abs=1e-10)
        assert list(fewest.cut_points_[j]) == cuts[np.argmax(scores > scores.max() - 1e-11)]
        assert 2 ** fewest.bits_[j] == len(fewest.cut_points_[j]) + 1


def test_colon_has_the_published_range_of_information():
    best = MID(6).fit(*load_dataset("colon")).information_.max(axis=0)
    assert (best.min().round(4), best.max().round(4)) == (0.0103, 0.5954)


@pytest.mark.parametrize("entropy", ["renyi", "tsallis"])
def test_other_entropies_tend_to_shannons_and_survive_large_orders(entropy):
    X, y = load_dataset("wine")
    shannon = MID(1).fit(X, y).information_
    for alpha in (1 - 1e-9, 1, 1 + 1e-9):
        near = MID(1, entropy=entropy, alpha=alpha).fit(X, y).information_
        assert near == pytest.approx(shannon, abs=1e-7)
    assert np.isfinite(MID(entropy=entropy, alpha=1e4).fit(X, y).information_).all()


def test_information_counts_missing_values_and_categories():
    y = np.arange(200) % 2
    x = y + np.random.default_rng(0).normal(size=200)
    X = pd.DataFrame({"gaps": np.where(x > 1, np.nan, x), "none": np.nan, "sign": (x > 0.5)})
    mid = MID(2).fit(X.astype({"sign": "category"}), y)
    bins = mid.transform(X.astype({"sign": "category"}))
    assert mid.information_[-1] == pytest.approx([mutual_information(b, y) for b in bins.T])


@quick
@given(seed=seeds, n_bins=st.integers(1, 4), levels=st.integers(1, 9))
def test_optimal_mi_equals_brute_force(seed, n_bins, levels):
    X, y = sample(seed, 14, levels)
    for x, cuts in zip(X.T, OptimalMI(n_bins).fit(X, y).cut_points_, strict=True):
        options = [c for k in range(n_bins) for c in combinations(midpoints(x), k)]
        scores = np.array([information(x, y, option) for option in options])
        assert tuple(cuts) == options[np.argmax(scores > scores.max() - 1e-11)]


@quick
@given(seed=seeds)
def test_automatic_bins_give_the_shortest_description(seed):
    X, y = sample(seed, 120, 12)
    x, cuts = X[:, 1], OptimalMI(max_bins=6).fit(X, y).cut_points_[1]

    def length(cuts):
        choice = math.log2(math.comb(len(midpoints(x)), len(cuts)))
        shares = (len(cuts) + 1) * y.max() / 2 * math.log2(len(y))
        return choice + shares - len(y) * information(x, y, cuts)

    lengths = [length(OptimalMI(k).fit(X, y).cut_points_[1]) for k in range(1, 7)]
    assert length(cuts) == pytest.approx(min(lengths))


def test_automatic_bins_find_a_band_and_leave_noise_whole():
    random = np.random.default_rng(0)
    X = random.uniform(size=(1500, 2))
    y = (abs(X[:, 0] - 0.5) < 0.2) ^ (random.uniform(size=1500) < 0.1)
    band, noise = OptimalMI().fit(X, y).cut_points_
    assert band == pytest.approx([0.3, 0.7], abs=0.01)
    assert len(noise) == 0
    thinned = OptimalMI(3, max_candidates=100).fit(X, y).cut_points_[0]
    assert thinned == pytest.approx(band, abs=0.02)


def test_greedy_mid_never_beats_the_optimum():
    X, y = load_dataset("sonar")
    greedy = MID(2).fit(X, y).information_[-1]
    best = np.array([mutual_information(b, y) for b in OptimalMI(4).fit_transform(X, y).T])
    assert (best >= greedy - 1e-12).all()
    assert (best > greedy + 1e-3).any()


@pytest.mark.parametrize(
    ("estimator", "name"),
    [
        (MID(0), "bits"),
        (MID(entropy="gini"), "entropy"),
        (MID(alpha=float("nan")), "alpha"),
        (OptimalMI("best"), "n_bins"),
        (OptimalMI(max_bins=0), "max_bins"),
        (OptimalMI(max_candidates=0), "max_candidates"),
    ],
)
def test_bad_parameters_are_named(estimator, name):
    with pytest.raises(ValueError, match=name):
        estimator.fit(*sample(0, 10, 5))
