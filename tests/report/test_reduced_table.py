"""reduced.csv holds the user's cells, and nothing that a spreadsheet would run."""

import csv
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from infosift import analyze, read_file
from infosift.files import typed_cells, write_csv

LABELS = ["0", "1"] * 20


def reduced(table, folder, names, **options):
    analyze(table, "y", keep=list(names), **options).write(folder, ["reduced.csv"])
    with (folder / "reduced.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert len(rows) == len(LABELS)
    return {name: [row[header.index(name)] for row in rows[:2]] for name in names}


@pytest.mark.parametrize(
    ("separator", "typed"),
    [
        (
            ",",
            {
                "code": ["008.45", "401.10"],
                "phone": ["12345678901", ""],
                "seen": ["2024-03-31T00:00:00+02:00", "2024-04-01T00:00:00+02:00"],
                "price": ["-$2,250.25", "(5)"],
                "small": ["-1E-05", "+15%"],
                "gap": ["-999", "?"],
                "flag": ["TRUE", " false"],
                "dash": ["-", "Inf"],
            },
        ),
        (";", {"weight": ["-1.234,50", "NA"], "born": ["25.03.55", "14.07.62"]}),
    ],
)
@pytest.mark.parametrize("in_memory", [100, 10**8])
def test_cells_are_kept_as_typed(tmp_path, monkeypatch, separator, typed, in_memory):
    monkeypatch.setattr(typed_cells, "_MAX_BYTES_IN_MEMORY", in_memory)
    frame = pd.DataFrame({name: cells * 20 for name, cells in typed.items()}).assign(y=LABELS)
    frame.to_csv(tmp_path / "t.csv", sep=separator, index=False)
    assert reduced(tmp_path / "t.csv", tmp_path, typed, missing="-999") == typed


@pytest.mark.parametrize(
    ("name", "head", "rows", "typed"),
    [
        ("t.csv", '"x","y"\n', '"a",0\nNA,1\n', ["a", "NA"]),
        (
            "t.arff",
            "@relation r\n@attribute x date yy/MM/dd\n@attribute y {0,1}\n@data\n",
            "24/01/02,0\n?,1\n",
            ["24/01/02", "?"],
        ),
    ],
)
def test_a_formats_own_spellings_are_kept(tmp_path, name, head, rows, typed):
    (tmp_path / name).write_text(head + rows * 20)
    assert reduced(tmp_path / name, tmp_path, ["x"]) == {"x": typed}


def test_stored_values_are_written_as_they_are_shown(tmp_path):
    columns = {
        "single": np.float32([0.1, 0.2] * 20),
        "long": pd.array([2**60 + 1, None] * 20, "Int64"),
        "money": [Decimal("1.50"), Decimal("-2.00")] * 20,
        "zoned": pd.to_datetime(["2024-01-01 00:30+02:00", None] * 20),
        "month": pd.PeriodIndex(["2024-01", "2024-02"] * 20, freq="M"),
    }
    pd.DataFrame(columns).assign(y=LABELS).to_parquet(tmp_path / "t.parquet")
    assert reduced(tmp_path / "t.parquet", tmp_path, columns) == {
        "single": ["0.1", "0.2"],
        "long": [str(2**60 + 1), ""],
        "money": ["1.50", "-2.00"],
        "zoned": ["2024-01-01 00:30:00+02:00", ""],
        "month": ["2024-01", "2024-02"],
    }
    polars = pl.DataFrame({"long": [2**60 + 1, None] * 20, "x": [0.5, np.nan] * 20, "y": LABELS})
    polars = polars.with_columns(other=pl.Series([Decimal(7), "b"] * 20, dtype=pl.Object))
    expected = {"long": [str(2**60 + 1), ""], "x": ["0.5", ""], "other": ["7", "b"]}
    assert reduced(polars, tmp_path, expected) == expected


@pytest.mark.parametrize("formula", ["=1+1", " =A1", "@SUM(A1)", "-2+3", "+cmd|'x'!A0", "-5=-5"])
def test_a_formula_is_kept_as_text(tmp_path, formula):
    frame = pd.DataFrame({"x": [formula, "b"] * 20, "y": LABELS})
    assert reduced(frame, tmp_path, ["x"]) == {"x": [f"'{formula}", "b"]}


def test_long_integers_with_gaps_reach_every_part_of_the_report(tmp_path):
    rows = [f"{2**60 + int(y) if i > 3 else ''},{y}\n" for i, y in enumerate(LABELS * 2)]
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(rows))
    report = analyze(tmp_path / "t.csv", "y")
    report.save(tmp_path / "out")
    assert report.reduced["x"].iloc[3:6].tolist() == [pd.NA, 2**60, 2**60 + 1]
    assert report.ranking["score"][0] > 0.8
    assert (tmp_path / "out/reduced.csv").read_text() == (tmp_path / "t.csv").read_text()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    write_csv(pd.DataFrame({"x": [1, 2] * 20, "y": LABELS}), "~/t.csv")
    assert len(read_file("~/t.csv").frame) == 40
    analyze("~/t.csv", "y").save("~/out")
    assert (tmp_path / "home/out/reduced.csv").exists() and not (tmp_path / "~").exists()
