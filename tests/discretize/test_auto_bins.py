import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift import MRMR, AutoBins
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
