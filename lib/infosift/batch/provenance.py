"""What a result depends on: versions, code and data, and the `run.json` that records them."""

import hashlib
import json
import os
import platform
from collections.abc import Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat

from infosift.batch.parameter_cells import parameter_values
from infosift.batch.parameters import expand_home
from infosift.datasets import catalogue, resource_path
from infosift.datasets.resources import PACKAGE
from infosift.files import file_checksum, files_in

RECORD = "run.json"
NUMERICAL_PACKAGES = ("infosift", "numba", "numpy", "pandas", "scikit-learn", "scipy")


def value_checksum(value: Any) -> str:
    """The SHA-256 of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@cache
def installation() -> dict[str, Any]:
    """Versions and checksums of this installation. Equal ones give equal results."""
    return {
        "versions": {name: version(name) for name in NUMERICAL_PACKAGES},
        "library": _folder_checksum(PACKAGE, "*.py"),
        "data": _folder_checksum(resource_path("data"), "*.csv*"),
        "datasets": catalogue()["sha256"].to_dict(),
    }


def input_files(parameters: Mapping[str, Any]) -> dict[str, Path]:
    """The parameters that name a file, such as a user's table."""
    texts = {name: expand_home(text) for name, text in parameters.items() if isinstance(text, str)}
    return {name: Path(text) for name, text in texts.items() if os.path.isfile(text)}


def describe_run(notebook: nbformat.NotebookNode, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Everything that decides a run's results. The seed is among the parameters."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    parameters = {**parameter_values(notebook), **parameters}
    inputs = input_files(parameters)
    return {
        "parameters": parameters,
        "notebook_code": value_checksum(code),
        "input_files": {name: file_checksum(path) for name, path in inputs.items()},
        **installation(),
    }


def write_record(
    folder: Path, description: Mapping[str, Any], missing: Mapping[str, str], **outcome: Any
) -> None:
    """Save a run's description and outcome, with the Python and system that it ran on."""
    outcome |= {"missing_datasets": list(missing), "why_missing": missing}
    files = files_in(folder)
    machine = {"python": platform.python_version(), "platform": platform.platform()}
    record = json.dumps({**outcome, "files": files, **description, **machine}, indent=2)
    (folder / RECORD).write_text(record + "\n", encoding="utf-8")


def _folder_checksum(folder: Path, pattern: str) -> str:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob(pattern)}
    return value_checksum({name: file_checksum(path) for name, path in files.items()})
