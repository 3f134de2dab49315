from functools import partial

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, SelectPercentile
from sklearn.impute import SimpleImputer
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from infosift import FCBF, MDLP, MIDS, MRMR, LinearSVM, compare_methods, load_dataset
from infosift.study import baseline_selectors

contest = partial(compare_methods, classifiers={"NB": GaussianNB()}, n_jobs=1)


@pytest.fixture(scope="module")
def wine():
    X, y = load_dataset("wine")
    return X.mask(np.random.default_rng(0).random(X.shape) < 0.1).to_numpy(), y.to_numpy()


@pytest.mark.parametrize(
    ("entry", "twin"),
    [
        (MRMR(), MRMR(2)),
        (SelectKBest(), SelectKBest(k=2)),
        (baseline_selectors()["f_classif"], SelectKBest(k=2)),
        (MIDS(), MIDS(n_features_to_select=2)),
        (MDLP(), MDLP()),
        ("passthrough", "passthrough"),
    ],
)
def test_the_error_is_that_of_a_pipeline_on_the_same_folds(wine, entry, twin):
    X, y = wine
    pipeline = make_pipeline(SimpleImputer(strategy="median"), twin, GaussianNB())
    folds = RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0).split(X, y)
    wrong = np.concatenate([pipeline.fit(X[a], y[a]).predict(X[b]) != y[b] for a, b in folds])
    table = contest({"entry": entry}, {"wine": wine}, sizes=[2, 5]).set_index("asked")
    assert table.loc[2, "error_pct"] == pytest.approx(100 * wrong.mean())


def test_selecting_from_noise_gives_chance_error():
    noise = np.random.default_rng(0).normal(size=(62, 2000)), np.arange(62) % 2
    svm = {"SVM": LinearSVM(min_max=True)}
    table = contest({"F": SelectKBest()}, {"noise": noise}, sizes=[20], classifiers=svm)
    assert table["error_pct"].item() > 35


def test_baselines_get_at_most_half_of_the_columns(wine):
    table = contest(baseline_selectors(), {"wine": wine}, sizes=[50])
    table = table.set_index("method")
    assert table["n_features"].to_dict() == {
        "Majority class": 0,
        "All features": 13,
        **dict.fromkeys(["Random", "f_classif", "mutual_info_classif", "L1"], 6),
    }
    assert table.loc["Majority class", "error_pct"] == pytest.approx(100 * (1 - 71 / 178))
    assert table.loc["Random", "stability"] < 0.3 < table.loc["f_classif", "stability"]


def test_a_row_is_labelled_only_with_a_size_that_the_method_had(wine):
    methods = {
        "half": SelectPercentile(percentile=50),
        "all": "passthrough",
        "asked": MRMR(),
        "varies": FCBF(),
    }
    table = contest(methods, {"wine": wine}, sizes=[2, 50])
    assert table.pivot(index="asked", columns="method", values="size").to_dict("list") == {
        "half": [6, 6],
        "all": [13, 13],
        "asked": [2, 6],
        "varies": [0, 0],
    }
    assert (table["size"] == table["n_features"])[table["size"] > 0].all()


def test_one_method_can_set_the_size_of_the_others(wine):
    table = contest({"MRMR": MRMR(1), "FCBF": FCBF()}, {"wine": wine}, sizes="FCBF")
    assert table["n_features"].nunique() == 1
    assert table["n_features"].min() > 1


def test_bad_entries_are_named(wine):
    with pytest.raises(ValueError, match="'NB' is neither"):
        contest({"NB": GaussianNB()}, {"wine": wine})
    with pytest.raises(ValueError, match="sizes must be"):
        contest({"MRMR": MRMR()}, {"wine": wine}, sizes=5)
    with pytest.raises(ValueError, match="While testing 'mine' on 'wine'"):
        contest({"mine": MRMR(scheme="sum")}, {"wine": wine})


def test_a_dataset_of_tiny_classes_gets_fewer_splits():
    tiny = np.arange(8.0)[:, None], np.arange(8) // 4
    assert contest({"none": "drop"}, {"tiny": tiny}, n_splits=10)["error_pct"].item() == 50
