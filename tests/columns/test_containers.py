"""What a selector gives back for each kind of frame."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline

from infosift import MDLP, MRMR

Y = np.arange(200) % 2
FRAME = pd.DataFrame(
    {
        "category": pd.Categorical(np.where(Y, "b", "a")),
        "count": pd.array([None, *Y[1:]], "Int16"),
        "flag": pd.array([None, *(Y[1:] == 1)], "boolean"),
        "single": np.float32(Y / 3),
        "text": [None, *Y[1:].astype(str)],
        "when": pd.date_range("2024-01-01", periods=200, tz="Europe/Paris"),
    }
)
FRAMES = {"pandas": FRAME, "polars": pl.from_pandas(FRAME), "arrow": pa.table(FRAME)}


@pytest.mark.parametrize("name", FRAMES)
def test_columns_keep_their_names_and_types(name):
    X, selector = FRAMES[name], MRMR(6)
    pd.testing.assert_frame_equal(
        selector.set_output(transform="pandas").fit_transform(X, Y), FRAME
    )
    as_polars = selector.set_output(transform="polars").transform(X)
    assert as_polars.schema == FRAMES["polars"].schema
    assert as_polars.equals(FRAMES["polars"])
    assert MDLP().set_output(transform="pandas").fit_transform(X, Y).columns.equals(FRAME.columns)


def test_an_arrow_table_stays_one():
    X = FRAMES["arrow"]
    chosen = MRMR(2, keep=["when", "count"]).fit_transform(X, Y)
    assert chosen.equals(X.select(["count", "when"]))


@pytest.mark.parametrize("name", ["pandas", "polars"])
def test_nullable_numbers_come_out_as_floats_by_default(name):
    chosen = MRMR(3, keep=["count", "flag", "single"]).fit_transform(FRAMES[name], Y)
    assert chosen.dtype == np.float64
    np.testing.assert_array_equal(chosen[:2], [[np.nan, np.nan, 0], [1, 1, np.float32(1 / 3)]])


@pytest.mark.parametrize("name", FRAMES)
@pytest.mark.parametrize("output", ["pandas", "polars"])
def test_the_output_feeds_gradient_boosting_with_its_categories(name, output):
    selector = MRMR(4, keep=["category", "count", "flag", "single"])
    pipeline = make_pipeline(selector, HistGradientBoostingClassifier(max_iter=3))
    assert pipeline.set_output(transform=output).fit(FRAMES[name], Y).score(FRAMES[name], Y) == 1
    assert pipeline[-1].is_categorical_.tolist() == [True, False, False, False]
