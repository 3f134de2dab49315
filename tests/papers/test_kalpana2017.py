"""The 2017 paper's helpers."""

import numpy as np
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

from infosift import ChiMerge, MedianSplit, load_dataset
from infosift.papers import kalpana2017 as paper
from infosift.papers.weka import WekaFolds, WekaNaiveBayes


@pytest.mark.parametrize("name", ["weather", "breast_wisconsin"])
def test_shared_evidence_equals_refitting(name):
    [(X, y)] = paper.load_as_published(name).values()
    cv = WekaFolds(5)
    evidence = paper.HeldOutEvidence(X, y, cv)
    selector = paper.AboveMedianGain(MedianSplit()).set_output(transform="pandas")

    def refitted(model, table):
        return pytest.approx(100 * np.mean(cross_val_predict(model, table, y, cv=cv) == y))

    assert evidence.subset_accuracies(2)[0, 2] == refitted(WekaNaiveBayes(), X.iloc[:, [0, 2]])
    pipeline = make_pipeline(selector, WekaNaiveBayes())
    assert evidence.accuracy_selecting_in_folds(selector) == refitted(pipeline, X)


def test_gains_that_tie_at_the_median_are_dropped():
    y = np.arange(8) % 2
    X = np.c_[np.zeros((8, 3)), y]
    assert paper.AboveMedianGain(None).fit(X, y).order_.tolist() == [3]


@pytest.mark.parametrize("alpha", [0.01, 0.1, 0.2])
def test_the_trace_ends_at_chimerges_cuts(alpha):
    X, y = load_dataset("weather")
    last = paper.merge_trace(X["temperature"], y, alpha)["intervals"].iloc[-1]
    groups = [[float(value) for value in group.split()] for group in last.split("|")]
    bins = ChiMerge(alpha).fit(X[["temperature"]].to_numpy(), y).transform(np.c_[np.hstack(groups)])
    assert bins.ravel().tolist() == [n for n, group in enumerate(groups) for _ in group]
