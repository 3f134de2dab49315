"""The 2017 paper's helpers, and its notebook's independence of the published numbers."""

import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

from infosift import ChiMerge, MedianSplit, load_dataset, study
from infosift.datasets.resources import resource_path
from infosift.papers import kalpana2017 as paper
from infosift.papers.weka import WekaFolds, WekaNaiveBayes
from infosift.study import ledger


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


def test_changing_the_published_numbers_leaves_ours_alone(tmp_path, monkeypatch):
    numbers = study.published_numbers()
    changed = numbers.assign(value=(numbers["value"].astype(float) + 20).map("{:.4f}".format))
    monkeypatch.setattr(ledger, "published_numbers", lambda: changed)
    monkeypatch.setattr(study, "use_style", lambda: None)  # It would outlive the test.
    mpl.use("agg")
    scope = {}
    for cell in nbformat.read(resource_path("notebooks", "kalpana2017_igmbd.ipynb"), 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, scope)
        if "parameters" in cell.metadata.get("tags", []):
            scope.update(datasets=["weather", "pima"], n_seeds=1, output_dir=tmp_path)
    plt.close("all")

    fresh = pd.read_csv(tmp_path / "ledger.csv").query("dataset in ['Weather', 'Pima']")
    committed = pd.read_csv(resource_path("figures", "kalpana2017_igmbd", "ledger.csv"))
    np.testing.assert_allclose(fresh["ours"], committed["ours"][fresh.index])
    assert set(zip(fresh["verdict"], fresh["cause"], strict=True)) == {("differs", "unexplained")}
