"""WEKA's folds and naive Bayes, against results of WEKA 3.6.14."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_predict

from infosift import load_dataset
from infosift.papers.weka import JavaRandom, WekaFolds, WekaNaiveBayes

ORACLES = sorted((Path(__file__).parents[1] / "oracles").glob("*.json"))


@pytest.mark.parametrize("path", ORACLES, ids=lambda path: path.stem)
def test_folds_and_naive_bayes_equal_weka(path):
    weka = json.loads(path.read_text())["weka_3.6.14"]
    X, y = load_dataset(path.stem, numeric=True)
    assert next(WekaFolds().split(X, y))[1].tolist() == weka["first_test_fold_seed1"]
    predicted = cross_val_predict(WekaNaiveBayes(), X.to_numpy(), y, cv=WekaFolds())
    assert np.sum(predicted == y) == weka["naive_bayes_10fold_seed1_correct"]


def test_java_random_gives_javas_sequence():
    random = JavaRandom(42)
    assert [random.next_int(10) for _ in range(5)] == [0, 3, 8, 4, 0]


def test_counts_start_at_one_and_missing_values_are_skipped():
    X = pd.DataFrame({"colour": ["red", "red", "blue", None]})
    model = WekaNaiveBayes().fit(X, ["a", "a", "b", "a"])
    red = np.array([4 / 6 * 3 / 4, 2 / 6 * 1 / 3])
    posterior = model.predict_proba(pd.DataFrame({"colour": ["red", None, "unseen"]}))
    np.testing.assert_allclose(posterior, [red / red.sum(), [4 / 6, 2 / 6], [4 / 6, 2 / 6]])


def test_more_folds_than_rows_is_an_error():
    with pytest.raises(ValueError, match="n_splits == 10, must be <= 4"):
        next(WekaFolds().split(np.eye(4), [0, 1, 0, 1]))
