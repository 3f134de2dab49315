"""Writing results, drawing them, evaluating folds, and showing progress."""

import time
from types import SimpleNamespace

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from infosift import load_dataset, study


def test_timings_are_written_but_not_shown(tmp_path):
    table = pd.DataFrame({"error": [0.5], "seconds_fit": [2.0]}, pd.Index(["a"], name="dataset"))
    assert list(study.Results("any", tmp_path).table("t", table)) == ["error"]
    assert (tmp_path / "t.csv").read_text() == "dataset,error,seconds_fit\na,0.5,2\n"
    assert study.Results("any").folder.parts[-2:] == ("runs", "any")


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    class Unprintable:
        def __str__(self):
            raise RuntimeError("half way")

    results = study.Results("any", tmp_path)
    results.table("t", pd.DataFrame({"a": [1]}))
    with pytest.raises(RuntimeError, match="half way"):
        results.table("t", pd.DataFrame({"b": [2, Unprintable()]}))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"t.csv": "a\n1\n"}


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


def test_evaluation_equals_scikit_learn():
    X, y = load_dataset("wine")
    model = make_pipeline(SelectKBest(k=3), GaussianNB())
    folds = study.evaluate(
        {"three": model}, X, y, 4, measure=lambda fitted: {"k": fitted[0].k}, threads=True
    )
    summary = study.summarize(folds).loc["three"]
    pooled = np.mean(cross_val_predict(model, X, y, cv=4) != y)
    by_fold = 1 - cross_val_score(model, X, y, cv=4).mean()
    assert summary[["error_pct", "fold_error_pct", "n_features", "k"]].tolist() == pytest.approx(
        [100 * pooled, 100 * by_fold, 3, 3]
    )


def test_a_bar_in_an_unattended_kernel_goes_to_the_terminal(capfd, monkeypatch):
    # Under pytest, ipykernel would not redirect its streams as it does under papermill.
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    source = "from infosift.study import track\nimport time\n"
    source += "for pause in track([0.6], 'waiting'): time.sleep(pause)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook).execute()
    assert notebook.cells[0].outputs == []
    assert "waiting" in capfd.readouterr().err


def test_a_bar_in_a_front_end_goes_to_the_cells_stdout(monkeypatch, capsys):
    kernel = SimpleNamespace(get_parent=lambda: {"content": {"allow_stdin": True}})
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=kernel))
    for pause in study.track([0.6], "waiting"):
        time.sleep(pause)
    printed = capsys.readouterr()
    assert "waiting" in printed.out and not printed.err
