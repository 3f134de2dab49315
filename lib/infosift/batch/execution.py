"""Executing one notebook with papermill, on the Python that runs this command."""

import os
import re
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
from papermill.translators import PythonTranslator
from papermill.utils import find_first_tagged_cell_index
from traitlets import default

from infosift.batch.parameters import require_known
from infosift.datasets import resource_path
from infosift.datasets.load import NOT_RUN
from infosift.files import InputError

QUOTED_NAME = re.compile(r"""["'/](\w[\w.-]{0,99})(?=["'])""")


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

    def _ip_default(self) -> str:
        if self.transport == "ipc":
            return os.path.join(tempfile.gettempdir(), f"infosift-{uuid.uuid4().hex[:12]}")
        return super()._ip_default()


def find_notebook(name: str) -> Path:
    """The project's notebook of that name, or else the `.ipynb` file at that path."""
    if name.endswith(".ipynb") and os.path.isfile(name):
        return Path(name).resolve()
    notebooks = {path.stem: path for path in sorted(resource_path("notebooks").glob("*.ipynb"))}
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


def missing_datasets(outputs: Iterable[nbformat.NotebookNode]) -> list[str]:
    """The datasets that these cell outputs report as unavailable."""
    return sorted({output.get("metadata", {}).get(NOT_RUN) for output in outputs} - {None})


def execute_notebook(
    notebook: nbformat.NotebookNode,
    executed: Path,
    parameters: Mapping[str, Any],
    *,
    progress: str | None = None,
    cell_timeout: int | None = None,
) -> list[str]:
    """Run `notebook` and save it as `executed`, whose folder becomes its `output_dir`.

    Returns the datasets that the run had to do without. `progress` labels a bar over the cells.
    A notebook that fails is saved too, up to the failing cell, before `NotebookFailed` is raised.
    """
    executed = executed.resolve()
    executed.parent.mkdir(parents=True, exist_ok=True)
    try:
        result = papermill.execute_notebook(
            notebook,
            # papermill reads its output path as a format string.
            os.fspath(executed).replace("{", "{{").replace("}", "}}"),
            {**parameters, "output_dir": os.fspath(executed.parent)},
            kernel_name="python3",
            language="python",
            kernel_manager_class=ThisPython,
            # Otherwise a kernel logs the interrupt that precedes its shutdown as an error.
            extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
            progress_bar={"desc": progress, "leave": False, "disable": None} if progress else False,
            execution_timeout=cell_timeout,
            record_timing=False,
        )
    except papermill.PapermillExecutionError as error:
        raise NotebookFailed(f"cell {error.exec_count}: {error.ename}: {error.evalue}") from error
    except CellTimeoutError as error:
        raise NotebookFailed(f"a cell ran for more than {cell_timeout} s") from error
    except DeadKernelError as error:
        raise NotebookFailed("the kernel died, perhaps for lack of memory") from error
    # The folder is usually a temporary one, which a reader should neither see nor run into again.
    injected = result.cells[find_first_tagged_cell_index(result, "injected-parameters")]
    injected.source = PythonTranslator.codify(parameters)
    if not parameters:
        result.cells.remove(injected)
    nbformat.write(result, executed)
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
