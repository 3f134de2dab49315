import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from infosift import MDLP, MRMR, EqualFrequency
from infosift.columns import read_table

NAN = np.nan


@pytest.mark.parametrize(
    ("column", "values", "categorical"),
    [
        (pd.array([1, None, 3], "Int64"), [1, NAN, 3], False),
        (pd.array([1, None, 3], "int64[pyarrow]"), [1, NAN, 3], False),
        (pd.Series([Decimal("1.5"), None, 3], dtype=object), [1.5, NAN, 3], False),
        (pd.arrays.SparseArray([0.0, NAN, 3]), [0, NAN, 3], False),
        (pd.to_datetime(["1970-01-01", None, "1970-01-02"]), [0, NAN, 86400], False),
        (pd.to_datetime(["1970-01-01 01:00+01:00", None]), [0, NAN], False),
        ([datetime.date(1970, 1, 2), None], [86400, NAN], False),
        (pd.to_timedelta(["1min", None]), [60, NAN], False),
        ([None, None], [NAN, NAN], False),
        (["b", None, "007"], [1, NAN, 0], True),
        (pd.array(["b", None, "a"], "string"), [1, NAN, 0], True),
        (pd.array([True, None, False], "boolean"), [1, NAN, 0], True),
        (pd.Categorical(["low", None, "high"], ["low", "mid", "high"]), [0, NAN, 1], True),
        (pd.Categorical([10, None, 5]), [1, NAN, 0], True),
        ([1, "a", None], [0, 1, NAN], True),
    ],
)
def test_each_column_type(column, values, categorical):
    X = pd.DataFrame({"x": column})
    table = read_table(X)
    np.testing.assert_array_equal(table.dense()[0], values)
    assert table.categorical.tolist() == [categorical]
    np.testing.assert_array_equal(read_table(X, like=table.layout).dense()[0], values)


def test_categories_are_matched_by_value_and_unseen_ones_are_missing():
    fitted = EqualFrequency().fit(pd.DataFrame({"x": ["a", "b", "c"]}))
    later = pd.DataFrame({"x": pd.Categorical(["c", "new", None, "a"], ["new", "c", "a"])})
    assert fitted.transform(later)[:, 0].tolist() == [2, 3, 3, 0]


@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (pd.DataFrame({"a": [1, np.inf]}), [0, 1], "'a' contains infinity"),
        (pd.DataFrame({"a": [*range(30), "?"]}), np.arange(31) % 2, r"'a' mixes numbers .* '\?'"),
        ([[1], [2]], ["a", np.nan], "missing values"),
        ([[1], [2]], [0, 1, 0], "2 rows and 3 values"),
        ([[1], [2]], ["a", "a"], "only one class, 'a'"),
        (pd.DataFrame({"a": []}), [], "0 sample"),
    ],
)
@pytest.mark.parametrize("estimator", [MRMR(), MDLP()])
def test_bad_input_names_its_cause(estimator, X, y, message):
    with pytest.raises(ValueError, match=message):
        estimator.fit(X, y)


def test_text_in_a_column_that_was_numeric_is_refused():
    fitted = EqualFrequency().fit(pd.DataFrame({"age": [1, 2, 3]}))
    with pytest.raises(ValueError, match="'age' was numeric"):
        fitted.transform(pd.DataFrame({"age": ["old"]}))
