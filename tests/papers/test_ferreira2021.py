"""The shared-fold evaluation against plain pipelines."""

import numpy as np
import pytest
from joblib import parallel_config
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.pipeline import make_pipeline

from infosift import FCBF, MDLP, FitnessFilter, LinearSVM
from infosift.papers.asu import RawIfUncutMDLP, Rounding, asu_fcbf
from infosift.papers.ferreira2021 import Fold, evaluate_subsets, load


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
    fold = Fold(np.asarray(MDLP().fit_transform(X, y)), y.to_numpy())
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
