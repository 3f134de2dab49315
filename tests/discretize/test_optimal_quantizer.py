from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import LBG, OptimalQuantizer


def squared_error(x, cuts):
    bins = np.searchsorted(cuts, x)
    return sum(x[bins == b].var() * np.sum(bins == b) for b in np.unique(bins))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.integers(-30, 30), min_size=1, max_size=13), st.integers(1, 3))
def test_it_equals_brute_force(values, bits):
    x = np.array(values, float)
    gaps = np.unique(x)[:-1]
    every_choice = combinations(gaps, min(len(gaps), 2**bits - 1))
    cuts = OptimalQuantizer(bits).fit(x[:, None]).cut_points_[0]
    assert squared_error(x, cuts) == pytest.approx(min(squared_error(x, c) for c in every_choice))


def test_it_finds_the_lloyd_max_cuts_and_never_trails_lbg():
    X = np.random.default_rng(0).normal(size=(100_000, 1))
    cuts = OptimalQuantizer(2).fit(X).cut_points_[0]
    np.testing.assert_allclose(cuts, [-0.9816, 0, 0.9816], atol=0.03)  # Max (1960)
    best, local = (model(4).fit(X[:500]).cut_points_[0] for model in (OptimalQuantizer, LBG))
    assert squared_error(X[:500, 0], best) <= squared_error(X[:500, 0], local)
