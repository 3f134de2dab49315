"""Numbers that float64 cannot hold, and fractions that float32 holds only roughly."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from infosift import (
    MDLP,
    AdditiveClassifier,
    EqualFrequency,
    EqualWidth,
    InformationGain,
    MedianSplit,
    mutual_information,
)

Y = np.arange(200) // 100
LONG = [2**60 + 1 + row for row in range(200)]
GAPPY = [None, *LONG[1:]]
NOISE = np.arange(200) % 2 + 0.5
CONTAINERS = {
    "array": np.c_[LONG, np.arange(200) % 2],
    "unsigned": np.c_[LONG, np.arange(200) % 2].astype(np.uint64) + np.uint64(2**63),
    "negative": np.c_[LONG, np.arange(200) % 2] - 2**62,
    "list": [list(row) for row in zip(LONG, NOISE.tolist(), strict=True)],
    "frame": pd.DataFrame({"a": LONG, "b": NOISE}),
    "nullable": pd.DataFrame({"a": pd.array(GAPPY, "Int64"), "b": NOISE}),
    "arrow type": pd.DataFrame({"a": pd.array(GAPPY, "int64[pyarrow]"), "b": NOISE}),
    "past 64 bits": pd.DataFrame({"a": [10**30 + row for row in range(200)], "b": NOISE}),
    "decimal": pd.DataFrame({"a": list(map(Decimal, LONG)), "b": NOISE}),
    "polars": pl.DataFrame({"a": GAPPY, "b": NOISE}),
    "polars, 128 bits": pl.DataFrame({"a": pl.Series(GAPPY, dtype=pl.Int128), "b": NOISE}),
    "arrow": pa.table({"a": GAPPY, "b": NOISE}),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_long_integers_stay_distinct_and_ordered(name):
    X = CONTAINERS[name]
    assert MDLP().fit_transform(X, Y)[1:, 0].tolist() == Y[1:].tolist()
    assert AdditiveClassifier().fit(X, Y).score(X, Y) > 0.9
    selector = InformationGain(2).fit(X, Y)
    assert selector.scores_[0] > 0.75
    output = selector.transform(X)
    cells = output["a"].to_pylist() if name == "arrow" else output[:, 0]
    assert [int(cell) - int(cells[1]) for cell in cells[1:]] == list(range(199))


def test_long_integers_that_are_far_apart_too_become_categories():
    X = pd.DataFrame({"a": np.array([-(2**62), 1 - 2**62, 2**62, 2**62 + 1]).repeat(50)})
    assert InformationGain(1).fit(X, np.arange(200) // 50).scores_[0] == pytest.approx(2)


@pytest.mark.parametrize("x", [LONG, GAPPY, pl.Series(GAPPY), pd.array(GAPPY, "Int64")])
def test_the_counting_functions_keep_them_apart(x):
    assert mutual_information(x, np.arange(200)) == pytest.approx(np.log2(200))


def test_the_bin_table_shows_their_exact_edges():
    X = CONTAINERS["frame"][["a"]]
    rows = MDLP().fit(X, Y).bin_table(X)
    assert (rows["interval"][0], rows["upper"][0]) == (f"(-inf, {LONG[99]}]", LONG[99])


def test_where_they_would_merge_they_are_refused():
    X = CONTAINERS["frame"]
    with pytest.raises(ValueError, match="'a' held integers in fit"):
        MDLP().fit(X, Y).transform(X.astype(float))
    with pytest.raises(ValueError, match="Column 0 of the sparse matrix"):
        MDLP().fit(sparse.csr_array(CONTAINERS["array"]), Y)
    with pytest.raises(ValueError, match="y holds integers"):
        InformationGain(1).fit(X, LONG)


SHORT = {
    "array": lambda x: x.astype(np.float32)[:, None],
    "half": lambda x: x.astype(np.float16)[:, None],
    "sparse": lambda x: sparse.csc_array(x.astype(np.float32)[:, None]),
    "frame": lambda x: pd.DataFrame({0: x.astype(np.float32)}),
    "nullable": lambda x: pd.DataFrame({0: pd.array(x, "Float32")}),
}


def bins(fitted, X):
    return sparse.csr_array(fitted.transform(X)).toarray()[:, 0].tolist()


@pytest.mark.parametrize("name", SHORT)
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("model", [EqualWidth(4), EqualWidth(8), EqualFrequency(4), MedianSplit()])
def test_a_short_float_on_a_cut_goes_left_whichever_type_was_fitted(name, sign, model):
    x = sign * np.arange(1, 10) / 10
    short, expected = SHORT[name](x), bins(model.fit(x[:, None]), x[:, None])
    assert bins(model, short) == expected
    if name != "half":  # three digits do not settle equal widths
        assert bins(model.fit(short), short) == bins(model, x[:, None]) == expected


def test_each_column_of_a_frame_has_its_own_precision():
    fitted = MedianSplit().fit(pd.DataFrame({"a": [0.1, 0.3, 0.5], "b": [0.1, 0.3, 0.5]}))
    on_the_cut = np.float32([0.3])
    later = pd.DataFrame({"a": on_the_cut, "b": on_the_cut.astype(float)})
    assert fitted.transform(later).tolist() == [[0, 1]]


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.floats(width=32, min_value=2.0**-100, max_value=2.0**100), st.sampled_from([1, -1]))
def test_neighbouring_short_floats_stay_apart(size, sign):
    low = np.float32(sign * size)
    X = np.array([[low], [np.nextafter(low, np.float32(np.inf))]])
    assert MedianSplit().fit_transform(X)[:, 0].tolist() == [0, 1]
