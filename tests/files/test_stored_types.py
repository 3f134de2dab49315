"""Parquet, Stata, SPSS and SAS files, whose columns come with types."""

import subprocess
import sys
from datetime import date, datetime
from decimal import Decimal
from uuid import UUID

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

from infosift import InputError, ReadOptions, read_file

BIG = 2**60


def values(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("missing", [[], ["-9"]])
@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        (pa.array([b"\xff" * 16, None], pa.uuid()), [str(UUID("f" * 32)), None]),
        (pa.array([b"\xff\x00", None], pa.binary(2)), ["ff00", None]),
        (pa.array([b"north", None]), ["north", None]),
        (pa.array([BIG, BIG + 1, None]), [BIG, BIG + 1, None]),
        (pa.array([2**64 - 1, None], pa.uint64()), [2**64 - 1, None]),
        (pa.array([Decimal(BIG), Decimal(BIG + 1)]), [BIG, BIG + 1]),
        (pa.array([Decimal("1.50"), None]), [1.5, None]),
        (pd.array([1, None], "Int8"), [1, None]),
        (pd.array([True, None], "boolean"), ["true", None]),
        (pd.PeriodIndex(["2024Q2", None], freq="Q"), [pd.Timestamp("2024-04-01"), None]),
        (pd.arrays.IntervalArray.from_tuples([(0, 1.5), None]), ["(0.0, 1.5]", None]),
        (pd.Categorical([10, None]), ["10", None]),
    ],
)
def test_parquet_types(tmp_path, stored, expected, missing):
    table = pa.table({"x": stored} if isinstance(stored, pa.Array) else pd.DataFrame({"x": stored}))
    pq.write_table(table, tmp_path / "t.parquet")
    frame = read_file(tmp_path / "t.parquet", options=ReadOptions(missing=missing)).frame
    assert values(frame["x"]) == expected


def test_a_long_text_repeated_without_end_is_refused(tmp_path):
    text = pa.DictionaryArray.from_arrays(np.zeros(20_000, "int32"), ["a" * 10_000])
    pq.write_table(pa.table({"x": text}), tmp_path / "t.parquet", store_schema=False)
    with pytest.raises(InputError, match="unpacks to about"):
        read_file(tmp_path / "t.parquet")


@pytest.mark.end_to_end
def test_periods_are_known_to_a_fresh_process(tmp_path):
    pd.DataFrame({"x": pd.PeriodIndex(["2024-02"], freq="M")}).to_parquet(tmp_path / "t.parquet")
    code = "import infosift; print(infosift.read_file('t.parquet').frame['x'][0])"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.startswith("2024-02-01")


@pytest.mark.parametrize(
    ("index", "more"),
    [
        (pd.Index([5, 5, 2]), {}),
        (pd.Index([*"abc"], name="site"), {"site": [*"abc"]}),
        (pd.RangeIndex(2020, 2023, name="year"), {"year": [2020, 2021, 2022]}),
        (
            pd.MultiIndex.from_arrays([[*"abc"], [4, 1, 1]], names=["site", None]),
            {"site": [*"abc"]},
        ),
    ],
)
def test_a_stored_index_is_a_column_if_it_has_a_name(tmp_path, index, more):
    pd.DataFrame({"x": [1, 2, 3]}, index).to_parquet(tmp_path / "t.parquet")
    assert read_file(tmp_path / "t.parquet").frame.to_dict("list") == {"x": [1, 2, 3], **more}


WRITERS = {
    "t.dta": pyreadstat.write_dta,
    "t.sav": pyreadstat.write_sav,
    "t.zsav": lambda *given, **options: pyreadstat.write_sav(*given, compress=True, **options),
    "t.xpt": pyreadstat.write_xport,
    "t.por": pyreadstat.write_por,
}


@pytest.mark.parametrize("name", WRITERS)
def test_numbers_text_and_dates(tmp_path, name):
    moment = datetime(1959, 2, 3, 4, 5, 6)
    columns = {
        "X": [1.5, None],
        "T": ["a", ""],
        "D": [date(2024, 2, 29), None],
        "M": [moment, None],
    }
    WRITERS[name](pd.DataFrame(columns), tmp_path / name)
    frame = read_file(tmp_path / name).frame
    assert frame.iloc[0].tolist() == [1.5, "a", pd.Timestamp("2024-02-29"), moment]
    assert frame.iloc[1].isna().all()


@pytest.mark.parametrize("name", [*WRITERS, "t.sas7bdat"])
def test_a_broken_file_gets_one_line(read, name):
    with pytest.raises(InputError, match="Cannot read"):
        read("x,y\n1,2\n" * 200, name=name)


@pytest.mark.parametrize("unit", ["tc", "td", "tm", "tq", "th"])
def test_stata_calendars(tmp_path, unit):
    dates = pd.to_datetime(["1955-07-01", "2024-01-01"])
    pd.DataFrame({"x": dates}).to_stata(tmp_path / "t.dta", convert_dates={"x": unit})
    assert read_file(tmp_path / "t.dta").frame["x"].tolist() == dates.tolist()


@pytest.mark.parametrize("name", ["t.dta", "t.sav"])
def test_value_labels(tmp_path, name):
    frame = pd.DataFrame({"sex": [1, 2, 9, np.nan], "age": [30, 41, 99, 52], "job": [1, 2, 3, 3]})
    labels = {
        "sex": {1: "male", 2: "female", 9: "refused"},
        "age": {99: "refused"},
        "job": {1: "other", 2: "other", 3: "None"},
    }
    WRITERS[name](frame, tmp_path / name, variable_value_labels=labels)

    def read(**options):
        table = read_file(tmp_path / name, options=ReadOptions(**options))
        return {name: values(column) for name, column in table.frame.items()}, table.notes

    columns, [note] = read()
    assert columns == {
        "sex": ["male", "female", "refused", None],
        "age": [30, 41, 99, 52],
        "job": ["other (1)", "other (2)", "None", "None"],
    }
    assert "99 is 'refused'" in note
    assert read(numeric="sex")[0]["sex"] == [1, 2, 9, None]
    assert read(missing=9)[0]["sex"] == ["male", "female", None, None]
    assert read(missing="refused")[0]["age"] == [30, 41, None, 52]


def test_declared_missing_values(tmp_path):
    ranges = {"x": [{"lo": 97, "hi": 99}]}
    pyreadstat.write_sav(pd.DataFrame({"x": [1, 98]}), tmp_path / "t.sav", missing_ranges=ranges)
    tagged = pd.DataFrame({"x": [1, "a"]})
    pyreadstat.write_dta(tagged, tmp_path / "t.dta", missing_user_values={"x": ["a"]})
    for name in ("t.sav", "t.dta"):
        assert values(read_file(tmp_path / name).frame["x"]) == [1, None]
