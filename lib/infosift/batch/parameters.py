"""A notebook's parameters: which it has, and whether a value suits one.

papermill only warns on a misspelt name and guesses types from the text, so that `false` becomes
a true string. Here the default in the `parameters` cell says which type is meant.
"""

import ast
import copy
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
import yaml
from IPython.core.inputtransformer2 import TransformerManager

from infosift.datasets import catalogue
from infosift.files import InputError

INJECTED = "injected-parameters"
HOME = re.compile(r"~[\w.-]*[/\\]")
CELL_MAGIC = re.compile(r"\A\s*%%.*")
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def parameter_defaults(notebook: nbformat.NotebookNode) -> dict[str, Any]:
    """Name -> default from the `parameters` cell, with None where the default is no literal."""
    return _assigned(notebook, INJECTED) | _assigned(notebook, "parameters")


def parameter_values(notebook: nbformat.NotebookNode) -> dict[str, Any]:
    """The values that a notebook runs with: its defaults, or what papermill injected before."""
    return _assigned(notebook, "parameters") | _assigned(notebook, INJECTED)


def with_injected(
    notebook: nbformat.NotebookNode, parameters: Mapping[str, Any]
) -> nbformat.NotebookNode:
    """A copy whose injected cell sets these parameters, and any others that it set before.

    papermill would replace the whole cell. An earlier `output_dir` is never kept.
    """
    notebook = nbformat.v4.upgrade(copy.deepcopy(notebook))
    earlier = [
        ast.unparse(statement)
        for statement in _statements(notebook, INJECTED)
        if _assignment(statement)[0] not in {*parameters, "output_dir"}
    ]
    lines = earlier + [f"{name} = {_as_code(value)}" for name, value in parameters.items()]
    tags = [cell.metadata.get("tags", []) for cell in notebook.cells]
    place = max(
        (i + 1 for i, own in enumerate(tags) if {"parameters", INJECTED} & {*own}), default=0
    )
    before = [
        cell for cell, own in zip(notebook.cells, tags[:place], strict=False) if INJECTED not in own
    ]
    cell = nbformat.v4.new_code_cell("\n".join(["# Parameters", *lines]))
    cell.metadata.tags = [INJECTED]
    notebook.cells[:place] = [*before, cell] if lines else before
    return notebook


def expand_home(value: Any) -> Any:
    """The value, with the home folder in place of the `~` that begins a path."""
    if isinstance(value, list):
        return [expand_home(each) for each in value]
    return os.path.expanduser(value) if isinstance(value, str) and HOME.match(value) else value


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
    checked = {
        name: expand_home(_like_default(name, given[name], defaults[name])) for name in given
    }
    if "datasets" in checked:
        checked["datasets"] = _as_list(checked["datasets"])
        if not checked["datasets"]:
            raise InputError("datasets must name at least one dataset.")
        require_known("dataset", checked["datasets"], catalogue().index)
    return checked


def _assigned(notebook: nbformat.NotebookNode, tag: str) -> dict[str, Any]:
    assignments = map(_assignment, _statements(notebook, tag))
    # The commands choose the folder, through --out.
    return {name: value for name, value in assignments if name and name != "output_dir"}


def _statements(notebook: nbformat.NotebookNode, tag: str) -> Iterator[ast.stmt]:
    for cell in notebook.cells:
        if cell.cell_type == "code" and tag in cell.metadata.get("tags", []):
            # IPython turns a magic into a call, and under a cell magic the whole cell into text.
            python = TransformerManager().transform_cell(CELL_MAGIC.sub("", cell.source))
            try:
                yield from ast.parse(python).body
            except SyntaxError as error:
                raise InputError(
                    f"The notebook's {tag} cell is not Python: {error.msg}."
                ) from error


def _assignment(statement: ast.stmt) -> tuple[str | None, Any]:
    match statement:
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
        ):
            with suppress(ValueError):
                return name, ast.literal_eval(value)
            return name, None
    return None, None


def _as_code(value: Any) -> str:
    from papermill.translators import PythonTranslator  # slow to import, and `select` needs none

    return PythonTranslator.translate(value)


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
