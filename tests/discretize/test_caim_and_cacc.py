"""CAIM and CACC against their definitions."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import CACC, CAIM


def quanta(x, y, cuts):
    bins = np.searchsorted(cuts, x)
    return np.array([np.bincount(bins[y == label], minlength=len(cuts) + 1) for label in set(y)])


def caim(counts):
    return np.mean(counts.max(axis=0) ** 2 / counts.sum(axis=0))


def cacc(counts):
    rows = counts.sum()
    fit = (counts**2 / np.outer(counts.sum(axis=1), counts.sum(axis=0))).sum()
    spread = rows * (fit - 1) / math.log(counts.shape[1])
    return spread / (spread + rows)  # CACC squared: the root would magnify rounding near 0


def slow_cuts(x, y, criterion):
    values = np.unique(x)
    candidates, cuts, score = list((values[1:] + values[:-1]) / 2), [], 0.0
    while candidates:
        scores = np.array([criterion(quanta(x, y, sorted([*cuts, c]))) for c in candidates])
        best = np.argmax(scores > scores.max() - 1e-11)
        if scores[best] <= score + 1e-11 and len(cuts) + 1 >= len(set(y)):
            break
        cuts.append(candidates.pop(best))
        score = scores[best]
    return sorted(cuts)


@pytest.mark.parametrize(("method", "criterion"), [(CAIM, caim), (CACC, cacc)])
@settings(max_examples=40, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**6), levels=st.integers(1, 20), classes=st.integers(2, 5))
def test_cuts_follow_the_definition(method, criterion, seed, levels, classes):
    random = np.random.default_rng(seed)
    y = np.arange(random.integers(classes, 40)) % classes
    X = random.integers(levels, size=(len(y), 3)) + np.outer(y, [0.0, 1.0, 3.0])
    for x, cuts in zip(X.T, method().fit(X, y).cut_points_, strict=True):
        assert list(cuts) == slow_cuts(x, y, criterion)


def test_cacc_separates_five_runs_of_three_classes():
    x, y = np.arange(15.0)[:, None], np.repeat([0, 1, 2, 0, 1], 3)
    assert list(CACC().fit(x, y).cut_points_[0]) == [2.5, 5.5, 8.5, 11.5]


@pytest.mark.parametrize("method", [CAIM, CACC])
def test_a_class_seen_only_in_missing_rows_forces_no_cut(method):
    x = np.array([1, 2, 3, 4, np.nan, np.nan])[:, None]
    assert list(method().fit(x, [0, 0, 1, 1, 2, 2]).cut_points_[0]) == [2.5]
