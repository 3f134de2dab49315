"""The commands in a user's own surroundings: home folder, working folder, notebooks and disk."""

import json
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import papermill
import pytest
from toy_project import PARAMETERS, contents, infosift, write_notebook

ROOT = Path(__file__).parents[2]
SCRIPT = Path(sys.executable).with_name("infosift")
COMMANDS = {
    "reproduce": "reproduce toy.ipynb --out out",
    "sweep": "sweep toy.ipynb grid.yaml --out out",
    "select": "select table.csv --target y --out out",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "tests/cli/format1/inputs/table.csv", tmp_path)
    write_notebook(tmp_path / "toy.ipynb")
    Path("grid.yaml").write_text("seed: 1")
    return tmp_path


def set_parameters_cell(source):
    notebook = nbformat.read("toy.ipynb", 4)
    notebook.cells[1].source = source
    nbformat.write(notebook, "toy.ipynb")


@pytest.mark.parametrize(
    ("command", "result", "expected"),
    [
        ("reproduce ~/toy.ipynb -p note ~/note.txt", "toy/ledger.csv", "from home"),
        ("sweep ~/toy.ipynb ~/grid.yaml", "tables/ledger.csv", "from home"),
        ("select ~/table.csv --target y --no-report", "ranking.csv", "noise"),
    ],
)
def test_a_tilde_is_the_home_folder(folder, monkeypatch, command, result, expected):
    monkeypatch.setenv("HOME", str(folder))
    Path("note.txt").write_text("from home")
    Path("grid.yaml").write_text("note: ~/note.txt")
    assert infosift(*command.split(), "--out=~/out").exit_code == 0
    assert expected in Path("out", result).read_text() and not Path("~").exists()


@pytest.mark.parametrize("magic", ["%config Completer.greedy = True", "%%time", "here = !pwd"])
def test_a_parameters_cell_may_hold_a_magic(magic, caplog):
    set_parameters_cell(f"{magic}\n{PARAMETERS}")
    assert infosift(*COMMANDS["reproduce"].split(), "-p", "seed", 10).exit_code == 0
    assert "wine,error_pct,14.0" in Path("out/toy/ledger.csv").read_text() and not caplog.text


def test_a_parameters_cell_that_is_not_python_is_named():
    set_parameters_cell("seed = = 1")
    assert "parameters cell is not Python" in infosift(*COMMANDS["reproduce"].split()).output


def test_a_notebook_that_papermill_has_run_keeps_its_parameters():
    Path("earlier").mkdir()
    injected = {"seed": 10, "scale": 2, "output_dir": "earlier"}
    papermill.execute_notebook(
        "toy.ipynb", "toy.ipynb", injected, kernel_name="python3", language="python"
    )
    earlier = contents(Path("earlier"))
    for settings, error in [([], "18"), (["-p", "seed", 0, "-p", "scale", 0.5], "2.0")]:
        assert infosift(*COMMANDS["reproduce"].split(), *settings).exit_code == 0
        assert f"wine,error_pct,{error}," in Path("out/toy/ledger.csv").read_text()
    assert infosift(*COMMANDS["sweep"].split()).exit_code == 0
    assert "wine,error_pct,9," in Path("out/tables/ledger.csv").read_text()
    [record] = Path("out").glob("jobs/*/run.json")
    assert json.loads(record.read_text())["parameters"]["scale"] == 2
    assert contents(Path("earlier")) == earlier


USES_MODULES = """\
import seaborn, my_helpers
from infosift import study
assert study.map_parallel(abs, [-1, my_helpers.TWO], "", n_jobs=2) == [1, 2]
"""


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    ("program", "command"),
    [([SCRIPT], "reproduce"), ([sys.executable, "-m", "infosift.cli"], "select")],
)
def test_a_file_in_the_working_folder_does_not_shadow_a_library(program, command):
    for name in ("seaborn", "numpy", "joblib", "click", "csv", "ipykernel_launcher"):
        Path(f"{name}.py").write_text("raise RuntimeError('my own script')")
    Path("my_helpers.py").write_text("TWO = 2")
    write_notebook(Path("toy.ipynb"), USES_MODULES)
    subprocess.run([*program, *COMMANDS[command].split()], check=True, timeout=300)


@pytest.mark.end_to_end
@pytest.mark.parametrize("command", COMMANDS)
def test_a_failed_write_gives_one_line_and_leaves_the_earlier_run(command):
    def small_files_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    words = COMMANDS[command].split()
    assert infosift(*words).exit_code == 0
    before = contents(Path("out"))
    Path("grid.yaml").write_text("seed: 3")
    result = subprocess.run(
        [SCRIPT, *words], preexec_fn=small_files_only, capture_output=True, text=True
    )
    [line] = [line for line in result.stderr.splitlines() if not line.startswith("[1/1]")]
    assert line.startswith("Error: Cannot write to") and line.endswith("File too large.")
    assert result.returncode == 1 and contents(Path("out")) == before


SLOW_LOOP = (
    "import time\nfrom infosift import study\nfor _ in study.track([1, 2], 'loop'): time.sleep(.6)"
)


@pytest.mark.end_to_end
def test_progress_bars_go_to_a_terminal_and_not_to_a_log(terminal):
    write_notebook(Path("toy.ipynb"), SLOW_LOOP)
    command = [SCRIPT, *COMMANDS["reproduce"].split()]
    assert subprocess.run(command, capture_output=True).stderr == b"[1/1] toy\n"
    subprocess.run(command, stderr=terminal.stream, check=True)
    drawn = terminal.shown()
    assert b"toy: " in drawn and b"loop: " in drawn


@pytest.mark.end_to_end
def test_a_second_run_of_your_data_by_hand_replaces_the_first():
    def by_hand(notebook, **parameters):
        papermill.execute_notebook(notebook, None, parameters, progress_bar=False)
        return {path.name for path in Path("out").glob("[!.]*")}

    report = {"ranking.csv", "bins.csv", "reduced.csv", "report.html", "your_data.ipynb"}
    infosift(*COMMANDS["select"].split())
    assert by_hand("out/your_data.ipynb", table="", target="") > report | {"fig1.png"}
    assert by_hand("out/your_data.ipynb") == report


def test_a_checkout_on_windows_has_the_same_bytes():
    files = [*ROOT.glob("data/*.csv"), ROOT / "lib/infosift/__init__.py", ROOT / ".gitattributes"]
    for file in files:
        (copy := Path("source", file.relative_to(ROOT))).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    for step in ("init -q", "add .", "checkout-index --all --prefix=../windows/"):
        subprocess.run(["git", "-c", "core.autocrlf=true", *step.split()], cwd="source", check=True)
    for file in files:
        assert Path("windows", file.relative_to(ROOT)).read_bytes() == file.read_bytes()
