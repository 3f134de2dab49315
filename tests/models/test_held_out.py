"""The one evaluation loop against scikit-learn's, and the fast paths against refitting."""

import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import brier_score_loss
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB

from infosift import AdditiveClassifier, HEOMNeighbors, ParzenNaiveBayes, load_dataset
from infosift.columns import declares, read_sample
from infosift.models import Fold, cross_validate, split_rows, summarize
from infosift.models.folds import SubsetPredictor

CV = KFold(4, shuffle=True, random_state=0)


def folds_of(X, y, fast=False):
    table = read_sample(X, y)
    return [Fold(X, table.target, *split, table if fast else None) for split in CV.split(X)]


def records(model, folds, subsets, probabilities=False):
    def trials(fold):
        predictions = fold.predict(model, subsets, probabilities)
        return (({"method": number}, p) for number, p in enumerate(predictions))

    return pd.DataFrame(cross_validate(trials, folds, by_row=True))


def test_a_quantity_gets_the_root_mean_squared_error():
    X = load_dataset("wine")[0]
    y = X.pop("alcohol")
    summary = summarize(records(Ridge(), folds_of(X, y), [[], [0, 5]]))
    for row, model in enumerate([DummyRegressor(), Ridge()]):
        pair = X.iloc[:, [0, 5]]
        errors = -cross_val_score(model, pair, y, cv=CV, scoring="neg_root_mean_squared_error")
        pooled = np.sqrt(np.mean((cross_val_predict(model, pair, y, cv=CV) - y) ** 2))
        expected = [pooled, errors.mean(), errors.std(ddof=1)]
        assert summary.loc[row, ["rmse", "fold_rmse", "fold_error_sd"]].tolist() == pytest.approx(
            expected
        )


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_classes_get_errors_and_brier_scores_though_a_fold_lacks_one():
    X, y = load_dataset("wine")
    y = np.where(y.index == 5, "a lone one", y.astype(str))
    rows = records(GaussianNB(), folds_of(X, y), [[], range(13)], probabilities=True)
    for number, model in enumerate([DummyClassifier(), GaussianNB()]):
        chances = cross_val_predict(model, X, y, cv=CV, method="predict_proba")
        losses = np.concatenate([*rows.loc[rows["method"] == number, "losses"]])
        assert losses.mean() == pytest.approx(brier_score_loss(y, chances))
        wrong = cross_val_predict(model, X, y, cv=CV) != y
        assert summarize(rows).loc[number, "error_pct"] == pytest.approx(100 * wrong.mean())


@pytest.mark.parametrize("model", [HEOMNeighbors(), ParzenNaiveBayes(), AdditiveClassifier()])
def test_a_fast_path_predicts_as_a_refit_does(model):
    X, y = load_dataset("heart")
    slow, fast = (folds_of(X, y, fast)[0].predict(model, [[0, 2, 7]], True) for fast in (0, 1))
    np.testing.assert_allclose(fast, slow, atol=1e-12)


def test_a_subclass_inherits_a_fast_path_unless_it_adds_methods():
    assert declares(type("Renamed", (HEOMNeighbors,), {})(), SubsetPredictor)

    class Stubborn(HEOMNeighbors):
        def predict(self, X):
            return self.classes_[[0]].repeat(len(X))

    fold = folds_of(*load_dataset("heart"), fast=True)[0]
    assert set(fold.predict(Stubborn(), [[0, 2]])[0]) == {fold.target.classes[0]}


def test_a_splitter_may_warn_of_anything_but_a_small_class():
    target = read_sample(np.zeros((21, 1)), [0] * 10 + [1] * 10 + [2]).target
    with pytest.warns(UserWarning, match="groups parameter is ignored"):
        split_rows(CV, target, groups=np.arange(21) % 7)
    with warnings.catch_warnings(action="error"):
        assert len(split_rows(5, target)) == 5
