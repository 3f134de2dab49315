"""No command removes or replaces a file that no earlier run recorded as its own."""

import os
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from toy_project import contents, infosift, replace_in

FORMAT_1 = Path(__file__).with_name("format1")
SWEEP = "sweep toy.ipynb grid.yaml --out ."
REPRODUCE = "reproduce toy.ipynb --out ."
SELECT = "select table.csv --target y --out ."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copytree(FORMAT_1 / "inputs", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(command):
    return infosift(*command.split())


def plant(*names):
    for name in names:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("mine")
    return names


def untouched(names):
    return all(Path(name).read_text() == "mine" for name in names)


def set_code(source):
    notebook = nbformat.read("toy.ipynb", 4)
    notebook.cells[-1].source = source
    nbformat.write(notebook, "toy.ipynb")


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *((SWEEP, name) for name in ["jobs.csv", "tables/t.csv", "tables", "jobs"]),
        *((REPRODUCE, name) for name in ["index.html", "toy.failed.ipynb", "toy"]),
        *((REPRODUCE, f"toy/{name}") for name in ["t.csv", "toy.ipynb", "toy.html", "run.json"]),
        *((SELECT, name) for name in ["ranking.csv", "reduced.csv", "your_data.ipynb"]),
        (SELECT, "report.html/inside.txt"),
        ("reproduce kalpana2017_igmbd --out .", "kalpana2017_igmbd/table4.csv"),
    ],
)
def test_a_file_in_the_way_is_named_before_any_work(folder, command, name):
    plant(name)
    before = contents(folder)
    result = run(command)
    assert result.exit_code != 0
    assert f"{name.removesuffix('/inside.txt')} is in the way" in result.output
    assert contents(folder) == before and not Path("ran").exists()


def test_a_name_that_only_the_run_reveals_is_still_protected():
    set_code('open(f"{output_dir}/t{1 + 1}.csv", "w").write("a")')
    mine = plant("toy/t2.csv")
    assert "t2.csv is in the way" in run(REPRODUCE).output and untouched(mine)


@pytest.mark.parametrize(("command", "results"), [(SWEEP, "tables"), (REPRODUCE, "toy")])
def test_a_second_run_removes_its_stale_results_and_nothing_else(command, results):
    mine = plant(f"{results}/thesis.csv", f"{results}/plot.png")
    assert run(command).exit_code == 0 and Path(results, "t.csv").exists()
    set_code('open(f"{output_dir}/u.csv", "w").write("a\\n1")')
    assert run(command).exit_code == 0
    assert {path.name for path in Path(results).glob("*.csv")} == {"thesis.csv", "u.csv"}
    assert untouched(mine)


IN_A_SUBFOLDER = 'import os; os.chdir(output_dir); os.mkdir("plots"); open("plots/" + tag, "w")'


def test_a_subfolder_of_results_may_hold_a_users_files_too():
    set_code(IN_A_SUBFOLDER)
    assert run(REPRODUCE).exit_code == 0
    mine = plant("toy/plots/b", "toy/draft.html")
    assert run(REPRODUCE).exit_code == 0
    assert "plots/b is in the way" in run(f"{REPRODUCE} -p tag b").output and untouched(mine)


def test_in_a_subfolder_of_format_1_only_the_runs_own_files_are_replaced(folder):
    shutil.copytree(FORMAT_1 / "run", folder, dirs_exist_ok=True)
    replace_in(Path("toy/run.json"), '"t.csv"', '"t.csv", "plots"')
    result, mine = plant("toy/plots/a", "toy/plots/b")
    os.utime(mine, (2**32 - 1,) * 2)  # long after the run
    set_code(IN_A_SUBFOLDER)
    assert run(REPRODUCE).exit_code == 0 and not untouched([result])
    assert "plots/b is in the way" in run(f"{REPRODUCE} -p tag b").output and untouched([mine])


def test_a_sweep_leaves_another_commands_results():
    run("select table.csv --target y --no-report --out tables")
    shutil.copy(FORMAT_1 / "select/bins.csv", "tables")
    assert run(SWEEP).exit_code == 0
    assert {path.stem for path in Path("tables").glob("*.csv")} == {"bins", "ranking", "t"}


def test_a_repeated_job_keeps_a_users_file_and_does_not_gather_it():
    run(SWEEP)
    [job] = Path("jobs").iterdir()
    mine = plant(job / "notes.csv")
    (job / "t.csv").unlink()
    assert "0 reused" in run(SWEEP).output and untouched(mine)
    assert [path.name for path in Path("tables").glob("*.csv")] == ["t.csv"]


def test_a_sweep_folder_of_format_1_is_recognised(folder):
    shutil.copytree(FORMAT_1 / "sweep", folder, dirs_exist_ok=True)
    jobs, mine = contents(folder / "jobs"), plant("tables/thesis.csv")
    Path("grid.yaml").write_text("tag: [b]")
    assert run(SWEEP).exit_code == 0 and untouched(mine)
    assert pd.read_csv("tables/t.csv")["tag"].tolist() == ["b"]
    assert jobs.items() <= contents(folder / "jobs").items()


def test_a_run_folder_of_format_1_is_recognised(folder):
    shutil.copytree(FORMAT_1 / "run", folder, dirs_exist_ok=True)
    mine = plant("toy/thesis.csv")
    assert run(f"{REPRODUCE} -p tag b").exit_code == 0 and untouched(mine)
    assert pd.read_csv("toy/t.csv")["tag"].tolist() == ["b"]
    assert not Path("toy.failed.ipynb").exists()


def test_a_selection_of_format_1_is_recognised(folder):
    shutil.copytree(FORMAT_1 / "select", folder, dirs_exist_ok=True)
    earlier = Path("ranking.csv").read_text()
    assert run(f"{SELECT} --no-report").exit_code == 0
    assert Path("ranking.csv").read_text() == earlier
    assert run(f"{SELECT} --keep noise").exit_code == 0
    assert "noise" in pd.read_csv("reduced.csv")


def test_a_quick_ranking_removes_the_earlier_report_but_no_file_that_was_edited():
    run(SELECT)
    edited = plant("your_data.ipynb")
    assert run(f"{SELECT} --no-report").exit_code == 0 and untouched(edited)
    assert not any(map(os.path.exists, ["bins.csv", "reduced.csv", "report.html"]))
    assert "your_data.ipynb is in the way" in run(SELECT).output


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SELECT, "select reduced.csv --target y --out . --no-report"),
        (REPRODUCE, f"{REPRODUCE} -p tag toy/t.csv"),
    ],
)
def test_an_earlier_result_that_is_now_the_input_is_kept(folder, first, second):
    run(first)
    before = contents(folder)
    assert "would overwrite the input" in run(second).output and contents(folder) == before
