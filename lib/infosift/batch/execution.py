"""Executing one notebook with papermill, on the Python that runs this command."""

import os
import re
import sys
import tempfile
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from traitlets import default

from infosift.batch.parameter_cells import with_injected
from infosift.batch.parameters import require_known
from infosift.datasets import resource_path
from infosift.datasets.load import NOT_RUN
from infosift.files import InputError

QUOTED_NAME = re.compile(r"""["'/](\w[\w.-]{0,99})(?=["'])""")

KERNEL_ARGUMENTS = [
    # Otherwise a kernel logs the interrupt that precedes its shutdown as an error.
    "--IPKernelApp.log_level=CRITICAL",
    # The working folder goes last on the path, where its modules are found but hide no library.
    "--IPKernelApp.ignore_cwd=True",
    "--IPKernelApp.exec_lines=__import__('sys').path.append('')",
]


class NotebookFailed(Exception):
    """A cell raised, ran out of time or lost its kernel; the message says which."""


class ThisPython(AsyncKernelManager):
    """Ignores registered kernels: a user's `python3` often belongs to another environment."""

    @default("kernel_spec_manager")
    def _only_the_native_kernel(self) -> KernelSpecManager:
        return KernelSpecManager(kernel_dirs=[])

    @default("transport")
    def _socket_files_where_possible(self) -> str:
        # Kernels that start together can be handed the same free TCP port.
        short_path = len(os.fsencode(tempfile.gettempdir())) < 70  # a socket's must fit 104 bytes
        return "ipc" if os.name == "posix" and short_path else "tcp"

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        python, *arguments = super().format_kernel_cmd(extra_arguments)
        return [python, "-P", *arguments]  # `-m` alone would put the working folder first

    def _ip_default(self) -> str:
        if self.transport == "ipc":
            return os.path.join(tempfile.gettempdir(), f"infosift-{uuid.uuid4().hex[:12]}")
        return super()._ip_default()


def find_notebook(name: str) -> Path:
    """The project's notebook of that name, or else the `.ipynb` file at that path."""
    if name.endswith(".ipynb") and os.path.isfile(path := os.path.expanduser(name)):
        return Path(path).resolve()
    notebooks = {file.stem: file for file in sorted(resource_path("notebooks").glob("*.ipynb"))}
    name = name.removesuffix(".ipynb")
    require_known("notebook", [name], notebooks)
    return notebooks[name]


def read_notebook(path: Path) -> nbformat.NotebookNode:
    """The notebook at `path`, in the current format."""
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{path} is not a Jupyter notebook: {error}") from error


def is_ours(path: Path) -> bool:
    """Whether a notebook is one of the project's, whose results are committed."""
    return path.parent == resource_path("notebooks")


def expected_results(path: Path) -> set[str]:
    """The files that a notebook may write: those committed for it, or else those that it names."""
    if is_ours(path):
        stems = {table.stem for table in resource_path("figures", path.stem).glob("*.csv")}
    else:
        code = (cell.source for cell in read_notebook(path).cells if cell.cell_type == "code")
        stems = set(QUOTED_NAME.findall("\n".join(code)))
    names = {stem + suffix for stem in stems for suffix in ("", ".csv", ".png")}
    return {name for name in names if "." in name}  # The others may be folders.


def missing_datasets(outputs: Iterable[nbformat.NotebookNode]) -> dict[str, str]:
    """The datasets that these cell outputs report as unavailable, each with the reason."""
    reasons = {
        name: output["data"]["text/plain"].removeprefix(f"Not run: {name}. ")
        for output in outputs
        if (name := output.get("metadata", {}).get(NOT_RUN))
    }
    return dict(sorted(reasons.items()))


def execute_notebook(
    notebook: nbformat.NotebookNode,
    executed: Path,
    parameters: Mapping[str, Any],
    *,
    progress: str | None = None,
    cell_timeout: int | None = None,
) -> dict[str, str]:
    """Run `notebook` and save it as `executed`, whose folder becomes its `output_dir`.

    Returns the datasets that the run had to do without, and why. `progress` labels a bar over the
    cells. A notebook that fails is saved too, up to that cell, before `NotebookFailed` is raised.
    """
    executed = executed.resolve()
    executed.parent.mkdir(parents=True, exist_ok=True)
    ready = with_injected(notebook, {**parameters, "output_dir": os.fspath(executed.parent)})
    bar = {"desc": progress, "leave": False} if progress and sys.stderr.isatty() else False
    failure = None
    try:
        papermill.execute_notebook(
            ready,
            # papermill reads its output path as a format string.
            os.fspath(executed).replace("{", "{{").replace("}", "}}"),
            kernel_name="python3",
            kernel_manager_class=ThisPython,
            extra_arguments=list(KERNEL_ARGUMENTS),
            progress_bar=bar,
            execution_timeout=cell_timeout,
            record_timing=False,
        )
    except papermill.PapermillExecutionError as error:
        failure = f"cell {error.exec_count}: {error.ename}: {error.evalue}"
    except CellTimeoutError:
        failure = f"a cell ran for more than {cell_timeout} s"
    except DeadKernelError:
        failure = "the kernel died, perhaps for lack of memory"
    # The folder is usually a temporary one, which a reader should neither see nor run into again.
    result = with_injected(read_notebook(executed), parameters)
    nbformat.write(result, executed)
    if failure:
        raise NotebookFailed(failure)
    return missing_datasets(output for cell in result.cells for output in cell.get("outputs", []))


def without_run_traces(executed: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """The notebook as it is committed: its outputs, with no path, time or id of one run."""
    count = 0
    for position, cell in enumerate(executed.cells):
        tags = cell.metadata.get("tags")
        cell.metadata = nbformat.from_dict({"tags": tags} if tags else {})
        cell.id = f"cell-{position}"
        if cell.cell_type == "code":
            count += 1
            cell.execution_count = count
            for output in cell.outputs:
                if "execution_count" in output:
                    output.execution_count = count
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    return nbformat.v4.new_notebook(cells=executed.cells, metadata=metadata)
