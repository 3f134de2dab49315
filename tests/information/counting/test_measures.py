import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import mutual_info_score

from infosift import (
    conditional_mutual_information,
    entropy,
    information_matrix,
    mutual_information,
    symmetrical_uncertainty,
)
from tests import naive


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.integers(0, 999),
    st.sampled_from([3, 63, 64, 65, 300, 2500]),
    st.sampled_from([2, 8, 40, 300]),
)
def test_measures_equal_their_definitions(seed, n_rows, levels):
    x, y, z = naive.coded_sample(seed, n_rows, 3, levels)[0].T
    assert entropy(x) == pytest.approx(naive.entropy(x), abs=1e-11)
    assert mutual_information(x, y) == pytest.approx(mutual_info_score(x, y) / np.log(2), abs=1e-11)
    assert symmetrical_uncertainty(x, y) == pytest.approx(naive.su(x, y), abs=1e-11)
    assert conditional_mutual_information(x, y, z) == pytest.approx(naive.cmi(x, y, z), abs=1e-11)
    assert entropy(np.c_[x, y, z]) == pytest.approx(naive.entropy(x, y, z), abs=1e-11)


@pytest.mark.parametrize("levels", [2, 8, 40, 400])
@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        pd.DataFrame,
        sparse.csr_array,
        lambda X: X.astype(np.float32),
        lambda X: X.astype(str),
        lambda X: -X,
        lambda X: X + 2**60,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
    ],
)
def test_all_pairs_are_identical_in_every_form(form, levels):
    X, _ = naive.coded_sample(0, 500, 5, levels)
    matrix = information_matrix(X)
    np.testing.assert_allclose(matrix, [[naive.mi(a, b) for a in X.T] for b in X.T], atol=1e-11)
    np.testing.assert_array_equal(information_matrix(form(X)), matrix)


@pytest.mark.parametrize("shape", [(3001, 50), (601, 300)])
def test_a_table_of_several_tiles_is_transposed_whole(shape):
    X = np.random.default_rng(0).integers(8, size=shape)
    np.testing.assert_array_equal(information_matrix(X), information_matrix(np.asfortranarray(X)))


def test_independent_and_constant_variables_share_exactly_nothing():
    x, y = np.meshgrid([0, 1, 1, 2, 2, 2], [0, 0, 1, 1, 1, 1, 1])
    assert mutual_information(x.ravel(), y.ravel()) == 0
    assert symmetrical_uncertainty([1] * 9, [2] * 9) == 0


def test_xor_is_seen_only_jointly():
    a, b = np.array([0, 0, 1, 1]), np.array([0, 1, 0, 1])
    assert mutual_information(a, a ^ b) == 0
    assert conditional_mutual_information(a, a ^ b, b) == 1
    assert mutual_information(np.c_[a, b], a ^ b) == 1
    assert mutual_information(np.c_[a, a], a) == 1


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, bool])
def test_narrow_codes_do_not_overflow(dtype):
    y = np.arange(120_000) % 2
    assert mutual_information(y.astype(dtype), y) == pytest.approx(1, abs=1e-10)


def test_two_identifiers_need_no_square_table():
    ids = np.random.default_rng(0).permutation(50_000)
    assert mutual_information(ids, ids[::-1]) == pytest.approx(np.log2(50_000))


def test_missing_is_a_level():
    assert entropy(["a", None, "a", np.nan]) == entropy([1.0, np.nan, 1.0, np.nan]) == 1


def test_weights_are_repeats_or_shares():
    x, y = naive.coded_sample(1, 200, 2)[0].T
    weights = np.random.default_rng(0).integers(0, 4, 200)
    expected = naive.mi(x.repeat(weights), y.repeat(weights))
    for scale in (1, 0.013, 1e7, 1e15):
        assert mutual_information(x, y, sample_weight=weights * scale) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: entropy(np.random.default_rng(0).normal(size=200)), "'x' looks continuous"),
        (lambda: mutual_information([1, 2], [1, 2, 3]), "different numbers of rows"),
        (lambda: entropy([]), "0 sample"),
        (lambda: information_matrix(np.eye(2), measure="mi"), "symmetrical_uncertainty"),
        (lambda: information_matrix(np.zeros((1, 2_000_000))), "GB of memory"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
