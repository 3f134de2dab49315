"""The default path of the greedy selectors: `AutoBins`, and terms that count above chance."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import CMIM, JMI, MDLP, MRMR, RRFS, AutoBins, InformationGain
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
    for corrected, options in {True: {}, False: {"chance_correction": False}}.items():
        order, steps = naive.forward(name, codes, y, 4, keep, corrected)
        fitted = GREEDY[name](4, keep=keep, **options).fit(X, y)
        assert fitted.order_.tolist() == order
        # A series stands in for the chance level of well-filled cells; a quotient may scale it up.
        error = (5 if name == "quotient" else 0.05) / n_rows
        tolerance = {"atol": error if corrected else 1e-11, "rtol": 1e-9}
        np.testing.assert_allclose(fitted.step_scores_, steps, **tolerance)


@pytest.mark.parametrize("name", GREEDY)
def test_related_columns_come_before_noise_on_a_rare_target(name):
    for rng in map(np.random.default_rng, range(5)):
        risk = rng.normal(size=(8000, 1))
        y = rng.random(8000) < 1 / (1 + np.exp(3.3 - risk[:, 0]))
        X = np.c_[risk + rng.normal(size=(8000, 6)), rng.normal(size=(8000, 10))]
        assert max(GREEDY[name](4).fit(X, y).order_) < 6


def test_a_copy_does_not_come_before_a_weak_column():
    rng, y = np.random.default_rng(0), np.arange(100) % 2
    strong, weak = 3 * y + rng.normal(size=100), 0.4 * y + rng.normal(size=100)
    assert MRMR(2).fit(np.c_[strong, 2 * strong, weak], y).order_.tolist() == [0, 2]


@pytest.mark.parametrize("selector", [InformationGain(1), RRFS(1), JMI(1)], ids=repr)
@pytest.mark.parametrize(("n_rows", "share", "shift"), [(10_000, 0.01, 0.7), (500, 0.05, 1.2)])
def test_a_many_level_noise_column_does_not_lead_on_a_rare_target(selector, n_rows, share, shift):
    first = 0
    for rng in map(np.random.default_rng, range(100)):
        y = rng.random(n_rows) < share
        job = pd.Categorical(rng.zipf(1.2, n_rows) % (n_rows // 2))
        X = pd.DataFrame({"job": job, "real": rng.normal(size=n_rows) + shift * y})
        first += selector.fit(X, y).order_[0] == 0
    assert first <= 1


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
    steps = naive.forward("jmi", codes, y, 3, fitted.order_, applied)[1]
    np.testing.assert_allclose(fitted.step_scores_, steps, atol=5e-4 if applied else 1e-11)


def test_another_value_is_named():
    with pytest.raises(ValueError, match="chance_correction must be"):
        MRMR(1, chance_correction="yes").fit(*naive.coded_sample(0, 30))
