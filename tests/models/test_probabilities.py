import numpy as np
import pytest
from sklearn.metrics import log_loss

from infosift import AdditiveClassifier, HEOMNeighbors, HistogramNaiveBayes, ParzenNaiveBayes
from infosift.models import batches

every_classifier = pytest.mark.parametrize(
    "model", [AdditiveClassifier, HEOMNeighbors, HistogramNaiveBayes, ParzenNaiveBayes]
)


def rare_class():
    generator = np.random.default_rng(0)
    X = generator.normal(size=(4000, 3))
    return X, generator.random(4000) < 1 / (1 + np.exp(3.3 - X[:, 0]))


@every_classifier
def test_a_possible_class_never_gets_probability_zero(model):
    y = np.arange(60) % 3
    overwhelming = y[:, None] + np.random.default_rng(0).normal(0, 0.01, (60, 500))
    for X, labels in [(overwhelming, y), rare_class()]:
        fitted, new = model().fit(X, labels), np.r_[X[:500], 1e6 * X[:5]]
        probabilities = fitted.predict_proba(new)
        assert probabilities.min() > 0
        np.testing.assert_allclose(probabilities.sum(axis=1), 1)
        assert np.array_equal(fitted.classes_[probabilities.argmax(axis=1)], fitted.predict(new))


def test_a_class_that_the_sample_missed_is_still_possible():
    X, y = rare_class()
    y = np.where(np.arange(len(y)) == 0, 2, y)
    probabilities = AdditiveClassifier(max_samples=20).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(probabilities[:, 2], 1 / 3 / 21)


def test_the_additive_models_log_loss_beats_a_constant():
    X, y = rare_class()
    probabilities = AdditiveClassifier().fit(X[::2], y[::2]).predict_proba(X[1::2])
    assert log_loss(y[1::2], probabilities) < log_loss(y[1::2], np.full(2000, y.mean()))


@every_classifier
def test_batches_do_not_change_predictions(model, monkeypatch):
    X, y = rare_class()
    fitted = model().fit(X[:300], y[:300])
    whole = fitted.predict_proba(X[:50]), fitted.predict(X[:50])
    monkeypatch.setattr(batches, "BATCH_CELLS", 14)
    np.testing.assert_allclose(fitted.predict_proba(X[:50]), whole[0], rtol=1e-12)
    assert np.array_equal(fitted.predict(X[:50]), whole[1])
