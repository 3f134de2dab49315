import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from infosift.cli.main import main
from infosift.files import read
from infosift.report import page
from infosift.report.results import FILES


@pytest.fixture
def table(tmp_path):
    """Sorted by label, with a row number, one informative column and one of noise."""
    random, label = np.random.default_rng(0), np.repeat([0, 1], 40)
    columns = {"n": range(80), "007": random.random(80), "=1+1": random.random(80) + 9 * label}
    pd.DataFrame(columns | {"label": label}).to_csv(tmp_path / "t.csv", index=False)
    return tmp_path / "t.csv"


def select(table, *options, target="label"):
    arguments = ["select", str(table), "--target", target, "--out", str(table.parent / "out")]
    return CliRunner().invoke(main, [*arguments, *options], catch_exceptions=False)


def test_the_report_and_the_quick_ranking_agree(table):
    out = table.parent / "out"
    quick = select(table, "--no-report")
    assert "'n' is left out: row number, and a leak" in quick.output
    ranking = (out / "ranking.csv").read_text()
    assert ranking.startswith("column,rank,score,selected\n'=1+1,1,1,True\n007,2,")

    assert "Held-out error: selected columns 0.0%" in select(table).output
    assert sorted(path.name for path in out.glob("[!.]*")) == sorted([*FILES, "your_data.ipynb"])
    assert (out / "ranking.csv").read_text() == ranking
    reduced = pd.read_csv(out / "reduced.csv")
    assert list(reduced) == ["'=1+1", "label"]
    assert np.array_equal(reduced, pd.read_csv(table)[["=1+1", "label"]])
    left = "Removed an earlier run's bins.csv, reduced.csv, report.html, your_data.ipynb"
    assert left in select(table, "--no-report").output


def test_a_long_name_does_not_widen_the_printed_tables(table):
    pd.read_csv(table).rename(columns={"007": "How so? " * 30}).to_csv(table, index=False)
    assert max(map(len, select(table, "--no-report").output.splitlines()[:-1])) < 200


def test_the_file_is_read_once(table, monkeypatch):
    calls, read_grid = [], read._read_grid
    monkeypatch.setattr(read, "_read_grid", lambda *given: calls.append(1) or read_grid(*given))
    assert select(table).exit_code == 0 and len(calls) == 1


@pytest.mark.end_to_end
def test_the_saved_notebook_repeats_the_run(table):
    select(table, "--drop", "007", "--keep", "n", "--seed", "3")
    out, again = table.parent / "out", table.parent / "again"
    CliRunner().invoke(main, ["reproduce", str(out / "your_data.ipynb"), "--out", str(again)])
    assert f"output_dir = {str(out)!r}" in (out / "your_data.ipynb").read_text()
    for name in FILES[:3]:
        assert (again / "your_data" / name).read_bytes() == (out / name).read_bytes()


def test_keep_and_drop(table):
    select(table, "--no-report", "--keep", "n", "--drop", "007")
    ranking = pd.read_csv(table.parent / "out" / "ranking.csv")
    assert ranking["column"].tolist() == ["n", "'=1+1"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("a,label\n" + "1,x\n" * 20, "single class"),
        ("a,a,label\n1,2,x\n", "Duplicate header"),
        ("a,Labels\n1,x\n", "Did you mean 'Labels'"),
    ],
)
def test_a_bad_file_gets_one_line_and_writes_nothing(table, content, cause):
    table.write_text(content)
    result = select(table)
    [line] = result.output.splitlines()
    assert cause in line
    assert result.exit_code == 1
    assert not (table.parent / "out").exists()


def test_the_input_is_never_overwritten(table):
    before, source = table.read_bytes(), table.rename(table.with_name("reduced.csv"))
    assert "would overwrite the input" in select(source, "--out", str(source.parent)).output
    assert source.read_bytes() == before


def test_a_failed_run_leaves_earlier_results(table, monkeypatch):
    def fail(*arguments):
        raise OSError("the disk is full")

    monkeypatch.setattr(page, "render", fail)
    earlier = table.parent / "out" / "ranking.csv"
    select(table, "--no-report")
    earlier.write_text("whole")
    assert select(table).exit_code == 1
    assert [path.read_text() for path in earlier.parent.glob("[!.]*")] == ["whole"]
