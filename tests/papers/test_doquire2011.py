"""The 2011 paper's protocol against plain scikit-learn loops and hand-sized cases."""

import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config
from sklearn.model_selection import KFold, cross_val_predict

from infosift import HEOMNeighbors, HybridMI, NeighborhoodRoughSet, ParzenNaiveBayes, load_dataset
from infosift.papers import doquire2011 as paper


@pytest.mark.parametrize("name", paper.TOY_RULES)
def test_toy_labels_come_from_x3_with_the_same_class_shares(name):
    samples = paper.toy_samples(name, 20, 0)
    assert np.mean([y == 1 for _, y in samples]) == pytest.approx(0.3, abs=0.03)
    assert paper.times_x3_first(HybridMI(HEOMNeighbors()), samples[:3]) == 3


def test_curves_are_those_of_a_plain_loop():
    X, y = paper.complete_rows(*load_dataset("hepatitis"))
    mixed = np.r_[0:80:2, 1:80:2]  # the file has most of the small class in its second half
    X, y, model = X.iloc[mixed, :5], y.iloc[mixed], ParzenNaiveBayes()
    selectors = {"hybrid": HybridMI(model, cv=KFold(3)), "rough": NeighborhoodRoughSet()}
    with parallel_config("sequential"):
        curves = paper.error_curves(selectors, {"bayes": model}, X, y, KFold(2), KFold(3))
    assert len(y) == 80
    for method, selector in selectors.items():
        chosen = X.iloc[:, selector.fit(X[:40], y[:40]).order_[:3]]
        row = curves.set_index(["fold", "method", "n_features"]).loc[1, method, 3]
        inner = cross_val_predict(model, chosen[:40], y[:40], cv=KFold(3))
        outer = model.fit(chosen[:40], y[:40]).predict(chosen[40:])
        assert row["feature"] == chosen.columns[-1]
        assert row["error_pct"] == pytest.approx(100 * np.mean(outer != y[40:]))
        assert row["inner_error_pct"] == pytest.approx(100 * np.mean(inner != y[:40]))


def test_the_leak_free_size_ignores_test_errors():
    curves = pd.DataFrame(
        {
            "fold": [0, 0, 1, 1],
            "n_features": [1, 2, 1, 2],
            "error_pct": [9, 1, 4, 5],
            "inner_error_pct": [3, 3, 8, 7],
        }
    ).assign(dataset="d", classifier="c", method="m")
    assert paper.at_best_size(curves, leak_free=False)["n_features"].tolist() == [2, 2]
    assert paper.at_best_size(curves, leak_free=True)["n_features"].tolist() == [1, 2]


def test_comparisons_stop_when_a_list_is_empty():
    X = pd.DataFrame({"a": [1.0], "b": [1.0], "c": pd.Categorical(["x"])})
    needed = [paper.comparisons_needed(pd.Series(list(order)), X) for order in ("cab", "acb", "ab")]
    assert needed == [1, 2, 0]


def test_overlapping_folds_widen_the_standard_error():
    summary = paper.fold_summary(pd.Series([1.0, 2, 3]), n_splits=3)
    assert summary[["mean", "se"]].tolist() == pytest.approx([2, np.sqrt(1 / 3 + 1 / 2)])
