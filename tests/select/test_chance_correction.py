"""The default path of the greedy selectors: `AutoBins`, and terms that count above chance."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import CMIM, JMI, MDLP, MRMR, AutoBins
from tests import naive

GREEDY = {
    "difference": MRMR,
    "quotient": partial(MRMR, scheme="quotient"),
    "jmi": JMI,
    "cmim": CMIM,
}


@pytest.mark.parametrize("name", GREEDY)
@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(0, 9999), st.sampled_from([60, 300]), st.sampled_from([[], [4], [3, 1]]))
def test_the_default_equals_its_twin_and_so_does_the_plain_criterion(name, seed, n_rows, keep):
    X, y = naive.awkward_sample(seed, n_rows)
    codes = naive.auto_codes(X, y)
    varies = np.ptp(codes, axis=0) > 0  # The twin has no rule for one-bin columns.
    X, codes = X.loc[:, varies], codes[:, varies]
    for twin, options in {f"corrected {name}": {}, name: {"chance_correction": False}}.items():
        order, steps = naive.forward(twin, codes, y, 4, keep)
        fitted = GREEDY[name](4, keep=keep, **options).fit(X, y)
        assert fitted.order_.tolist() == order
        np.testing.assert_allclose(fitted.step_scores_, steps, rtol=1e-9, atol=1e-11)


def times_second(selector, noise_levels, weak_levels, effect):
    """In 40 tables, how often a weak column is preferred to noise, after a strong one."""
    found = 0
    for rng in map(np.random.default_rng, range(40)):
        y = rng.integers(2, size=200)
        weak = pd.qcut(effect * y + rng.normal(size=200), weak_levels, labels=False)
        X = np.c_[y + rng.normal(size=200), weak, rng.integers(noise_levels, size=(200, 5))]
        found += selector.set_params(keep=[0]).fit(X, y).order_[1] == 1
    return found


@pytest.mark.parametrize(
    ("name", "noise_levels", "weak_levels", "effect"),
    [("difference", 2, 10, 0.7), ("quotient", 2, 10, 0.7), ("jmi", 10, 2, 1.3)],
)
def test_the_number_of_levels_does_not_put_noise_ahead(name, noise_levels, weak_levels, effect):
    corrected = times_second(GREEDY[name](2), noise_levels, weak_levels, effect)
    plain = times_second(
        GREEDY[name](2, chance_correction=False), noise_levels, weak_levels, effect
    )
    assert corrected >= plain + 8


@pytest.mark.parametrize(
    ("discretizer", "asked", "applied"),
    [
        ("auto", "auto", True),
        (AutoBins(), "auto", True),
        (MDLP(), "auto", False),
        (None, "auto", False),
        (None, True, True),
    ],
)
def test_the_correction_is_a_choice_apart_from_the_coding(discretizer, asked, applied):
    X, y = naive.coded_sample(0, 150)
    fitted = JMI(3, discretizer=discretizer, chance_correction=asked).fit(X, y)
    assert fitted.chance_correction_ is applied
    codes = X if discretizer is None else fitted.discretizer_.transform(X)
    steps = naive.forward("corrected jmi" if applied else "jmi", codes, y, 3, fitted.order_)[1]
    np.testing.assert_allclose(fitted.step_scores_, steps, atol=1e-11)


def test_another_value_is_named():
    with pytest.raises(ValueError, match="chance_correction must be"):
        MRMR(1, chance_correction="yes").fit(*naive.coded_sample(0, 30))
