"""The shared-fold evaluation against plain pipelines."""

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from infosift import FCBF, MDLP, RRFS, FitnessFilter, LinearSVM
from infosift.papers.asu import RawIfUncutMDLP, Rounding, asu_fcbf
from infosift.papers.ferreira2021 import (
    PooledRRFS,
    TrainingRows,
    evaluate_subsets,
    fit_enough,
    load,
    second_opinion,
)


@pytest.fixture(autouse=True)
def no_worker_processes():
    with parallel_config("sequential"):
        yield


def test_errors_are_those_of_a_pipeline_for_each_method():
    data = load("hepatitis")
    X, y = data["Hepatitis"]
    selectors = {"FCBF": asu_fcbf(), "FF": FitnessFilter(discretizer=Rounding())}

    def choose(fold):
        return {name: fold.select(selector) for name, selector in selectors.items()}

    results = evaluate_subsets(choose, data, RawIfUncutMDLP(), 10).loc["Hepatitis"]
    for name, selector in selectors.items():
        pipeline = make_pipeline(RawIfUncutMDLP(), selector, LinearSVM(min_max=True))
        wrong = cross_val_predict(pipeline, X, y, cv=10) != y
        assert results.loc[name, "error_pct"] == pytest.approx(100 * wrong.mean())


def test_selecting_among_a_selection_is_the_filters_own_post_processing():
    X, y = load("wdbc")["WBCD"]
    fold = TrainingRows(np.asarray(MDLP().fit_transform(X, y)), y.to_numpy())
    first = FCBF(discretizer=None)
    chained = fold.select(FitnessFilter(0.1, discretizer=None), among=fold.select(first))
    assert 0 < len(chained) < len(first.order_)
    assert list(chained) == list(fold.select(FitnessFilter(0.1, after=first, discretizer=None)))


def test_a_row_on_the_plane_widens_the_range_of_errors():
    data = {"line": (np.array([[0.0], [0], [4], [4], [2]]), np.array([0, 0, 1, 1, 1]))}
    cv = [(np.arange(4), np.array([0, 4]))]
    results = evaluate_subsets(lambda fold: {"all": fold.columns}, data, None, cv)
    assert results.loc["line", "all"].tolist() == [1, 50, 0, 50]


def test_an_empty_subset_predicts_the_largest_class():
    data = {"line": (np.arange(8.0)[:, None], np.arange(8) < 2)}

    def choose(fold):
        return {"none": fold.select(asu_fcbf(), among=fold.columns[:0])}

    assert evaluate_subsets(choose, data, None, LeaveOneOut())["error_pct"].item() == 25


def test_pooled_rrfs_is_rrfs_among_the_most_relevant_columns():
    X, y = load("wine")["Wine"]
    fold = TrainingRows(RawIfUncutMDLP().fit_transform(X, y), y.to_numpy())
    pooled = PooledRRFS(9).fit(fold.X, y)
    pool = np.argsort(-pooled.scores_)[:9]
    assert list(pooled.order_) == list(fold.select(RRFS(discretizer=None), among=pool))
    assert len(pooled.order_) < len(fold.select(RRFS(9, discretizer=None)))


@pytest.mark.parametrize("threshold", [-0.05, 0, 0.05])
def test_raising_the_threshold_equals_fitting_again(threshold):
    X, y = load("ionosphere")["Ionosphere"]
    loose, strict = (FitnessFilter(t, discretizer=MDLP()).fit(X, y) for t in (-1, threshold))
    assert list(fit_enough(loose, threshold)) == list(strict.order_)


def test_a_second_opinion_reaches_exact_sizes_and_errors_within_its_ties():
    quantities = 2 * ["n_features"] + 3 * ["error_pct"]
    rows = pd.DataFrame({"quantity": quantities, "published": ["5", "4", "11.00", "12.01", "7.9"]})
    rows = rows.assign(table="2", dataset="Wine", method="FF", run="FF", ours=0.0)
    numbers = {"n_features": 5.8, "error_pct": 10, "least_error_pct": 9, "most_error_pct": 12}
    results = pd.DataFrame(numbers, pd.MultiIndex.from_tuples([("Wine", "FF")]))
    outcomes = second_opinion(rows, results)["outcome"].tolist()
    assert outcomes == ["reached", "missed", "reached", "nearly reached", "missed"]
