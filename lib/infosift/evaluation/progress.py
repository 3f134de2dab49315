"""Loops under progress bars that people see and executed notebooks do not record."""

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import TextIO

from joblib import Parallel, delayed
from tqdm import tqdm

from infosift.kernels.interrupts import Team


def map_parallel[Item, Result](
    function: Callable[[Item], Result],
    items: Iterable[Item],
    description: str,
    *,
    n_jobs: int = -1,
    threads: bool = False,
) -> list[Result]:
    """Return ``[function(item) for item in items]``, computed on all cores under a progress bar.

    Worker processes take a few seconds to start, once a notebook. ``threads=True`` avoids
    that, and is the better choice when the time goes into compiled kernels.
    """
    items = list(items)
    pool = Parallel(n_jobs, prefer="threads" if threads else "processes", return_as="generator")
    with Team() as team:  # so that the threads stop when this call is interrupted
        work = partial(team.run, function) if threads else function
        with nullcontext() if threads else _safe_path_in_new_processes():
            results = pool(delayed(work)(item) for item in items)
        return list(track(results, description, len(items)))


def track[Item](
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterator[Item]:
    """Yield ``items`` under a progress bar.

    In JupyterLab the bar is in the cell. Under papermill or nbval it goes to the terminal
    that started the kernel, so the notebook's outputs are the same in every run. A log or a
    pipe gets no bar.
    """
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython.get_ipython(), "kernel", None) if ipython else None
    bar = partial(tqdm, items, description, total, leave=False, mininterval=0.5, delay=0.5)
    # Only a front end offers keyboard input, and it would paint stderr like an error.
    if kernel and kernel.get_parent().get("content", {}).get("allow_stdin", False):
        yield from bar(file=sys.stdout)
        return
    with _kernels_stderr() if kernel else nullcontext(sys.stderr) as stream:
        yield from bar(file=stream) if stream and stream.isatty() else items


def _kernels_stderr() -> TextIO:
    try:
        descriptor = sys.stderr.fileno()  # ipykernel's copy of the stream that it redirected.
    except io.UnsupportedOperation:
        descriptor = 2  # Nothing was redirected.
    return open(descriptor, "w", encoding="utf-8", closefd=False)


@contextmanager
def _safe_path_in_new_processes() -> Iterator[None]:
    """joblib starts workers with `python -m`, so a file in the working folder could hide a library.

    Once started, a worker takes this process's path.
    """
    is_ours = "PYTHONSAFEPATH" not in os.environ
    os.environ.setdefault("PYTHONSAFEPATH", "1")
    try:
        yield
    finally:
        if is_ours:
            os.environ.pop("PYTHONSAFEPATH", None)
