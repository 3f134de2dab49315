"""Results are written apart as a draft, and then moved into place all together or not at all.

A run's scratch folder holds its draft, a lock that lasts as long as the run, and during the last
move a journal and the files that make way. Whoever removes a scratch folder first undoes the moves
in its journal, so the same code tidies up after an error and after a killed run.
"""

import errno
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from infosift.files.format1 import is_format1_scratch

SCRATCH = ".running-"
LOCK = ".infosift.lock"
JOURNAL = "moves.json"
STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def locked(folder: Path) -> BaseFileLock:
    """A lock that keeps other runs from changing `folder`. The system frees a dead process's."""
    return FileLock(folder.resolve() / LOCK, is_singleton=True)


@contextmanager
def draft_for(folder: Path) -> Iterator[Path]:
    """An empty, temporary folder whose content `move_in` can bring into `folder`."""
    folder = folder.resolve()
    with writing_to(folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        with locked(folder), _uninterrupted():
            recover(folder)
            scratch = Path(tempfile.mkdtemp(prefix=SCRATCH, dir=folder))
            alive = FileLock(scratch / LOCK)
            stack.callback(_discard, scratch, alive)
            alive.acquire()
        (scratch / "draft").mkdir()
        yield scratch / "draft"


def destination(draft: Path) -> Path:
    """The folder that a draft is for."""
    return draft.parents[1]


def move_in(draft: Path, leaving: Iterable[str | Path], arriving: Iterable[str | Path]) -> None:
    """Take some files out of the draft's destination, and then bring some in from the draft.

    In that order, the folder never holds files of two runs, even if the process is killed.
    """
    scratch, folder = draft.parent, destination(draft)
    with locked(folder), _uninterrupted():
        recover(folder)
        moves = [(folder / name, scratch / f"earlier-{i}") for i, name in enumerate(leaving)]
        moves += [(draft / name, folder / name) for name in arriving]
        journal = [[path.relative_to(folder).as_posix() for path in move] for move in moves]
        (scratch / JOURNAL).write_text(json.dumps(journal), encoding="utf-8")
        try:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
            (scratch / JOURNAL).unlink()
        finally:
            _undo(scratch)


def recover(folder: Path) -> None:
    """Remove the scratch folders of killed runs, and put back what they had begun to replace."""
    for scratch in folder.glob(f"{SCRATCH}*"):
        with locked(folder):
            its_lock = FileLock(scratch / LOCK, timeout=0)
            # A live run holds its lock, and another user's scratch folder cannot be opened.
            with suppress(TimeoutError, PermissionError):
                if (scratch / LOCK).exists() or is_format1_scratch(scratch):
                    its_lock.acquire()
            if its_lock.is_locked:
                _discard(scratch, its_lock)


@contextmanager
def writing_to(folder: Path) -> Iterator[None]:
    """Reword a failure to write in `folder` as one line that names the place and the cause."""
    try:
        yield
    except OSError as error:
        path = Path(str(error.filename))
        is_here = path.is_relative_to(folder) or path in folder.parents
        if not error.errno or not (is_here or error.errno in NO_ROOM):
            raise
        place = str(path if is_here else folder).split(os.sep + SCRATCH)[0]
        place = place.removesuffix(os.sep + LOCK)
        raise type(error)(f"Cannot write to {place}: {os.strerror(error.errno)}.") from error


def is_inside(name: str) -> bool:
    """Whether a stored name stays within its folder. The file that held it may have been edited."""
    return not Path(name).anchor and ".." not in Path(name).parts


def _undo(scratch: Path) -> None:
    try:
        journal = json.loads((scratch / JOURNAL).read_bytes())
    except FileNotFoundError, ValueError:  # The moves are complete, or had not begun.
        return
    for move in reversed(journal):
        source, target = (scratch.parent / name for name in move)
        if all(map(is_inside, move)) and os.path.lexists(target) and not os.path.lexists(source):
            target.rename(source)
    (scratch / JOURNAL).unlink()


def _discard(scratch: Path, its_lock: BaseFileLock) -> None:
    with locked(scratch.parent), _uninterrupted():
        its_lock.release()
        (scratch / LOCK).touch()  # It marks the folder as ours, and Windows removes it on release.
        _undo(scratch)
        shutil.rmtree(scratch / "draft", ignore_errors=True)
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C, `kill` and a closed terminal until the block has ended."""
    with ExitStack() as stack:
        afterwards = stack.enter_context(ExitStack())

        def hold(number: int, _: object) -> None:
            afterwards.callback(signal.raise_signal, number)

        if threading.current_thread() is threading.main_thread():
            for stop in (s for s in STOP_SIGNALS if signal.getsignal(s) is not None):
                stack.callback(signal.signal, stop, signal.signal(stop, hold))
        yield
