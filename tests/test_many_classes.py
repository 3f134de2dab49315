"""With many classes, every method is either frugal or refuses at once."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist

import infosift as sift


def sample(n_rows, n_classes, n_columns=2):
    X = np.random.default_rng(0).normal(size=(n_rows, n_columns))
    return X, pd.Series(np.arange(n_rows) % n_classes, dtype="category")


def peak_bytes(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("model", "n_classes", "n_rows"),
    [
        (sift.LinearSVM(), 200, 2000),
        (sift.AdditiveClassifier(), 1000, 20_000),
        (sift.HEOMNeighbors(), 1000, 20_000),
        (sift.HistogramNaiveBayes(), 1000, 20_000),
    ],
)
def test_prediction_memory_with_many_classes(model, n_classes, n_rows):
    model.fit(*sample(3 * n_classes, n_classes))
    X = sample(n_rows, n_classes)[0]
    last = model.predict(X[-2:])
    assert peak_bytes(lambda: np.testing.assert_equal(model.predict(X)[-2:], last)) < 100e6


@pytest.mark.parametrize(
    ("model", "shape"),
    [
        (sift.MDLP(), (70_000, 1)),
        (sift.ChiMerge(), (70_000, 1)),
        (sift.MIDS(), (70_000, 1)),
        (sift.CAIM(), (2001, 1)),
        (sift.CACC(), (10_001, 1)),
        (sift.DynamicWrapper(estimator=sift.LinearSVM()), (1001, 1)),
        (sift.LinearSVM(), (10_001, 1)),
        (sift.LinearSVM(), (3000, 135)),
        (sift.HistogramNaiveBayes(1000), (1000, 70)),
        (sift.AdditiveClassifier(max_samples=None), (70_000, 1)),
        (sift.AutoSelector(), (50_000, 5)),
    ],
)
def test_work_that_would_run_away_is_refused(model, shape):
    with pytest.raises(ValueError, match="y has 1,000 classes"):
        model.fit(*sample(shape[0], 1000, shape[1]))


def test_the_limit_counts_distinct_values_and_not_rows():
    X, y = sample(100_000, 1000)
    assert sift.MDLP().fit(X.round(1), y).n_bins_.tolist() == [1, 1]


def test_fishers_ratio_of_many_classes_is_the_sum_over_their_pairs():
    X, y = sample(600, 150, 1)
    groups = X.reshape(4, 150)
    expected = np.sqrt(
        pdist(groups.mean(0)[:, None], "sqeuclidean").sum() / 149 / groups.var(0).sum()
    )
    assert sift.FisherRatio(1).fit(X, y).scores_[0] == pytest.approx(expected)
