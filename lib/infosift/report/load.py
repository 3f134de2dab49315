"""From a file, or the bundled example, to a problem."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from infosift.files import InputError, ReadOptions, TableFile, read_file
from infosift.report.roles import Problem, assign_roles
from infosift.study.datasets import load_dataset

EXAMPLE = "heart"


def load_problem(
    table: str | Path | None,
    target: str | None,
    *,
    task: str = "auto",
    keep: Sequence[str] = (),
    group: str | None = None,
    time: str | None = None,
    read_options: Mapping[str, Any] | None = None,
) -> Problem:
    """Read `table` with the given fields of `ReadOptions`, and give its columns their roles."""
    options = ReadOptions(**(read_options or {}))
    if not table:
        X, y = load_dataset(EXAMPLE)
        file, target = (
            TableFile(X.assign(diagnosis=y.astype("category")), []),
            target or "diagnosis",
        )
    elif target:
        file = read_file(table, target, options)
    else:
        raise InputError("Name the target: the column to predict.")
    trusted = [*options.numeric, *options.categorical]
    return assign_roles(file, target, task=task, keep=keep, group=group, time=time, trusted=trusted)
