"""FisherRatio against its formula."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from infosift import FisherRatio


def slow_ratios(X, y):
    pairs = list(combinations([X[y == label] for label in set(y)], 2))
    between = sum((np.nanmean(a, axis=0) - np.nanmean(b, axis=0)) ** 2 for a, b in pairs)
    return np.sqrt(between / sum(np.nanvar(a, axis=0) + np.nanvar(b, axis=0) for a, b in pairs))


def test_two_classes_by_hand():
    fitted = FisherRatio(1).fit([[7, 0], [7, 6], [7, 9], [7, 17]], [0, 0, 1, 1])
    np.testing.assert_allclose(fitted.scores_, [0, (13 - 3) / np.sqrt(9 + 16)])
    assert fitted.order_.tolist() == [1]


@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array, lambda X: X * 1e200])
@pytest.mark.parametrize("n_classes", [2, 5])
def test_equals_the_formula(container, n_classes):
    rng = np.random.default_rng(0)
    y = rng.integers(n_classes, size=80)
    X = rng.poisson(1 + np.outer(y, rng.random(6))).astype(float)
    X[rng.random(X.shape) < 0.1] = np.nan
    np.testing.assert_allclose(FisherRatio().fit(container(X), y).scores_, slow_ratios(X, y))


def test_categories_score_as_their_best_indicator():
    y = np.arange(40) % 2
    kind = np.where(y == 1, "b", np.tile(list("aaccb"), 8))
    X = pd.DataFrame({"id": [f"row {i}" for i in range(40)], "kind": kind, "perfect": y})
    fitted = FisherRatio().fit(X, y)
    indicators = pd.get_dummies(kind).to_numpy(float)
    assert fitted.scores_[1] == pytest.approx(slow_ratios(indicators, y).max())
    assert fitted.order_.tolist() == [2, 1, 0]
    assert np.isfinite(fitted.scores_).all()
