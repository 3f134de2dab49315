import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.exceptions import NotFittedError

from infosift import MDLP, ChiMerge, EqualFrequency, EqualWidth, MedianSplit, load_dataset
from infosift.kernels.cuts.chimerge import chi_square
from infosift.kernels.cuts.tally import sort_with_order
from tests import naive

quick = settings(max_examples=40, deadline=None, derandomize=True)


@st.composite
def labelled_columns(draw):
    rng = np.random.default_rng(draw(st.integers(0, 9999)))
    y = np.arange(draw(st.integers(4, 60))) % draw(st.integers(2, 4))
    x = y[:, None] * draw(st.floats(0, 4)) + rng.normal(size=(len(y), 2))
    return x.round(draw(st.integers(0, 2))), y


@quick
@given(labelled_columns())
def test_mdlp_equals_its_twin(sample):
    X, y = sample
    for x, cuts in zip(X.T, MDLP().fit(X, y).cut_points_, strict=True):
        np.testing.assert_allclose(cuts, naive.mdlp(x, y), atol=1e-12)


@quick
@given(labelled_columns(), st.sampled_from([0.01, 0.05, 0.3]))
def test_chimerge_equals_its_twin(sample, alpha):
    X, y = sample
    for x, cuts in zip(X.T, ChiMerge(alpha).fit(X, y).cut_points_, strict=True):
        np.testing.assert_allclose(cuts, naive.chimerge(x, y, alpha), atol=1e-12)


@quick
@given(st.lists(st.integers(-3, 3) | st.just(0), min_size=1, max_size=50), st.integers(2, 70))
def test_equal_frequency_leaves_no_bin_empty(values, n_bins):
    fitted = EqualFrequency(n_bins).fit(np.c_[values])
    sizes = np.bincount(fitted.transform(np.c_[values])[:, 0], minlength=fitted.n_bins_[0])
    assert sizes.all()
    assert min(2, len(set(values))) <= len(sizes) <= n_bins


@quick
@given(st.lists(st.floats(allow_infinity=False) | st.floats(1, 1 + 1e-14), min_size=1))
def test_the_packed_sort_is_exact(values):
    ascending, order = sort_with_order(np.array([values]))
    np.testing.assert_array_equal(ascending[0], np.sort(values))
    np.testing.assert_array_equal(np.array(values)[order[0]], ascending[0])


@pytest.mark.parametrize("n_bins", [2, 4, 16, 64])
def test_unsupervised_cuts_and_bins_equal_numpy(n_bins):
    X = np.random.default_rng(0).normal(size=(1200, 3))
    quantiles = np.quantile(X, np.arange(1, n_bins) / n_bins, 0, method="averaged_inverted_cdf")
    widths = np.linspace(X.min(axis=0), X.max(axis=0), n_bins + 1)[1:-1]
    for discretizer, expected in [
        (EqualFrequency(n_bins), quantiles),
        (EqualWidth(n_bins), widths),
    ]:
        bins = discretizer.fit_transform(X)
        np.testing.assert_allclose(discretizer.cut_points_, expected.T, atol=1e-12)
        for j, cuts in enumerate(discretizer.cut_points_):
            np.testing.assert_array_equal(bins[:, j], np.searchsorted(cuts, X[:, j]))


def test_median_split_gives_the_papers_table_3():
    X = load_dataset("weather")[0][["temperature", "humidity"]]
    fitted = MedianSplit().fit(X)
    assert np.ravel(fitted.cut_points_).tolist() == [72, 82.5]
    assert "".join(map(str, fitted.transform(X)[:, 0])) == "11100000011010"


@pytest.mark.parametrize("scale", [0.1, 0.3, 1 / 7, 1e-9])
def test_values_on_equal_width_cuts_go_left_in_any_units(scale):
    x = np.arange(11.0)[:, None]
    assert EqualWidth(10).fit_transform(x * scale)[:, 0].tolist() == [0, *range(10)]


def test_chi_square_ignores_an_absent_class():
    cumulative = np.array([[0, 0, 0], [4, 1, 0], [5, 5, 0]])
    assert chi_square(cumulative, 0, 1, 2) == pytest.approx(3.6)


@pytest.mark.parametrize("discretizer", [MDLP(), ChiMerge()])
def test_ties_are_never_split(discretizer):
    x, y = np.repeat([1, 2], 20), np.tile(np.repeat([0, 1], 10), 2)
    assert discretizer.fit(np.c_[x], y).cut_points_[0].size == 0


def test_an_uncut_column_stays_in_the_output():
    bins = MDLP().fit_transform(np.c_[np.arange(20)], np.arange(20) % 2)
    assert bins.tolist() == [[0]] * 20


def test_bin_table_has_exact_edges_counts_and_shares():
    X = pd.DataFrame({"x": [*(1 + np.arange(8) * 1e-7), np.nan], "kind": list("aaabbbbbc")})
    fitted = EqualFrequency(4).fit(X)
    table = fitted.bin_table(X, list("nnnyyyyyy"))
    x, kind = table[table["column"] == "x"], table[table["column"] == "kind"]
    assert x["interval"].is_unique
    assert x["upper"][:3].tolist() == x["lower"][1:4].tolist() == fitted.cut_points_[0].tolist()
    assert x["count"].tolist() == [2, 2, 2, 2, 1]
    assert x["share_y"].tolist() == [0, 0.5, 1, 1, 1]
    assert kind[["interval", "count"]].to_numpy().tolist() == [["a", 3], ["b", 5], ["c", 1]]


def test_bin_table_shows_dates_and_target_means():
    X = pd.DataFrame({"day": pd.date_range("2020-01-01", periods=5)})
    table = MedianSplit().fit(X).bin_table(X, [0.5, 1.5, 2.5, 3.5, 4.5])
    assert table["interval"].tolist() == ["(-inf, 2020-01-03]", "(2020-01-03, inf)"]
    assert table["mean_target"].tolist() == [1.5, 4]


@pytest.mark.parametrize("discretizer", [EqualWidth(0), EqualFrequency(2.5), ChiMerge(alpha=5)])
def test_a_bad_parameter_is_named(discretizer):
    with pytest.raises((TypeError, ValueError), match=next(iter(discretizer.get_params()))):
        discretizer.fit([[1], [2]], [0, 1])


def test_counting_the_bins_of_an_unfitted_discretizer_says_so():
    with pytest.raises(NotFittedError):
        EqualWidth().n_bins_.sum()
