"""The papers' notebooks run on other datasets than their own, and without a withdrawn one."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

pytestmark = pytest.mark.end_to_end


def reproduce(notebook, out, *words):
    command = [Path(sys.executable).with_name("infosift"), "reproduce", notebook, "--out", out]
    subprocess.run([*command, *words], check=True, timeout=600)
    return out / notebook


@pytest.mark.parametrize(
    ("notebook", "table", "quicker"),
    [
        ("doquire2011_hybrid", "curves", ["-p", "n_repeats", "1"]),
        ("ferreira2012_dwd", "table5", ["-p", "runs", "2"]),
        ("ferreira2021_fitness_filter", "textbook", []),
        ("ferreira2024_mids", "table3", ["-p", "n_curves", "1"]),
    ],
)
def test_a_paper_runs_on_a_dataset_that_it_did_not_use(notebook, table, quicker, tmp_path):
    results = reproduce(notebook, tmp_path, "-p", "datasets", "weather", *quicker)
    assert set(pd.read_csv(results / f"{table}.csv")["dataset"]) == {"Weather"}
    assert "Weather" not in set(pd.read_csv(results / "ledger.csv")["dataset"])


def test_a_paper_runs_the_rest_without_its_withdrawn_dataset(tmp_path, monkeypatch):
    monkeypatch.setenv("INFOSIFT_DATA", str(tmp_path))
    words = ["-p", "datasets", "pima,heart,wine", "-p", "n_seeds", "1"]
    results = reproduce("kalpana2017_igmbd", tmp_path / "out", *words)
    assert list(pd.read_csv(results / "table10.csv")["dataset"]) == ["Heart", "Wine"]
    verdicts = pd.read_csv(results / "ledger.csv").groupby("dataset")["verdict"].agg(set)
    assert verdicts["Pima"] == verdicts["Average"] == {"not_run"}
    assert "Not run: pima. Its custodian" in (results / "kalpana2017_igmbd.ipynb").read_text(
        "utf-8"
    )
