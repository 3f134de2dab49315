"""Reading and writing the cells that hold a notebook's parameters."""

import ast
import copy
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from infosift.files import InputError

INJECTED = "injected-parameters"
CELL_MAGIC = re.compile(r"\A\s*%%.*")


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
    injected = nbformat.v4.new_code_cell("\n".join(["# Parameters", *lines]))
    injected.metadata.tags = [INJECTED]
    cells = notebook.cells
    tagged = [i for i, cell in enumerate(cells) if _is(cell, "parameters") or _is(cell, INJECTED)]
    place = tagged[-1] + 1 if tagged else 0
    before = [cell for cell in cells[:place] if not _is(cell, INJECTED)]
    cells[:place] = [*before, injected] if lines else before
    return notebook


def write_with_parameters(source: Path, copy: Path, parameters: Mapping[str, Any]) -> None:
    """Save a notebook ready to run: without outputs, and with these values as its parameters."""
    notebook = nbformat.read(source, as_version=4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs, cell.execution_count = [], None
        if _is(cell, "parameters"):
            values = {**parameter_defaults(notebook), **parameters}
            cell.source = "\n".join(f"{name} = {value!r}" for name, value in values.items())
    nbformat.write(notebook, copy)


def _is(cell: nbformat.NotebookNode, tag: str) -> bool:
    return cell.cell_type == "code" and tag in cell.metadata.get("tags", [])


def _assigned(notebook: nbformat.NotebookNode, tag: str) -> dict[str, Any]:
    assignments = map(_assignment, _statements(notebook, tag))
    # The commands choose the folder, through --out.
    return {name: value for name, value in assignments if name and name != "output_dir"}


def _statements(notebook: nbformat.NotebookNode, tag: str) -> Iterator[ast.stmt]:
    for cell in notebook.cells:
        if _is(cell, tag):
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
