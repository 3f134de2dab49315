"""ForwardMI, HybridMI and NeighborhoodRoughSet against their definitions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from infosift import (
    MRMR,
    ForwardMI,
    HEOMNeighbors,
    HybridMI,
    NeighborhoodRoughSet,
    ParzenNaiveBayes,
    knn_mutual_information,
)

rng = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "noise": rng.normal(size=240),
        "colour": rng.choice(["red", "green", "blue"], 240),
        "size": rng.normal(size=240).round(1),
        "coin": rng.choice(["heads", "tails"], 240),
        "weight": rng.normal(size=240),
    }
)
AMOUNT = X["size"] + 2 * (X["colour"] == "green") + 0.2 * rng.normal(size=240)
LABEL = np.where(AMOUNT > 0.7, "large", "small")
CATEGORICAL, CONTINUOUS = np.array([1, 3]), np.array([0, 2, 4])


def test_forward_search_finds_a_column_that_matters_only_in_a_pair():
    values = np.random.default_rng(1).uniform(-1, 1, (400, 5))
    y = (values[:, 1] > -0.4) ^ (values[:, 3] > 0)
    selector = ForwardMI(2).fit(values, y)
    assert selector.order_.tolist() == [3, 1]
    assert selector.step_scores_[1] == pytest.approx(
        knn_mutual_information(values[:, [3, 1]], y, 6)
    )


def test_copies_and_constants_go_last():
    values = np.c_[np.ones(240), X["size"], 2 * X["size"], X["noise"]]
    assert ForwardMI(2).fit(values, LABEL).order_.tolist() == [1, 3]
    assert ForwardMI(2, keep=[3]).fit(values, LABEL).order_.tolist() == [3, 1]


@pytest.mark.parametrize("model", [ParzenNaiveBayes(), HEOMNeighbors()])
def test_the_merge_is_algorithm_2(model):
    categorical = list(CATEGORICAL[MRMR().fit(X.iloc[:, CATEGORICAL], LABEL).order_])
    continuous = list(CONTINUOUS[ForwardMI().fit(X.iloc[:, CONTINUOUS], LABEL).order_])
    order = []

    def accuracy(column):
        predicted = cross_val_predict(model, X.iloc[:, [*order, column]], LABEL, cv=KFold(3))
        return np.mean(predicted == LABEL)

    while categorical and continuous:
        better = continuous if accuracy(categorical[0]) < accuracy(continuous[0]) else categorical
        order.append(better.pop(0))
    selector = HybridMI(model, cv=KFold(3)).fit(X, LABEL)
    assert selector.order_.tolist() == order + categorical + continuous
    *order, last = selector.order_
    assert selector.step_scores_[-1] == accuracy(last)


def test_a_tie_goes_to_the_categorical_list():
    assert set(HybridMI(DummyClassifier(), 2).fit(X, LABEL).order_) == set(CATEGORICAL)


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (None, LABEL),
        (LogisticRegression(class_weight={"large": 1, "small": 1.1}), LABEL),
        (None, AMOUNT),
        (LinearRegression(), AMOUNT.round().astype(int)),
    ],
)
def test_any_model_takes_text_and_gaps(model, y):
    gappy = X.mask(np.random.default_rng(2).random(X.shape) < 0.02)
    selector = HybridMI(model, 2).fit(gappy, y)
    assert list(selector.get_feature_names_out()) == ["colour", "size"]
    assert 0.8 < selector.step_scores_[-1] < 1


def test_auto_keeps_the_best_prefix():
    whole, best = (HybridMI(HEOMNeighbors(), size).fit(X, LABEL) for size in (5, "auto"))
    assert len(best.order_) < 5
    np.testing.assert_array_equal(best.order_, whole.order_[: whole.step_scores_.argmax() + 1])


def test_one_type_of_column_gets_that_types_ranking():
    for columns, ranker in [(CATEGORICAL, MRMR()), (CONTINUOUS, ForwardMI())]:
        some = X.iloc[:, columns]
        ours = HybridMI(HEOMNeighbors()).fit(some, LABEL)
        np.testing.assert_array_equal(ours.order_, ranker.fit(some, LABEL).order_)


@pytest.mark.parametrize("selector", [HybridMI, NeighborhoodRoughSet])
def test_declared_types_equal_those_of_a_frame(selector):
    coded = X.assign(**{c: pd.factorize(X[c], sort=True)[0] for c in ["colour", "coin"]})
    declared = selector(categorical_features=[1, 3]).fit(coded.to_numpy(), LABEL)
    np.testing.assert_array_equal(declared.step_scores_, selector().fit(X, LABEL).step_scores_)


def dependency(columns, k, purity):
    related = np.ones((240, 240), bool)
    if numeric := [j for j in columns if j in CONTINUOUS]:
        z = stats.zscore(X.iloc[:, numeric].to_numpy())
        distances = cdist(z, z).round(9)
        near = distances <= np.sort(distances)[:, [k]]
        related = near | near.T
    for j in set(columns) & set(CATEGORICAL):
        values = X.iloc[:, j].to_numpy()
        related &= values[:, None] == values
    return np.mean((related & (LABEL[:, None] == LABEL)).sum(1) / related.sum(1) >= purity)


@pytest.mark.parametrize(("k", "purity"), [(60, 0.7), (5, 1.0)])
def test_rough_set_follows_its_definition(k, purity):
    selector = NeighborhoodRoughSet(n_neighbors=k, purity=purity).fit(X, LABEL)
    order = selector.order_.tolist()
    for step, score in enumerate(selector.step_scores_):
        trials = [dependency([*order[:step], j], k, purity) for j in order[step:]]
        assert score == trials[0] == max(trials)
    stopped = selector.set_params(n_features_to_select="auto").fit(X, LABEL)
    size = len(stopped.order_)
    assert (np.diff(stopped.step_scores_) > 0).all()
    assert size == 5 or dependency(order[: size + 1], k, purity) <= stopped.step_scores_[-1]


@pytest.mark.parametrize(
    ("selector", "y", "message"),
    [
        (HybridMI(LogisticRegression()), AMOUNT, "needs class labels"),
        (HybridMI(LinearRegression()), LABEL, "needs a numeric y"),
        (HybridMI(3), LABEL, "must be a classifier or a regressor"),
        (NeighborhoodRoughSet(purity=0.2), LABEL, "purity"),
        (NeighborhoodRoughSet(), AMOUNT, "needs class labels"),
    ],
)
def test_errors_name_their_cause(selector, y, message):
    with pytest.raises(ValueError, match=message):
        selector.fit(X, y)


@pytest.mark.parametrize("selector", [HybridMI(HEOMNeighbors()), NeighborhoodRoughSet()])
def test_auto_never_drops_a_kept_column(selector):
    selector.set_params(n_features_to_select="auto", keep=["coin", "noise"]).fit(X, LABEL)
    assert selector.order_[:2].tolist() == [3, 0]
    assert len(set(selector.order_)) == len(selector.order_) > 2
