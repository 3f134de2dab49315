"""The 2012 paper's protocol, its readings of LBG, and the tests of why cells differ."""

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from sklearn.cluster import KMeans
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import make_pipeline

from infosift import LBG, DynamicWrapper, EqualFrequency, LinearSVM
from infosift.papers import ferreira2012 as paper
from infosift.papers import ferreira2012_gaps as gaps

EVEN = np.linspace(0, 1, 1024)[:, None]


def test_printed_ulbg1_depends_on_units():
    # An even spread over r has a squared error of r**2 / (12 * 4**bits), against a limit of r / 20.
    assert paper.ULBG1().fit(EVEN * [1, 100, 1000, 0]).bits_.tolist() == [1, 4, 6, 0]


def test_uniform_start_is_k_means_from_even_codewords():
    x = np.random.default_rng(0).normal(size=(200, 1))
    start = x.min() + np.ptp(x) * np.array([[1], [3], [5], [7]]) / 8
    expected = KMeans(4, init=start, tol=0).fit_predict(x)
    np.testing.assert_array_equal(paper.UniformStartLBG(2, None).fit_transform(x)[:, 0], expected)


def test_repeated_quantiles_skip_bin_numbers():
    assert set(paper.RepeatedQuantiles(4).fit_transform([[0.0]] * 9 + [[1.0]])[:, 0]) == {0, 3}


def test_total_bits():
    X, y = np.c_[EVEN, EVEN > 0.5], EVEN[:, 0] > 0.5
    models = EqualFrequency(64), LBG(7), paper.ULBG1(), DynamicWrapper(LBG(), LinearSVM())
    assert [paper.total_bits(model.fit(X, y)) for model in models] == [12, 14, 2, 2]


def test_samples_follow_the_rule_and_drop_constant_columns():
    y = np.repeat([0, 1, 2], [300, 7, 2])
    X = np.c_[np.arange(len(y)), np.ones(len(y))]
    split = paper.Protocol().split(X, y, run=0)
    assert np.bincount(y[np.unique(split.train)]).tolist() == [100, 4, 1]
    assert split.X.shape[1] == 1
    assert set(split.train) != set(paper.Protocol().split(X, y, run=1).train)
    assert (
        np.bincount(y[paper.Protocol(equal_classes=True).split(X, y, 0).train]).tolist() == [52] * 3
    )


def test_errors_with_and_without_the_training_rows():
    y = np.array([0, 0, 0, 0, 1, 1])
    errors = paper.Split(y[:, None], y, np.array([0, 4])).errors(np.array([0, 0, 0, 0, 1, 0]))
    assert errors == {"error_pct": 25, "held_out_pct": 50, "unweighted_pct": 25}


def test_evaluate_gives_a_row_for_each_run_and_model():
    models = {"guess": DummyClassifier(), "binned": make_pipeline(LBG(1), LinearSVM())}
    y = np.arange(20) % 2
    with parallel_config(backend="sequential"):
        runs = paper.Protocol(runs=3).evaluate(models, {"toy": (y[:, None] * 0.01, y)})
    assert len(runs) == 6
    assert paper.summarize(runs)["held_out_pct"].tolist() == [50, 0]


def cells(published, ours):
    keys = [("3", "Contraceptive", method, "error_pct") for method in "ab"]
    index = pd.MultiIndex.from_tuples(keys, names=["table", "dataset", "method", "quantity"])
    return pd.DataFrame({"published": published, "ours": ours}, index)


def test_test_size_and_noise():
    assert gaps.smallest_test_size(pd.Series([35.0, 35.83])) == 12
    band = gaps.noise_band(cells([50.0, 50.5], [50.0, 49.5]), 0.0)  # 10 runs of 20 rows
    assert band.tolist() == pytest.approx([1.96 * 100 * np.sqrt(0.25 / 200)] * 2)


@pytest.mark.parametrize(
    ("variant", "expected"),
    [([21, 24], [True, False]), ([21, 35], [False, False]), ([21, np.nan], [True, False])],
)
def test_a_variant_must_help_its_whole_row(variant, expected):
    row = cells([20.0, 20.0], [26.0, 26.0])
    assert gaps.closed_by(row, pd.Series(variant, row.index)).tolist() == expected
