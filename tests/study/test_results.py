"""Writing results, and drawing them."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from infosift import InputError, study


def shown(folder):
    return {path.name: path.read_text() for path in folder.glob("[!.]*")}


def one_cell(value):
    return pd.DataFrame({"a": [value]})


def test_timings_are_written_but_not_shown(tmp_path):
    table = pd.DataFrame({"error": [0.5], "seconds_fit": [2.0]}, pd.Index(["a"], name="dataset"))
    assert list(study.Results("any", tmp_path).table("t", table)) == ["error"]
    assert (tmp_path / "t.csv").read_text() == "dataset,error,seconds_fit\na,0.5,2\n"
    assert study.Results("any").folder.parts[-3:] == ("runs", "by-hand", "any")


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    class Unprintable:
        def __str__(self):
            raise RuntimeError("half way")

    results = study.Results("any", tmp_path)
    results.table("t", pd.DataFrame({"a": [1]}))
    with pytest.raises(RuntimeError, match="half way"):
        results.table("t", pd.DataFrame({"b": [2, Unprintable()]}))
    assert shown(tmp_path) == {"t.csv": "a\n1\n"}


def test_a_figure_comes_with_the_numbers_that_it_draws(tmp_path):
    ours = pd.DataFrame({"m": [1.0, 2.0]}, pd.Index(["a", "b"], name="dataset"))
    figure = Figure(figsize=(2, 1))
    ax = figure.subplots()
    drawn = study.bars_with_published(ax, ours.rename_axis(columns="method"), ours[::-1] + 2)
    assert [bar.get_height() for bar in ax.patches] == [1, 2]
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [[0, 3], [1, 4]], atol=1e-12)
    study.Results("any", tmp_path).figure("f", figure, drawn)
    assert (tmp_path / "f.csv").read_text() == "dataset,method,ours,published\na,m,1,3\nb,m,2,4\n"
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")


def test_a_second_run_takes_the_place_of_the_first_but_not_of_a_users_file(tmp_path):
    first = study.Results("any", tmp_path)
    for name in "tu":
        first.table(name, one_cell(1))
    (tmp_path / "mine.csv").write_text("mine")
    second = study.Results("any", tmp_path)
    for name in "tvv":
        second.table(name, one_cell(2))
    with pytest.raises(InputError, match=r"mine\.csv is in the way"):
        second.table("mine", one_cell(2))
    with pytest.raises(InputError, match="Another run has taken over"):
        first.table("w", one_cell(1))
    assert shown(tmp_path) == {"t.csv": "a\n2\n", "v.csv": "a\n2\n", "mine.csv": "mine"}


def test_results_that_share_no_name_stand_side_by_side(tmp_path):
    for name in "tu":
        study.Results("any", tmp_path).table(name, one_cell(1))
    assert set(shown(tmp_path)) == {"t.csv", "u.csv"}


def test_a_run_saved_at_once_is_saved_whole_or_not_at_all(tmp_path):
    results = study.Results("any", tmp_path)

    def save(names, value, error=None):
        with results.all_at_once():
            for name in names:
                results.table(name, one_cell(value))
            if error:
                raise error

    save("tu", 1)
    with pytest.raises(KeyboardInterrupt):
        save("t", 2, KeyboardInterrupt)
    assert shown(tmp_path) == {"t.csv": "a\n1\n", "u.csv": "a\n1\n"}
    save("t", 3)
    assert shown(tmp_path) == {"t.csv": "a\n3\n"}


def test_a_folder_that_format_1_wrote_by_hand_takes_a_new_run(tmp_path):
    (tmp_path / "table1.csv").write_text("earlier")
    (tmp_path / "thesis.csv").write_text("mine")
    header = "paper,table,dataset,method,quantity,published,ours,verdict,cause"
    (tmp_path / "ledger.csv").write_text(header)
    results = study.Results("any", tmp_path)
    for name in ("table1", "ledger"):
        results.table(name, one_cell(1))
    assert shown(tmp_path) == {"table1.csv": "a\n1\n", "ledger.csv": "a\n1\n", "thesis.csv": "mine"}


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert study.Results("any", "~/out").folder == tmp_path / "out"
