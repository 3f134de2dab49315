"""ParzenNaiveBayes and HEOMNeighbors against scikit-learn, SciPy and hand-sized cases."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.naive_bayes import CategoricalNB
from sklearn.neighbors import KNeighborsClassifier

from infosift import HEOMNeighbors, ParzenNaiveBayes

rng = np.random.default_rng(0)
Y = rng.integers(3, size=150)
NUMBERS = rng.normal(size=(150, 2)) + Y[:, None]
CODES = (rng.integers(3, size=(150, 2)) + Y[:, None]) // 2
both = pytest.mark.parametrize("model", [HEOMNeighbors, ParzenNaiveBayes])


def test_counts_are_those_of_categorical_naive_bayes():
    ours = ParzenNaiveBayes(alpha=0.5, categorical_features=[0, 1]).fit(CODES, Y)
    expected = CategoricalNB(alpha=0.5).fit(CODES, Y).predict_proba(CODES)
    np.testing.assert_allclose(ours.predict_proba(CODES), expected)


def test_windows_are_those_of_a_gaussian_kernel_density():
    x, joint = NUMBERS[:, 0].round(1), []
    for members in (x[label == Y] for label in range(3)):
        sd = members.std(ddof=1)
        width = 0.9 * min(sd, stats.iqr(members) / 1.34) * len(members) ** -0.2
        joint.append(len(members) * stats.gaussian_kde(members, width / sd)(x))
    ours = ParzenNaiveBayes().fit(x[:, None], Y).predict_proba(x[:, None])
    np.testing.assert_allclose(ours, (joint / np.sum(joint, axis=0)).T)


def test_naive_bayes_skips_what_it_cannot_know():
    X = pd.DataFrame({"x": [0, 0, 1, 2, np.nan], "c": list("aabbb"), "same": 1.0})
    model = ParzenNaiveBayes().fit(X, [0, 0, 1, 1, 2])
    new = pd.DataFrame({"x": [np.nan, 1e300], "c": ["new", None], "same": 5.0})
    probabilities = model.predict_proba(new)
    np.testing.assert_allclose(probabilities[0], [0.4, 0.4, 0.2])
    assert probabilities[1].sum() == pytest.approx(1)


def test_heom_is_euclidean_on_ranges_and_scaled_indicators():
    X = np.c_[NUMBERS, CODES]
    indicators = np.eye(3)[CODES].reshape(150, -1) / np.sqrt(2)
    encoded = np.c_[NUMBERS / np.ptp(NUMBERS[:100], axis=0), indicators]
    expected = KNeighborsClassifier().fit(encoded[:100], Y[:100]).predict_proba(encoded[100:])
    ours = HEOMNeighbors(categorical_features=[False, False, True, True]).fit(X[:100], Y[:100])
    np.testing.assert_allclose(ours.predict_proba(X[100:]), (100 * expected + 1 / 3) / 101)


def test_tied_rows_share_the_last_vote_and_missing_is_distance_one():
    model = HEOMNeighbors(2).fit([[0.0], [1], [1], [1], [np.nan]], list("abbab"))
    shares = np.array([[5 / 8, 3 / 8], [0.4, 0.6]])
    np.testing.assert_allclose(model.predict_proba([[0], [np.nan]]), (5 * shares + 1 / 2) / 6)


@both
def test_row_order_units_and_the_way_types_are_given_do_not_matter(model):
    X = np.c_[NUMBERS.round(), CODES]
    expected = model(categorical_features=[2, 3]).fit(X, Y).predict_proba(X)
    frame = pd.DataFrame(X * [1e3, 0.1, 1, 1] + 7).astype({2: str, 3: "category"})
    np.testing.assert_allclose(model().fit(frame[::-1], Y[::-1]).predict_proba(frame), expected)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (HEOMNeighbors(0), "n_neighbors"),
        (ParzenNaiveBayes(alpha=0), "alpha must be a positive"),
        (ParzenNaiveBayes(categorical_features=["age"]), "'age'"),
        (HEOMNeighbors(categorical_features=[True]), "one entry for each"),
    ],
)
def test_bad_parameters_are_named(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(NUMBERS, Y)
