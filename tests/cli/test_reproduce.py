"""`infosift reproduce` and the nbval run pass on committed results and fail on changed ones."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from toy_project import EXPERIMENT, contents, infosift, replace_in, write_notebook

from infosift import InputError, study
from infosift.datasets import resources

ROOT = Path(__file__).parents[2]
OFFLINE = EXPERIMENT.replace(
    "import os, pathlib, time\n",
    "import os, pathlib, time\n"
    "if 'TOY_OFFLINE' in os.environ:\n"
    "    os.environ['INFOSIFT_DATA'] = 'nowhere'\n"
    "    __import__('infosift.study').study.load_datasets('dlbcl')\n"
    "    datasets = ['wine']\n",
)


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    root = tmp_path_factory.mktemp("committed")
    write_notebook(root / "notebooks" / "toy.ipynb", OFFLINE)
    (root / "data").symlink_to(ROOT / "data")
    shutil.copy(ROOT / "conftest.py", root)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(resources, "checkout_root", lambda: root)
        assert infosift("reproduce", "toy", "--update").exit_code == 0
    return root


@pytest.fixture
def project(committed, tmp_path, monkeypatch):
    root = shutil.copytree(committed, tmp_path / "a project {1}", symlinks=True)
    monkeypatch.setattr(resources, "checkout_root", lambda: root)
    return root


def test_update_commits_outputs_and_no_trace_of_the_run(committed):
    text = (committed / "notebooks" / "toy.ipynb").read_text()
    assert str(committed) not in text and "papermill" not in text
    cells = json.loads(text)["cells"]
    assert [cell.get("execution_count") for cell in cells] == [None, 1, 2]
    assert cells[2]["outputs"][0]["data"]["text/plain"] == ["42"]
    assert [path.name for path in (committed / "figures" / "toy").iterdir()] == ["ledger.csv"]


def test_a_run_matches_writes_pages_and_leaves_the_committed_files_alone(project):
    before = contents(project / "figures") | contents(project / "notebooks")
    result = infosift("reproduce", "toy")
    assert result.exit_code == 0 and "match" in result.output
    assert contents(project / "figures") | contents(project / "notebooks") == before
    assert 'href="toy/toy.html"' in (project / "runs" / "index.html").read_text()
    page = (project / "runs" / "toy" / "toy.html").read_text()
    assert 'href="../index.html"' in page and 'href="../other/other.html"' in page
    assert ".running-" not in page


def test_a_changed_result_fails(project):
    replace_in(project / "figures" / "toy" / "ledger.csv", "4.0", "4.01")
    result = infosift("reproduce", "toy")
    assert result.exit_code == 1
    assert "line 2: ours is '4.0', committed '4.01'" in result.output


def test_parameters_arrive_in_their_own_types_and_are_not_compared(project):
    settings = ["-p", "shuffle", "false", "-p", "note", "007", "-p", "datasets", "lung"]
    result = infosift("reproduce", "toy", *settings, "-p", "scale", "1e-1")
    assert result.exit_code == 0 and "not compared" in result.output
    assert "lung,error_pct,0.4,exact,007" in (project / "runs/toy/ledger.csv").read_text()
    assert json.loads((project / "runs/toy/run.json").read_text())["parameters"]["shuffle"] is False


def test_a_failed_run_keeps_its_notebook_and_the_earlier_results(project):
    before = contents(project / "runs" / "toy")
    result = infosift("reproduce", "toy", "-p", "seed", "-1")
    assert result.exit_code == 1 and "the seed is negative" in result.output
    assert contents(project / "runs" / "toy") == before
    assert "the seed is negative" in (project / "runs" / "toy.failed.ipynb").read_text()


def test_printed_text_is_never_taken_for_a_missing_dataset(project):
    write_notebook(project / "mine.ipynb", "print('Not run: sonar. No network.')")
    assert "lack of the data" not in infosift("reproduce", project / "mine.ipynb").output


def test_without_a_dataset_a_run_passes_but_cannot_be_committed(project, monkeypatch):
    monkeypatch.setenv("TOY_OFFLINE", "1")
    result = infosift("reproduce", "toy")
    assert result.exit_code == 0
    assert "lack of the data: dlbcl" in result.output and "is not in nowhere" in result.output
    assert "is not in nowhere" in (project / "runs/index.html").read_text()
    before = contents(project / "figures")
    assert infosift("reproduce", "toy", "--update").exit_code == 1
    assert contents(project / "figures") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tyo"], "Unknown notebook 'tyo'. Valid ones: toy."),
        (["toy", "-p", "sede", "1"], "Valid ones: datasets, note, scale, seed, shuffle."),
        (["toy", "-p", "datasets", "wine,snar"], "Unknown dataset 'snar'. Valid ones: 9_tumors,"),
        (["toy", "-p", "seed", "1.5"], "seed must be a whole number"),
        (["toy", "-p", "shuffle", "maybe"], "shuffle must be true or false"),
        (["toy", "-p", "seed", "1", "--update"], "default parameters"),
        (["toy", "--out", "figures"], "only --update writes there"),
    ],
)
def test_bad_arguments_are_refused_by_name(project, monkeypatch, arguments, message):
    monkeypatch.chdir(project)
    result = infosift("reproduce", *arguments)
    assert result.exit_code == 2 and message in result.output


def nbval_report(project):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-qrA",
        "--nbval",
        "--nbval-current-env",
        "notebooks",
    ]
    return subprocess.run(command, cwd=project, capture_output=True, text=True).stdout


@pytest.mark.end_to_end
def test_nbval_fails_a_changed_output_and_a_changed_csv_and_nothing_else(project):
    shutil.copy(project / "notebooks" / "toy.ipynb", project / "notebooks" / "changed.ipynb")
    shutil.copytree(project / "figures" / "toy", project / "figures" / "changed")
    replace_in(project / "notebooks" / "changed.ipynb", '"42"', '"43"')
    replace_in(project / "figures" / "changed" / "ledger.csv", "4.0", "4.01")
    report = nbval_report(project)
    assert "FAILED notebooks/changed.ipynb::Cell 1" in report
    assert "FAILED notebooks/changed.ipynb::results match figures" in report
    assert "2 failed, 4 passed" in report


@pytest.mark.end_to_end
def test_nbval_without_a_dataset_still_fails_a_changed_row_of_another(project, monkeypatch):
    monkeypatch.setenv("TOY_OFFLINE", "1")
    replace_in(project / "figures" / "toy" / "ledger.csv", "4.0", "4.01")
    report = nbval_report(project)
    assert "its output needs dlbcl" in report and "1 failed, 1 passed, 1 skipped" in report


def test_a_notebook_run_by_hand_touches_neither_a_run_nor_the_committed_results(project):
    before = contents(project / "runs/toy") | contents(project / "figures")
    study.Results("toy").table("ledger", pd.DataFrame({"a": [1]}))
    assert (project / "runs/by-hand/toy/ledger.csv").exists()
    with pytest.raises(InputError, match="holds the results of `infosift reproduce`"):
        study.Results("toy", project / "runs/toy")
    with pytest.raises(InputError, match="only --update writes there"):
        study.Results("toy", project / "runs/../figures/toy")
    assert contents(project / "runs/toy") | contents(project / "figures") == before
