"""MIDS and MIDSred against their definitions."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import mutual_info_score

from infosift import MID, MIDS, load_dataset


def bits_shared(a, b):
    return mutual_info_score(a, b) / np.log(2)


@pytest.fixture(scope="module")
def wine():
    X, y = load_dataset("wine")
    bins = MID(fewest_bits=True).fit_transform(X, y)
    return X, y, bins, np.array([bits_shared(column, y) for column in bins.T])


@pytest.mark.parametrize("share", [0.01, 0.5, 0.95, 1])
def test_the_fewest_best_columns_reach_the_share(wine, share):
    X, y, bins, relevance = wine
    mids = MIDS(cumulative_relevance=share).fit(X, y)
    assert mids.scores_ == pytest.approx(relevance)
    assert list(mids.order_) == list(np.argsort(-relevance)[: len(mids.order_)])
    held = np.cumsum([0, *relevance[mids.order_]]) / relevance.sum()
    assert held[-2] < share <= held[-1] + 1e-12
    assert (mids.transform(X) == bins[:, mids.get_support()]).all()


@pytest.mark.parametrize("limit", [0, 0.4, 0.7, 5])
def test_midsred_skips_columns_like_the_last_one_taken(wine, limit):
    X, y, bins, relevance = wine
    order = []
    for j in np.argsort(-relevance):
        if not order or bits_shared(bins[:, order[-1]], bins[:, j]) < limit:
            order.append(j)
    assert list(MIDS(max_similarity=limit).fit(X, y).order_) == order


@pytest.mark.parametrize("max_similarity", [None, 0.7])
def test_size_limit_and_kept_columns(wine, max_similarity):
    mids = MIDS(max_similarity=max_similarity, n_features_to_select=2, keep=["ash"])
    bins = mids.set_output(transform="pandas").fit_transform(*wine[:2])
    assert list(bins) == ["ash", "flavanoids"]
    assert mids.information_.shape == (4, 13)
    assert [len(cuts) + 1 for cuts in mids.cut_points_] == list(2**mids.bits_)


def test_sparse_input_gives_the_same_bins():
    X, y = load_dataset("dermatology")
    from_sparse = MIDS().fit_transform(sparse.csr_array(X.to_numpy()), y)
    assert (from_sparse.toarray() == MIDS().fit_transform(X, y)).all()


def test_an_identifier_and_a_constant_are_not_selected():
    y = np.arange(200) % 2
    weak = 0.3 * y + np.random.default_rng(0).normal(size=200)
    X = pd.DataFrame({"id": [f"row {i}" for i in range(200)], "constant": 1.0, "weak": weak})
    assert list(MIDS().fit(X, y).order_) == [2]


@pytest.mark.parametrize("bad", [{"cumulative_relevance": 0}, {"max_similarity": -1}, {"bits": 0}])
def test_bad_parameters_are_named(wine, bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        MIDS(**bad).fit(*wine[:2])
