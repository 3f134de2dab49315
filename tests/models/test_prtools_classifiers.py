"""PRTools' classifiers against scikit-learn's."""

import numpy as np
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer

from infosift import HistogramNaiveBayes
from infosift.papers.prtools import PRToolsNeighbours

rng = np.random.default_rng(0)
y = rng.integers(3, size=90)
X, NEW = rng.normal(size=(90, 4)) + y[:, None], 1 + 2 * rng.normal(size=(50, 4))


def test_naive_bayes_is_categorical_naive_bayes_on_ten_equal_widths():
    plain = make_pipeline(
        KBinsDiscretizer(10, encode="ordinal", strategy="uniform"), CategoricalNB()
    )
    ours = HistogramNaiveBayes().fit(X, y).predict_proba(NEW)
    np.testing.assert_allclose(ours, plain.fit(X, y).predict_proba(NEW), atol=1e-8)


def test_naive_bayes_ignores_constant_and_missing_values():
    padded = HistogramNaiveBayes().fit(np.c_[X, np.ones(90), y], y)
    ours = padded.predict_proba(np.c_[NEW, np.zeros(50), np.full(50, np.nan)])
    np.testing.assert_allclose(ours, HistogramNaiveBayes().fit(X, y).predict_proba(NEW), atol=1e-8)


def test_neighbours_equal_scikit_learn_without_ties():
    expected = KNeighborsClassifier(3).fit(X, y).predict(NEW)
    np.testing.assert_array_equal(PRToolsNeighbours().fit(X, y).predict(NEW), expected)


def test_neighbours_at_one_distance_favour_the_first_class():
    fitted = PRToolsNeighbours().fit(np.zeros((7, 1)), list("bbbbbaa"))
    assert fitted.predict([[0]]).tolist() == ["a"]
