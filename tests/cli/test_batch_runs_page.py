"""The examples of docs/batch-runs.md run as printed, on a real paper's notebook."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "batch-runs.md").read_text(encoding="utf-8")

pytestmark = pytest.mark.end_to_end


def run_example(beginning, folder):
    line = re.search(f"^{beginning}.*$", PAGE, re.MULTILINE)[0]
    program, *arguments = shlex.split(line)
    subprocess.run([Path(sys.executable).with_name(program), *arguments], cwd=folder, check=True)


def datasets_run(ledger):
    return set(pd.read_csv(ledger).query("verdict != 'not_run'")["dataset"])


def test_reproduce_with_parameters(tmp_path):
    run_example("infosift reproduce kalpana", tmp_path)
    assert {"Weather", "Heart"} <= datasets_run(tmp_path / "trial/kalpana2017_igmbd/ledger.csv")


def test_sweep(tmp_path):
    (tmp_path / "grid.yaml").write_text(re.search("```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    run_example("infosift sweep kalpana", tmp_path)
    ledger = pd.read_csv(tmp_path / "alphas/tables/ledger.csv").query("table == '10'")
    assert set(zip(ledger["datasets"], ledger["dataset"], ledger["alpha"], strict=True)) == {
        (name, name.title(), alpha) for name in ("weather", "heart") for alpha in (0.01, 0.05)
    }


def test_plain_papermill_from_another_folder(tmp_path):
    (tmp_path / "notebooks").symlink_to(ROOT / "notebooks")
    run_example("papermill ", tmp_path)
    ran = datasets_run(tmp_path / "results/ledger.csv")
    assert "Weather" in ran and "Heart" not in ran
