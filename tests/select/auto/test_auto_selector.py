import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.model_selection import KFold, RepeatedKFold, TimeSeriesSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from infosift import AdditiveClassifier, AdditiveRegressor, AutoSelector
from infosift.select.auto.rankings import METHODS


def planted(n_rows=400, n_columns=12):
    """Columns 2, 5 and 7 make up the target, and column 9 is a copy of column 2."""
    random = np.random.default_rng(0)
    X = random.normal(size=(n_rows, n_columns))
    X[:, 9] = X[:, 2]
    return X, 1.5 * X[:, 2] + X[:, 5] - X[:, 7] + 0.3 * random.normal(size=n_rows)


@pytest.mark.parametrize("classes", [False, True])
@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
def test_it_finds_the_planted_columns_and_skips_the_copy(classes, container):
    X, y = planted()
    selector = AutoSelector().fit(container(X), y > 0 if classes else y)
    assert sorted(np.where(selector.order_ == 9, 2, selector.order_)) == [2, 5, 7]
    assert sorted(selector.ranking_) == list(range(1, 13))
    assert selector.ranking_[selector.order_].tolist() == [1, 2, 3]
    chosen = selector.curve_.query("chosen")
    assert chosen[["method", "n_features"]].to_numpy().tolist() == [[selector.method_, 3]]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_searches_a_table_wider_than_the_shortlist(method):
    X, y = planted(300, 1100)
    selector = AutoSelector(methods=[method], max_features=5, keep=[0], cv=2).fit(X[:, ::-1], y)
    assert selector.order_[0] == 0
    assert {1099 - 5, 1099 - 7} <= set(selector.order_)


@pytest.mark.parametrize("shape", [(62, 300), (500, 10)])
@pytest.mark.parametrize("classes", [False, True])
def test_nothing_is_informative_in_noise(shape, classes):
    random = np.random.default_rng(1)
    X, y = random.normal(size=shape), random.normal(size=shape[0])
    with pytest.warns(UserWarning, match="Nothing is informative"):
        selector = AutoSelector(keep=[3], max_features=20).fit(X, y > 0 if classes else y)
    assert not selector.informative_
    assert selector.order_.tolist() == [3]


def test_a_kept_column_makes_its_copy_redundant():
    selector = AutoSelector(keep=[9, 0]).fit(*planted())
    assert selector.order_[:2].tolist() == [9, 0]
    assert sorted(selector.order_[2:]) == [5, 7]


def test_curves_categories_and_gaps_count_and_an_identifier_does_not():
    random = np.random.default_rng(0)
    bend, gap = random.normal(size=600), random.random(600) < 0.4
    colour = random.choice(["red", "green", "blue"], 600)
    X = pd.DataFrame(
        {
            "id": [f"row {row}" for row in range(600)],
            "noise": random.integers(100, size=600).astype(str),
            "bend": bend,
            "colour": colour,
            "gap": np.where(gap, np.nan, random.normal(size=600)),
        }
    )
    y = bend**2 + 2 * (colour == "green") + 2 * gap + random.normal(size=600)
    assert AutoSelector().fit(X, y).get_feature_names_out().tolist() == ["bend", "colour", "gap"]


def test_groups_stop_a_column_that_only_recognises_the_patient():
    random = np.random.default_rng(0)
    patient = np.repeat(np.arange(30), 10)
    X = pd.DataFrame({"patient": patient.astype(str), "noise": random.normal(size=300)})
    y = random.integers(2, size=30)[patient]
    assert AutoSelector().fit(X, y).order_.tolist() == [0]
    with pytest.warns(UserWarning, match="Nothing is informative"):
        assert AutoSelector().fit(X, y, groups=X["patient"]).n_features_ == 0


def test_time_splits_work_when_a_class_appears_late():
    X, y = planted()
    labels = np.where(np.arange(400) < 380, (y > 0) + 1, 0)
    assert {5, 7} <= set(AutoSelector(cv=TimeSeriesSplit(3)).fit(X, labels).order_)


@pytest.mark.parametrize("model", [LinearRegression(), GaussianNB(), RidgeClassifier()])
def test_the_curve_of_a_users_model_is_its_cross_validated_error(model):
    X, y = planted(150)
    regression = isinstance(model, LinearRegression)
    X, y = X[:, [2, 5, 7]], y if regression else np.where(y > 0, "yes", "no")
    curve = AutoSelector(model, cv=KFold(3)).fit(X, y).curve_
    predicted = cross_val_predict(model, X, y, cv=KFold(3))
    error = np.sqrt(np.mean((predicted - y) ** 2)) if regression else np.mean(predicted != y)
    assert curve["error"].iloc[-1] == pytest.approx(error)


def test_the_default_curve_is_that_of_the_additive_model():
    X, y = planted(150)
    curves = [
        AutoSelector(model, cv=2, max_features=4).fit(X[:, 2:8], y > 0).curve_
        for model in (None, make_pipeline(AdditiveClassifier()))  # a pipeline has no fast path
    ]
    # Below 50 rows a column both use one knot, which one column alone would exceed.
    pd.testing.assert_frame_equal(*(curve.query("n_features > 1").iloc[:, :4] for curve in curves))


def test_a_model_that_sees_interactions_finds_a_pair():
    X = np.random.default_rng(0).normal(size=(600, 3))
    X[:, 0] += 0.3  # gives column 2 a weak effect of its own, from which JMI reaches column 0
    selector = AutoSelector(KNeighborsClassifier(15), methods=["JMI"], cv=3).fit(
        X, X[:, 0] * X[:, 2] > 0
    )
    assert sorted(selector.order_) == [0, 2]


def test_repeating_the_folds_does_not_shrink_the_noise():
    X, y = planted()
    folds = list(KFold(3).split(X))
    once, twice = (AutoSelector(cv=cv).fit(X, y).curve_ for cv in (folds, 2 * folds))
    pd.testing.assert_frame_equal(once, twice)


def test_a_small_table_gets_repeated_folds():
    X, y = planted(100)
    repeated = RepeatedKFold(n_splits=3, n_repeats=4, random_state=0)
    curves = (AutoSelector(cv=cv).fit(X, y).curve_ for cv in (3, repeated))
    pd.testing.assert_frame_equal(*curves)


def test_the_additive_model_fits_a_line_whatever_the_units():
    X, _ = planted()
    y = 3 * X[:, 0] - X[:, 1]
    moved = X * 1e-3 + 1e4
    assert AdditiveRegressor().fit(moved, y).predict(moved) == pytest.approx(y, abs=1e-3)


def test_more_levels_than_indicators_are_pooled_by_their_effect():
    random = np.random.default_rng(0)
    level = random.integers(600, size=5000)
    X, y = pd.DataFrame({"zip": level.astype(str)}), random.normal(size=600)[level]
    assert AdditiveRegressor().fit(X, y).score(X, y) > 0.98


@pytest.mark.parametrize(
    ("parameters", "groups", "message"),
    [
        ({"methods": ["mrmr"]}, None, "methods must be one of"),
        ({"methods": []}, None, "methods must be one of"),
        ({"estimator": "forest"}, None, "classifier or a regressor"),
        ({"estimator": GaussianNB()}, None, "needs class labels"),
        ({"tolerance": np.nan}, None, "tolerance"),
        ({"cv": []}, None, "at least one split"),
        ({}, [1, 2], "groups has 2 values"),
        ({}, [1] * 50, "two groups"),
    ],
)
def test_bad_input_is_named(parameters, groups, message):
    with pytest.raises(ValueError, match=message):
        AutoSelector(**parameters).fit(*planted(50), groups=groups)
