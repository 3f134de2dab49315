"""A column that changes between `fit` and `predict` is read alike, or refused by name."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

from infosift import MRMR, AdditiveClassifier, EqualFrequency, HEOMNeighbors, LinearSVM

Y = np.arange(200) % 2
WHEN = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(Y * 3, unit="h"))
DAYS = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(Y, unit="D"))
PARIS = WHEN.dt.tz_localize("Europe/Paris")
MODELS = [AdditiveClassifier(), HEOMNeighbors(), HEOMNeighbors(categorical_features=[0])]

ALIKE = {
    "integers, then floats": (Y, Y * 1.0),
    "integers, then text": (Y, Y.astype(str)),
    "integers, then categories": (Y * 5, pd.Categorical(Y * 5)),
    "integers, then booleans": (Y, Y == 1),
    "booleans, then integers": (Y == 1, Y),
    "booleans, then floats": (Y == 1, Y * 1.0),
    "text, then categories": (Y.astype(str), pd.Categorical(Y.astype(str), ["2", "1", "0"])),
    "categories, then floats": (pd.Categorical(Y * 5), Y * 5.0),
    "double, then single": (Y / 10 + 0.1, np.float32(Y / 10 + 0.1)),
    "single, then double": (np.float32(Y / 10 + 0.1), Y / 10 + 0.1),
    "another unit of time": (WHEN.dt.as_unit("ns"), WHEN.dt.as_unit("s")),
    "another time zone": (PARIS, PARIS.dt.tz_convert("Asia/Tokyo")),
    "dates, then Python's": (DAYS, DAYS.dt.date),
    "dates, then Arrow's": (PARIS, PARIS.astype("timestamp[us, tz=UTC][pyarrow]")),
    "dates, then categories": (WHEN, WHEN.astype("category")),
    "categories, then dates": (DAYS.astype("category"), DAYS.dt.date),
}
REFUSED = {
    "text, then integers": (Y.astype(str), Y),
    "text, then booleans": (np.where(Y, "True", "False"), Y == 1),
    "booleans, then text": (Y == 1, np.where(Y, "True", "False")),
    "categories, then text": (pd.Categorical(Y), Y.astype(str)),
    "dates, then integers": (WHEN, WHEN.astype("int64")),
    "dates, then text": (WHEN, WHEN.astype(str)),
    "integers, then dates": (WHEN.astype("int64"), WHEN),
    "durations, then numbers": (pd.to_timedelta(Y, unit="D"), Y),
    "durations, then dates": (pd.to_timedelta(Y, unit="D"), WHEN),
    "a time zone comes": (WHEN, PARIS),
    "a time zone goes": (PARIS, WHEN),
    "a time zone comes to categories": (WHEN.astype("category"), PARIS),
}


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("change", ALIKE)
def test_the_same_values_in_another_type_are_read_alike(model, change):
    before, after = (pd.DataFrame({"c": column}) for column in ALIKE[change])
    assert model.fit(before, Y).score(after, Y) == 1


@pytest.mark.parametrize("model", MODELS, ids=repr)
@pytest.mark.parametrize("change", REFUSED)
def test_another_kind_of_value_is_refused_by_name(model, change):
    before, after = (pd.DataFrame({"c": column}) for column in REFUSED[change])
    with pytest.raises(ValueError, match=r"Column 'c' held .* in fit, but holds"):
        model.fit(before, Y).predict(after)


@pytest.mark.parametrize("column", [WHEN, PARIS, Y.astype(str), 2**60 + Y])
@pytest.mark.parametrize("gap", [np.nan, None, pd.NaT])
def test_a_column_of_gaps_has_no_type(column, gap):
    fitted = EqualFrequency().fit(pd.DataFrame({"c": column}))
    assert fitted.transform(pd.DataFrame({"c": [gap]})).tolist() == [[fitted.n_bins_[0]]]


def test_another_container_is_read_alike():
    before = pd.DataFrame({0: pd.Categorical(Y * 4 + 1)})
    later = sparse.csr_matrix((Y * 4 + 1.0)[:, None])
    assert AdditiveClassifier().fit(before, Y).score(later, Y) == 1
    before = pd.DataFrame({"c": PARIS})
    assert AdditiveClassifier().fit(before, Y).score(pl.from_pandas(before), Y) == 1


@pytest.mark.parametrize("names", [["a", "b"], [0, 1], [2020, 2021], [("a", 1), ("a", 2)]])
@pytest.mark.parametrize("model", [MRMR(1), EqualFrequency(), LinearSVM()], ids=repr)
def test_a_column_that_has_moved_is_named(model, names):
    X = pd.DataFrame(dict(zip(names, [Y, 1 - Y], strict=True)))
    with pytest.raises(ValueError, match="was at position 1, and is now at 0"):
        (getattr(model.fit(X, Y), "transform", None) or model.predict)(X.iloc[:, ::-1])


def test_dates_with_and_without_a_zone_are_not_mixed():
    with pytest.raises(ValueError, match="'c' mixes dates"):
        EqualFrequency().fit(pd.DataFrame({"c": [WHEN[0], PARIS[1]]}))
