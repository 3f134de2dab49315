"""Progress bars that people see and executed notebooks do not record."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TextIO, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield ``items`` under a progress bar.

    In JupyterLab the bar is in the cell. Under papermill or nbval it goes to the terminal
    that started the kernel, so the notebook's outputs are the same in every run.
    """
    with _stream() as stream:
        yield from tqdm(
            items, description, total, leave=False, file=stream, mininterval=0.5, delay=0.5
        )


def _stream() -> AbstractContextManager[TextIO]:
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython.get_ipython(), "kernel", None) if ipython else None
    if kernel is None:
        return nullcontext(sys.stderr)
    # Only a front end offers keyboard input, and it would paint stderr like an error.
    if kernel.get_parent().get("content", {}).get("allow_stdin", False):
        return nullcontext(sys.stdout)
    try:
        descriptor = sys.stderr.fileno()  # ipykernel's copy of the stream that it redirected.
    except io.UnsupportedOperation:
        descriptor = 2  # Nothing was redirected.
    return open(descriptor, "w", encoding="utf-8", closefd=False)
