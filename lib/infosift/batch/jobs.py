"""One job of a sweep. It travels as bytes both ways, so a worker needs no shared filesystem."""

import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from infosift.batch.execution import NotebookFailed, execute_notebook
from infosift.batch.provenance import installation, value_checksum, write_record
from infosift.files import files_in, writing_to


@dataclass
class Job:
    """A notebook with one parameter set. `description` is all that decides its results."""

    file_name: str
    notebook: nbformat.NotebookNode
    parameters: dict[str, Any]
    description: dict[str, Any]
    cell_timeout: int | None = None

    @property
    def key(self) -> str:
        """The name of the job's folder, which changes with its parameters, code or data."""
        return value_checksum(self.description)[:16]


def run_job(job: Job, attachments: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
    """Execute a job, and return its files by name. `run.json` says whether it failed.

    `attachments` has the content of each file that a parameter names, for another machine.
    """
    error, missing = None, {}
    started = time.perf_counter()
    temporary = Path(tempfile.gettempdir())
    with writing_to(temporary), tempfile.TemporaryDirectory(prefix="infosift-job-") as scratch:
        folder = Path(scratch, "results")
        folder.mkdir()
        try:
            _require_same_installation(job)
            parameters = job.parameters | _unpack(job, attachments or {}, Path(scratch, "inputs"))
            missing = execute_notebook(
                job.notebook, folder / job.file_name, parameters, cell_timeout=job.cell_timeout
            )
        except NotebookFailed as failure:
            error = str(failure)
        seconds = round(time.perf_counter() - started, 1)
        write_record(folder, job.description, missing, error=error, seconds=seconds)
        return {name: (folder / name).read_bytes() for name in files_in(folder)}


def _require_same_installation(job: Job) -> None:
    """Otherwise a worker's results would be filed under versions that did not produce them."""
    different = [part for part, own in installation().items() if own != job.description[part]]
    if different:
        raise NotebookFailed(
            f"the worker's infosift differs from the one that started the sweep, in its "
            f"{' and '.join(different)}; it has {installation()['versions']}"
        )


def _unpack(job: Job, attachments: Mapping[str, bytes], folder: Path) -> dict[str, str]:
    paths = {}
    for name, content in attachments.items():
        path = folder / name / Path(job.description["parameters"][name]).name
        path.parent.mkdir(parents=True)
        path.write_bytes(content)
        paths[name] = str(path)
    return paths
