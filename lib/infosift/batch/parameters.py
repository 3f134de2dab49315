"""A notebook's parameters: which it has, and whether a value suits one.

papermill only warns on a misspelt name and guesses types from the text, so that `false` becomes
a true string. Here the default in the `parameters` cell says which type is meant.
"""

import ast
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import yaml

from infosift.datasets import catalogue
from infosift.files import InputError

KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def parameter_defaults(notebook: nbformat.NotebookNode) -> dict[str, Any]:
    """Name -> default from the `parameters` cell, with None where the default is no literal."""
    defaults: dict[str, Any] = {}
    for cell in notebook.cells:
        if "parameters" not in cell.metadata.get("tags", []):
            continue
        for statement in ast.parse(cell.source).body:
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=value)
                    | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
                ):
                    defaults[name] = None
                    with suppress(ValueError):
                        defaults[name] = ast.literal_eval(value)
    # The commands choose the folder, through --out.
    defaults.pop("output_dir", None)
    return defaults


def write_with_parameters(source: Path, copy: Path, parameters: Mapping[str, Any]) -> None:
    """Save a notebook ready to run: without outputs, and with these values as its parameters."""
    notebook = nbformat.read(source, as_version=4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs, cell.execution_count = [], None
        if "parameters" in cell.metadata.get("tags", []):
            values = {**parameter_defaults(notebook), **parameters}
            cell.source = "\n".join(f"{name} = {value!r}" for name, value in values.items())
    nbformat.write(notebook, copy)


def require_known(what: str, names: Iterable[Any], valid: Iterable[str]) -> None:
    """Raise a usage error that lists the valid names if one of `names` is not among them."""
    valid = list(valid)
    for name in names:
        if name not in valid:
            raise InputError(f"Unknown {what} {name!r}. Valid ones: {', '.join(valid) or 'none'}.")


def parse_value(name: str, text: str, default: Any) -> Any:
    """The value that command-line `text` stands for. Lists are `a,b` or `[a, b]`."""
    if isinstance(default, str):
        return text
    if (isinstance(default, list | tuple) or name == "datasets") and not text.startswith("["):
        text = f"[{text}]"
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise InputError(f"Cannot read {text!r} as a value of {name}.") from error


def checked_parameters(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """`given` with each value in its default's type, or a usage error that names the fault."""
    require_known("parameter", given, defaults)
    checked = {name: _like_default(name, value, defaults[name]) for name, value in given.items()}
    if "datasets" in checked:
        checked["datasets"] = _as_list(checked["datasets"])
        if not checked["datasets"]:
            raise InputError("datasets must name at least one dataset.")
        require_known("dataset", checked["datasets"], catalogue().index)
    return checked


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _like_default(name: str, value: Any, default: Any) -> Any:
    if isinstance(default, list | tuple):
        item = default[0] if len({type(item) for item in default}) == 1 else None
        return [_like_default(name, each, item) for each in _as_list(value)]
    kind = type(default)
    # None may switch a setting off, and only the notebook knows which settings allow that.
    if kind not in KINDS or type(value) is kind or value is None:
        return value
    if kind is float and not isinstance(value, bool):
        with suppress(TypeError, ValueError):  # YAML reads 1e-3 as text
            return float(value)
    raise InputError(f"{name} must be {KINDS[kind]}, like {default!r}; got {value!r}.")
