"""DynamicWrapper and its shortcuts against Algorithm 3 written with plain fits."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from infosift import (
    LBG,
    MDLP,
    MID,
    DynamicWrapper,
    EqualFrequency,
    EqualWidth,
    HistogramNaiveBayes,
    LinearSVM,
)
from infosift.papers.prtools import PRToolsNeighbours


def sample(n_classes, n_rows=45, seed=0):
    """Columns of many scales and strengths, with and without repeated values."""
    rng = np.random.default_rng(seed)
    y = rng.integers(n_classes, size=n_rows)
    X = rng.normal(size=(n_rows, 8)) + y[:, None] * rng.normal(size=8)
    X[:, :4] = X[:, :4].round()
    return X * [1, 1, 0.25, 8, 0.1, 1, 5, 50], y


def resized(discretizer, bits):
    size = {"bits": bits} if hasattr(discretizer, "bits") else {"n_bins": 2**bits}
    return clone(discretizer).set_params(**size)


def plain_errors(classifier, X, y):
    return [np.mean(clone(classifier).fit(x[:, None], y).predict(x[:, None]) != y) for x in X.T]


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize(
    ("discretizer", "classifier"),
    [
        (EqualFrequency(), HistogramNaiveBayes()),
        (LBG(), HistogramNaiveBayes(3)),
        (EqualWidth(), LinearSVM()),
        (LBG(max_distortion=0.05), LinearSVM(C=10, min_max=True)),
        (LBG(), PRToolsNeighbours()),
        (MID(), DecisionTreeClassifier(max_depth=2, random_state=0)),
    ],
    ids=repr,
)
def test_equals_algorithm_3(discretizer, classifier, n_classes):
    X, y = sample(n_classes)
    versions = np.array([X, *(resized(discretizer, b).fit_transform(X, y) for b in range(1, 5))])
    errors = np.transpose([plain_errors(classifier, version, y) for version in versions])
    fitted = DynamicWrapper(discretizer, classifier, max_bits=4).fit(X, y)
    np.testing.assert_allclose(fitted.costs_, errors)
    np.testing.assert_array_equal(fitted.bits_, errors.argmin(axis=1))
    np.testing.assert_array_equal(fitted.transform(X), versions[fitted.bits_, :, range(8)].T)


@pytest.mark.parametrize("seed", range(3))
def test_svm_shortcut_equals_libsvm(seed):
    X, y = sample(3, seed=seed)
    costs = DynamicWrapper(LBG(), LinearSVM(), max_bits=1).fit(X[:, 4:7], y).costs_
    np.testing.assert_allclose(costs[:, 0], plain_errors(SVC(kernel="linear"), X[:, 4:7], y))


def test_a_subclass_does_not_inherit_a_shortcut():
    class AlwaysFirst(LinearSVM):
        def predict(self, X):
            return np.full(len(X), self.classes_[0])

    X, y = sample(2)
    costs = DynamicWrapper(LBG(), AlwaysFirst(), max_bits=1).fit(X, y).costs_
    np.testing.assert_allclose(costs, y.mean())


def sequential_code_length(bins, y):
    seen, bits = np.full((bins.max() + 1, y.max() + 1), 0.5), 0.0
    for row, label in zip(bins, y, strict=True):
        bits -= np.log2(seen[row, label] / seen[row].sum())
        seen[row, label] += 1
    return bits / len(y)


def test_filter_minimises_the_length_of_a_sequential_code():
    X, y = sample(3)
    X[::5, 6] = np.nan
    lengths = [
        [sequential_code_length(bins, y) for bins in LBG(bits).fit_transform(X).T]
        for bits in (2, 3, 4)
    ]
    fitted = DynamicWrapper(min_bits=2, max_bits=4).fit(X, y)
    np.testing.assert_allclose(fitted.costs_[:, 2:].T, lengths)
    np.testing.assert_array_equal(fitted.bits_, 2 + np.argmin(np.round(lengths, 9), axis=0))


def test_filter_gives_noise_one_bit_and_stripes_what_they_need():
    X = np.random.default_rng(0).random((2000, 2))
    y = (X[:, 1] * 8).astype(int) % 2
    assert DynamicWrapper(EqualWidth()).fit(X, y).bits_[0] == 1
    fitted = DynamicWrapper(EqualWidth(), kept_fraction=0.5).fit(X, y)
    assert fitted.bits_.tolist() == [0, 3]
    assert fitted.get_feature_names_out().tolist() == ["x1"]


def test_kept_fraction_keeps_the_best_raw_columns():
    X, y = sample(2)
    whole = DynamicWrapper(LBG(), LinearSVM()).fit(X, y)
    part = clone(whole).set_params(kept_fraction=0.7).fit(X, y)
    best = np.sort(np.argsort(whole.costs_[:, 0], kind="stable")[:5])
    np.testing.assert_array_equal(part.transform(X), whole.transform(X)[:, best])
    assert np.isnan(part.costs_[~part.support_, 1:]).all()


@pytest.mark.parametrize("classifier", [None, LinearSVM(), GaussianNB()], ids=repr)
def test_sparse_input_and_weights_equal_dense_repeated_rows(classifier):
    X, y = sample(2)
    X[np.abs(X) < 0.1] = 0
    X[::7, 5] = np.nan
    weights = np.arange(len(y)) % 3
    model = DynamicWrapper(EqualFrequency(), classifier, max_bits=2, kept_fraction=0.8)
    expected = clone(model).fit(X.repeat(weights, axis=0), y.repeat(weights)).transform(X)
    output = model.fit(sparse.csr_array(X), y, weights).transform(sparse.csr_array(X))
    np.testing.assert_array_equal(output.toarray(), expected)


def test_raw_columns_pass_through_beside_categories():
    X = pd.DataFrame({"kind": list("abababab"), "x": [1.5, 2, 3, np.nan, 11, 12, 13, 14]})
    y = [0, 0, 0, 0, 1, 1, 1, 1]
    model = DynamicWrapper(LBG(), LinearSVM()).set_output(transform="pandas")
    pd.testing.assert_frame_equal(model.fit_transform(X, y), X.assign(kind=[0.0, 1.0] * 4))
    assert model.raw_.tolist() == [False, True]
    assert set(model.bin_table(X)["column"]) == {"kind"}


@pytest.mark.parametrize(
    "bad",
    [
        {"discretizer": MDLP()},
        {"estimator": LBG()},
        {"estimator": "svm"},
        {"min_bits": 8},
        {"kept_fraction": 0},
    ],
)
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        DynamicWrapper(**bad).fit(*sample(2))


def test_the_fast_path_has_the_classifiers_limit_on_bins():
    wrapper = DynamicWrapper(estimator=HistogramNaiveBayes(2**16 + 1))
    with pytest.raises(ValueError, match="n_bins == 65537"):
        wrapper.fit(np.arange(20.0)[:, None], np.arange(20) // 10)
