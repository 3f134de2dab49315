"""The part that each column of a user's table plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from infosift.columns.target import decided, read_target
from infosift.files import InputError, TableFile
from infosift.files.names import find_name
from infosift.report.suspects import caution, reason_to_leave_out

MIN_ROWS = 10
MIN_UNITS = 3
MAX_CLASSES = 1_000


@dataclass(frozen=True)
class PreparedTable:
    """A table made ready for selection.

    `frame` holds every row and column as read, and `columns` the type and role of each. `X` and `y`
    are the candidates and the target, for the rows that have one, in time order if there is a time
    column. `notes` say what was guessed or left out.
    """

    frame: pd.DataFrame
    X: pd.DataFrame
    y: pd.Series
    keep: list[str]
    group: str | None
    time: str | None
    columns: pd.DataFrame
    notes: list[str]

    @property
    def regression(self) -> bool:
        """Whether the target is a quantity, not a class."""
        return self.y.dtype.kind == "f"

    def units(self) -> np.ndarray | None:
        """For each row of X, the number of its group or of its moment in time, from 0."""
        name = self.group or self.time
        return None if name is None else pd.factorize(self.frame[name][self.X.index], sort=True)[0]

    def take(self, rows: np.ndarray) -> PreparedTable:
        """The same for the given row positions of X."""
        return replace(self, X=self.X.iloc[rows], y=self.y.iloc[rows])

    def summary(self) -> str:
        """One sentence on the size of the table and the task."""
        task = "regression" if self.regression else f"{self.y.nunique()} classes"
        rows, columns = self.X.shape
        return f"{rows:,} rows, {columns:,} candidate columns, target {self.y.name!r} ({task})."


def assign_roles(
    file: TableFile,
    target: str,
    *,
    task: str = "auto",
    keep: Sequence[str] = (),
    group: str | None = None,
    time: str | None = None,
    trusted: Sequence[str] = (),
) -> PreparedTable:
    """Separate the target, the candidates and the columns to leave out.

    `task` is "auto", "classification" or "regression". Columns in `keep` or `trusted` are never
    taken for identifiers.
    """
    frame, notes, names = file.frame, list(file.notes), list(file.frame.columns)
    target = find_name(target, names)
    keep = list(dict.fromkeys(find_name(name, names) for name in keep))
    group, time = (find_name(name, names) if name else None for name in (group, time))
    trusted = [find_name(name, names) for name in trusted]
    roles = _named_roles(target, keep, group, time)

    rows = _usable_rows(frame, [name for name in (target, group, time) if name], notes)
    if (unit := group or time) and (count := rows[unit].nunique()) < MIN_UNITS:
        raise InputError(f"Column {unit!r} has {count} values; folds need at least {MIN_UNITS}.")
    if time:
        if _type_of(rows[time]) == "category":
            raise InputError(f"The --time column {time!r} must hold dates or numbers.")
        rows = rows.sort_values(time, kind="stable")
    y = _read_target(rows[target], task, notes)

    for name in (name for name in names if name not in roles):
        if name not in trusted and (
            reason := file.set_aside.get(name) or reason_to_leave_out(rows[name], y)
        ):
            roles[name] = f"left out: {reason}"
            notes.append(f"Column {name!r} is left out: {reason}.")
        else:
            roles[name] = "candidate"
            if doubt := caution(rows[name], y):
                notes.append(f"Column {name!r} {doubt}.")
    candidates = [name for name in names if roles[name] in ("candidate", "kept")]
    if not candidates:
        others = "; ".join(f"{name!r} is {roles[name]}" for name in names[:6])
        raise InputError(f"No column is left to select from ({others}).")
    return PreparedTable(
        frame, rows[candidates], y, keep, group, time, _describe(frame, roles), notes
    )


def _named_roles(
    target: str, keep: list[str], group: str | None, time: str | None
) -> dict[str, str]:
    if group and time:
        raise InputError("Folds can follow --group or --time, not both. Pass --drop for the other.")
    roles = {target: "target"}
    for name, role in [(group, "group"), (time, "time"), *((name, "kept") for name in keep)]:
        if name and roles.setdefault(name, role) != role:
            raise InputError(f"Column {name!r} cannot have two roles: {roles[name]} and {role}.")
    return roles


def _usable_rows(frame: pd.DataFrame, required: list[str], notes: list[str]) -> pd.DataFrame:
    for name in required:
        if (missing := frame[name].isna()).any():
            notes.append(f"Rows left out for having no {name!r}: {missing.sum():,}.")
            frame = frame[~missing]
    if len(frame) < MIN_ROWS:
        listed = " and ".join(map(repr, required))
        raise InputError(f"Only {len(frame)} rows have {listed}; at least {MIN_ROWS} are needed.")
    return frame


def _read_target(column: pd.Series, task: str, notes: list[str]) -> pd.Series:
    kind, distinct, subject = _type_of(column), column.nunique(), f"The target {column.name!r}"
    if task not in ("auto", "classification", "regression"):
        raise InputError(f"task must be auto, classification or regression, not {task!r}.")
    if distinct == 1:
        raise InputError(f"{subject} has a single class: every row is {str(column.iloc[0])!r}.")
    if kind == "date" or (kind == "category" and task == "regression"):
        raise InputError(f"{subject} is a {kind}; it must hold numbers, or classes to classify.")
    if task == "auto" and kind == "number":
        task = "regression" if read_target(column).continuous else "classification"
        if distinct > 2 and (column % 1 == 0).all():
            notes.append(f"{subject} has {distinct:,} whole values: {task} assumed (see --task).")
    if task == "regression":
        if distinct == 2:
            raise InputError(f"{subject} has only two values; use --task classification.")
        return decided(column.astype(float), continuous=True)
    if distinct > min(MAX_CLASSES, len(column) / 2):
        raise InputError(
            f"{subject} has {distinct:,} different values in {len(column):,} rows, too many to be "
            "classes. Is it an identifier, or a quantity (--task regression)?"
        )
    labels = column.astype("category").cat.remove_unused_categories()
    labels = labels.cat.rename_categories(_label_text)
    spellings = labels.cat.categories
    if len(alike := spellings[spellings.str.casefold().duplicated(keep=False)]):
        notes.append(f"{subject} has classes that differ only in case: {list(alike[:4])}.")
    return labels


def _label_text(label: object) -> str:
    return str(label).removesuffix(".0") if isinstance(label, float) else str(label)


def _type_of(column: pd.Series) -> str:
    return {"M": "date", "O": "category"}.get(column.dtype.kind, "number")


def _describe(frame: pd.DataFrame, roles: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (name, _type_of(column), column.nunique(), column.isna().sum(), roles[str(name)])
            for name, column in frame.items()
        ],
        columns=["column", "type", "distinct", "missing", "role"],
    )
