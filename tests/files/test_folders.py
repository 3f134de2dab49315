"""A folder of results holds one run, whenever a second run fails, is stopped or runs alongside."""

import errno
import itertools
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from infosift.files import ResultsFolder, draft_for, files_in, publish

OLD = {"a.csv": "old", "b.csv": "old", "part/a.csv": "old", "mine.txt": "mine"}
NEW = {
    "a.csv": "new",
    "c.csv": "new",
    "part/b.csv": "new",
    "fresh/a.csv": "new",
    "mine.txt": "mine",
}
N_MOVES = 11


def save(out, run):
    with draft_for(out) as draft:
        for name in run.keys() - {"mine.txt"}:
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(run[name])
        parts = [ResultsFolder(out / part.name, "part") for part in draft.glob("*/")]
        publish(draft, [*parts, ResultsFolder(out, "top")])


def shown(out):
    return {name: (out / name).read_text() for name in files_in(out) if name[0] != "."}


def before_move(number, action, patch=setattr):
    rename, count = Path.rename, itertools.count()

    def renaming(*paths):
        if next(count) == number:
            action()
        return rename(*paths)

    patch(Path, "rename", renaming)


@pytest.fixture
def out(tmp_path):
    save(tmp_path, OLD)
    (tmp_path / "mine.txt").write_text("mine")
    return tmp_path


@pytest.mark.parametrize("number", range(N_MOVES))
def test_a_move_that_fails_is_undone_and_named(out, monkeypatch, number):
    def fail():
        raise OSError(errno.ENOSPC, "details")

    before_move(number, fail, monkeypatch.setattr)
    with pytest.raises(OSError, match=f"^Cannot write to {out}: No space left on device.$"):
        save(out, NEW)
    assert shown(out) == OLD and not list(out.glob(".running-*"))
    save(out, NEW)
    assert shown(out) == NEW


@pytest.mark.parametrize("number", range(N_MOVES))
def test_ctrl_c_waits_for_the_last_move(out, monkeypatch, number):
    before_move(number, lambda: signal.raise_signal(signal.SIGINT), monkeypatch.setattr)
    with pytest.raises(KeyboardInterrupt):
        save(out, NEW)
    assert shown(out) == NEW and not list(out.glob(".running-*"))


def stopped_run(out, number, stop):
    arguments = [sys.executable, __file__, out, str(number), str(stop.value)]
    assert subprocess.run(arguments).returncode == -stop


@pytest.mark.end_to_end
def test_kill_waits_for_the_last_move(out):
    stopped_run(out, 3, signal.SIGTERM)
    assert shown(out) == NEW


@pytest.mark.end_to_end
@pytest.mark.parametrize("number", [0, 3, 8, N_MOVES - 1])
def test_a_run_killed_outright_mixes_nothing_and_the_next_one_undoes_it(out, number):
    stopped_run(out, number, signal.SIGKILL)
    assert not {"old", "new"} <= set(shown(out).values()) and list(out.glob(".running-*"))
    ResultsFolder(out, "top").require_free(["a.csv", "c.csv"])
    assert shown(out) == OLD and not list(out.glob(".running-*"))
    save(out, NEW)
    assert shown(out) == NEW


def test_only_abandoned_scratch_folders_are_removed(out):
    for name, text in {".running-notes": "mine", ".running-format1": "/.running-format1/"}.items():
        (out / name).mkdir()
        (out / name / "toy.ipynb").write_text(text)
    with draft_for(out) as alive:
        save(out, NEW)
        assert set(out.glob(".running-*")) == {alive.parent, out / ".running-notes"}


def test_runs_at_once_leave_one_of_them(out):
    runs = [{"a.csv": tag, f"{tag}.csv": tag, "part/a.csv": tag} for tag in "stuvwxyz"]
    with ThreadPoolExecutor(len(runs)) as pool:
        list(pool.map(lambda run: save(out, run), runs))
    assert shown(out) in [run | {"mine.txt": "mine"} for run in runs]


if __name__ == "__main__":
    before_move(int(sys.argv[2]), lambda: os.kill(os.getpid(), int(sys.argv[3])))
    save(Path(sys.argv[1]), NEW)
