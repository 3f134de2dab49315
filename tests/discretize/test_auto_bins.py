import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from infosift import JMI, MRMR, AutoBins, InformationGain
from tests import naive


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 9999), st.sampled_from([40, 200, 900]))
def test_the_rows_are_grouped_as_by_the_twin(seed, n_rows):
    X, y = naive.awkward_sample(seed, n_rows)
    for ours, twins in zip(AutoBins().fit_transform(X, y).T, naive.auto_codes(X, y).T, strict=True):
        assert pd.factorize(ours)[0].tolist() == pd.factorize(twins)[0].tolist()


def test_a_default_selector_shows_the_bins_that_it_counted():
    X, y = naive.awkward_sample(0, 300)
    selector = MRMR(3).fit(X, y)
    assert isinstance(selector.discretizer_, AutoBins)
    codes = selector.discretizer_.transform(X)
    np.testing.assert_allclose(selector.scores_, [naive.mi(x, y) for x in codes.T], atol=1e-12)
    assert selector.discretizer_.bin_table(X)["column"].unique().tolist() == list(X)


def test_rare_unseen_and_seldom_missing_values_share_a_bin_that_the_table_names():
    X = pd.DataFrame({"job": ["cook"] * 50 + ["nurse"] * 40 + list("abcdefghi") + [None]})
    fitted = AutoBins().fit(X)
    later = pd.DataFrame({"job": ["a", "cook", "nurse", "pilot", None]})
    assert fitted.transform(later)[:, 0].tolist() == [0, 1, 2, 0, 0]
    rows = fitted.bin_table(X)[["interval", "count"]].to_numpy().tolist()
    assert rows == [["10 rare values", 10], ["cook", 50], ["nurse", 40]]


@pytest.mark.parametrize("codes", [(-9, -8), (998, 999), (50.5, 50.7)])
def test_frequent_special_codes_are_not_pooled(codes):
    rng = np.random.default_rng(0)
    months, y = rng.integers(0, 100, 2000).astype(float), rng.random(2000) < 0.3
    months[:120], y[:120] = codes[0], rng.random(120) < 0.9
    months[120:240], y[120:240] = codes[1], rng.random(120) < 0.02
    X = np.c_[months, 0.4 * y + rng.normal(size=2000)]
    selector = InformationGain(1).fit(X, y)
    assert selector.order_[0] == 0
    bins = selector.discretizer_.transform(X)[:, 0]
    assert [set(months[bins == bins[row]]) for row in (0, 120)] == [{code} for code in codes]


@pytest.mark.parametrize("amount", [np.exp, np.positive, lambda x: -np.exp(x)])
def test_a_mostly_zero_target_keeps_its_amounts(amount):
    X = np.random.default_rng(1).normal(size=(1000, 10))
    assert set(JMI(2).fit(X, np.where(X[:, 8] > 1.3, amount(X[:, 9]), 0)).order_) == {8, 9}


def test_a_mostly_zero_column_is_cut_at_the_quantiles_of_its_amounts():
    amounts = np.random.default_rng(0).lognormal(size=100)
    x = np.r_[amounts, np.zeros(900)][:, None]
    for X in (x, sparse.csc_array(x)):
        bins = AutoBins().fit(X).transform(x)[:, 0]
        assert bins.tolist() == [*(1 + naive.auto_bins(amounts, 100)), *[0] * 900]


def test_values_that_are_all_frequent_still_share_bins():
    x = np.random.default_rng(0).integers(100, size=(50_000, 1))
    assert AutoBins().fit(x).n_bins_[0] == 16


def test_rare_levels_keep_their_bins_if_the_target_differs_between_them():
    rng = np.random.default_rng(0)
    town = rng.integers(300, size=5000)
    X, y = pd.DataFrame({"town": town.astype(str)}), rng.random(5000) < rng.random(300)[town]
    assert AutoBins().fit(X, y).n_bins_[0] == 300
    assert AutoBins().fit(X, rng.permutation(y)).n_bins_[0] == 1
