"""Evaluating folds, and showing progress."""

import time
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from infosift import load_dataset, study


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


def track_in_an_unattended_kernel(monkeypatch, stderr):
    # Under pytest, ipykernel would not redirect its streams as it does under papermill.
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    source = "from infosift.study import track\nimport time\n"
    source += "for pause in track([0.6], 'waiting'): time.sleep(pause)"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    NotebookClient(notebook).execute(stderr=stderr)
    assert notebook.cells[0].outputs == []


def test_a_bar_in_an_unattended_kernel_goes_to_the_terminal(monkeypatch, terminal):
    track_in_an_unattended_kernel(monkeypatch, terminal.stream)
    assert b"waiting" in terminal.shown()


def test_an_unattended_kernel_draws_no_bar_in_a_log(monkeypatch, tmp_path):
    with (tmp_path / "log").open("wb") as stderr:
        track_in_an_unattended_kernel(monkeypatch, stderr)
    assert b"waiting" not in (tmp_path / "log").read_bytes()


def test_a_bar_in_a_front_end_goes_to_the_cells_stdout(monkeypatch, capsys):
    kernel = SimpleNamespace(get_parent=lambda: {"content": {"allow_stdin": True}})
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=kernel))
    for pause in study.track([0.6], "waiting"):
        time.sleep(pause)
    printed = capsys.readouterr()
    assert "waiting" in printed.out and not printed.err
