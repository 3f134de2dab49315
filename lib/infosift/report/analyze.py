"""From a file or a frame to its report."""

import os
from collections.abc import Sequence
from contextlib import closing
from numbers import Integral

from sklearn.base import BaseEstimator

from infosift.columns import TableLike, Task
from infosift.files import InputError, ReadOptions
from infosift.files.names import find_name
from infosift.files.options import as_names, as_path
from infosift.files.read import read_table
from infosift.files.typed_cells import TypedCells
from infosift.report.assessment import fit_selector
from infosift.report.results import Report
from infosift.report.roles import assign_roles
from infosift.select.auto.selector import AutoSelector


def analyze(
    table: str | os.PathLike[str] | TableLike,
    target: str,
    *,
    task: Task = "auto",
    keep: Sequence[str] = (),
    group: str | None = None,
    time: str | None = None,
    seed: int = 0,
    estimator: BaseEstimator | None = None,
    **read_options: str | int | Sequence[str] | Sequence[int] | None,
) -> Report:
    """Rank a table's columns, select the few that predict the target, and report on the choice.

    Parameters
    ----------
    table : path or data frame
        Any file that `read_file` reads, or a pandas, polars or Arrow table.
    target : str
        The column to predict.
    task : {"auto", "classification", "regression"}, default="auto"
        Whether a numeric target holds classes or a quantity.
    keep : list of str, optional
        Columns that must be selected.
    group, time : str, optional
        A column whose equal values are never split apart, or one by which test rows come later.
    seed : int, default=0
        Shuffles the folds, as ``--seed`` does.
    estimator : classifier or regressor, optional
        The model that judges the columns, as in `AutoSelector`.
    **read_options
        The parameters of `ReadOptions`, such as ``drop=["notes"]``.

    Raises
    ------
    InputError
        If the table cannot be read or used. The message names the cause.

    Examples
    --------
    >>> from infosift import analyze, load_dataset
    >>> X, y = load_dataset("heart")
    >>> analyze(X.assign(ill=y), "ill").ranking["column"].tolist()[:3]
    ['thal', 'major_vessels', 'chest_pain']
    """
    if not isinstance(target, str | Integral) or target == "":
        raise InputError("Name the target: the column to predict.")
    known, target = [*vars(ReadOptions())], str(target)
    given: dict = {find_name(name, known, "option"): value for name, value in read_options.items()}
    options = ReadOptions(**given)
    source = as_path(table) if isinstance(table, str | os.PathLike) else None
    keep = as_names(keep)
    group, time = (None if name is None else str(name) for name in (group, time))
    trusted = [*options.numeric, *options.categorical]
    with closing(TypedCells()) as typed:
        file = read_table(source or table, target, options, typed)
        data = assign_roles(
            file, target, task=task, keep=keep, group=group, time=time, trusted=trusted
        )
        selector = AutoSelector(estimator, random_state=seed)
        if (needed := selector.required_task) == (
            "classification" if data.regression else "regression"
        ):
            raise InputError(f"The estimator is for {needed}: pass task={needed!r}.")
        report = Report(data, fit_selector(selector, data), source and source.absolute())
        report.typed = {name: typed.get(name) for name in report.reduced}
    return report
