"""The information that chance alone gives, and the test that is built on it."""

import numpy as np
import pandas as pd
import pytest

from infosift.columns import read_sample
from infosift.information.counting import exact_codes
from infosift.select.counting_selector import Problem
from tests import naive

NULLS = {
    "well filled": (600, 0.5, lambda rng, shape: rng.integers(4, size=shape)),
    "few rows": (40, 0.5, lambda rng, shape: rng.integers(5, size=shape)),
    "a rare class": (3000, 0.01, lambda rng, shape: rng.integers(10, size=shape)),
    "many levels": (1000, 0.5, lambda rng, shape: rng.integers(250, size=shape)),
    "a long tail": (3000, 0.02, lambda rng, shape: rng.zipf(1.2, shape) % 250),
}


def null_problem(name, n_columns):
    n_rows, share, draw = NULLS[name]
    X, y = draw(np.random.default_rng(0), (n_rows, n_columns)), np.arange(n_rows) < share * n_rows
    table = read_sample(pd.DataFrame(X), y)
    return X, y, Problem(table, exact_codes(table), [])


@pytest.mark.parametrize("name", NULLS)
def test_the_chance_level_is_scikit_learns_expected_information(name):
    X, y, problem = null_problem(name, 5)
    expected = [naive.chance(x, y) for x in X.T]
    np.testing.assert_allclose(problem.chance_relevance, expected, rtol=3e-3)


@pytest.mark.parametrize("name", NULLS)
def test_noise_is_not_significant_more_often_than_stated(name):
    problem = null_problem(name, 2000)[2]
    p_values = problem.chance.p_values(problem.relevance(), problem.chance_relevance)
    assert (p_values < 0.01).mean() < 0.015
    assert 0.4 < (p_values < 0.5).mean() < 0.6
