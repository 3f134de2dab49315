"""A table and its target, made ready for the nearest-neighbour estimators."""

import math
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from scipy import stats

from infosift.columns import Table, Target, Task, choose
from infosift.columns.blocks import BLOCK_CELLS
from infosift.information.counting import auto_codes
from infosift.information.neighbours import formulas
from infosift.kernels import Pace, map_blocks
from infosift.kernels.interrupts import checkpoint
from infosift.kernels.neighbours.terms import standardize

FOR_LABELS: dict[str, Any] = {"ross": formulas.ross, "gomez_verdejo": formulas.gomez_verdejo}
FOR_NUMBERS: dict[str, Any] = {
    "kraskov1": formulas.kraskov,
    "kraskov2": partial(formulas.kraskov, rectangles=True),
}
TASKS: dict[str, Task] = {
    "auto": "auto",
    **dict.fromkeys(FOR_LABELS, "classification"),
    **dict.fromkeys(FOR_NUMBERS, "regression"),
}
COPY_CORRELATION = 1 - 1e-10
COLUMNS_AT_ONCE = 128
EQUAL_ESTIMATES = 1e-9
MAX_CLASSES_NAMED = 10


class NeighbourSample:
    """Estimates, in bits and unclipped, of what columns of a table say about a target."""

    def __init__(self, table: Table, k: Any, mi_estimator: str) -> None:
        target = table.target
        if mi_estimator == "auto":
            mi_estimator = "kraskov2" if target.continuous else "ross"
        self._table, self._ks = table, read_ks(k)
        self._estimate: Callable[..., float] = (FOR_LABELS | FOR_NUMBERS)[mi_estimator]
        self._rows: np.ndarray | None = None
        if mi_estimator in FOR_LABELS:
            self._rows, self._y = _without_lone_rows(target)
            self.ceiling = float(stats.entropy(np.bincount(target.labels), base=2))
        else:
            self._y = target.values.astype(np.float64)
            standardize(self._y[None])
            self.ceiling = math.inf if self._y.any() else 0.0

    def joint(self, columns: Any) -> float:
        """I(columns together; y). Constants and rescaled copies of a column add nothing."""
        x = self._points(columns)
        x = x[~_constant_or_copied(x)]
        if len(x) == 0 or self.ceiling == 0:
            return 0.0
        return self._estimate(x, self._y, self._ks) / math.log(2)

    def each(self, columns: np.ndarray, given: Iterable[int] = ()) -> np.ndarray:
        """I(column together with `given`; y) for each of the columns, on all threads."""
        given, n_rows = list(given), len(self._y)
        by_sorting = not given and self._estimate is formulas.ross and self.ceiling > 0

        def run(start: int, stop: int) -> Any:
            if not by_sorting:
                return [self.joint([*given, column]) for column in columns[start:stop]]
            x = self._points(columns[start:stop])
            nats = formulas.ross_of_columns(x, self._y, self._ks)
            return np.where(np.ptp(x, axis=1) > 0, nats / math.log(2), 0.0)

        cells = 2 * n_rows * (len(self._ks) + 4 * len(given))
        parts = map_blocks(run, len(columns), cells, Pace.TALLY, 1 + BLOCK_CELLS // n_rows)
        return np.concatenate([np.empty(0), *parts])

    def constant_or_copied(self, estimates: np.ndarray) -> np.ndarray:
        """A mask of the columns that are constant, or an earlier column rescaled.

        `estimates` has every column's own estimate. Only columns with equal ones are compared.
        """
        order = np.argsort(estimates)
        starts = np.flatnonzero(np.diff(estimates[order]) > EQUAL_ESTIMATES) + 1
        mask = np.zeros(len(estimates), bool)
        for group in np.split(order, starts):
            if len(group) > 1 or estimates[group[0]] == 0:
                mask[np.sort(group)] = _constant_or_copied(self._points(np.sort(group)))
        return mask

    def clip(self, estimates: Any) -> Any:
        """Bring estimates into the range that the true value must lie in."""
        return np.clip(estimates, 0.0, self.ceiling)

    def _points(self, columns: Any) -> np.ndarray:
        table, columns = self._table, np.asarray(columns, np.int64)
        points = table.dense(columns)
        standardize(points)
        if len(categorical := np.flatnonzero(table.categorical[columns])):
            # Categories lie farther apart than any two standardized numbers can.
            codes = auto_codes(table.take(columns[categorical]))
            for position, row in enumerate(categorical):
                points[row] = 8 * math.sqrt(table.n_rows) * codes.column(position).codes
        return points if self._rows is None else points.take(self._rows, axis=1)


def task_of(mi_estimator: str) -> Task:
    """The kind of target that an estimator of information takes."""
    return choose("mi_estimator", mi_estimator, TASKS)


def read_ks(k: Any) -> np.ndarray:
    """The neighbour counts to average over."""
    ks = list(k) if isinstance(k, Iterable) else [k]
    if not ks or not all(isinstance(n, int | np.integer) and n > 0 for n in ks):
        raise ValueError(
            f"k must be a positive integer, or several such as range(4, 13), not {k!r}."
        )
    return np.array(ks, np.int64)


def _constant_or_copied(x: np.ndarray) -> np.ndarray:
    mask = np.ptp(x, axis=1) == 0
    if len(varying := np.flatnonzero(~mask)) > 1:
        units = x[varying]
        units -= units.mean(axis=1, keepdims=True)
        units /= np.linalg.norm(units, axis=1, keepdims=True)
        for start in range(0, len(units), COLUMNS_AT_ONCE):
            checkpoint()
            stop = start + COLUMNS_AT_ONCE
            is_copy = np.abs(units[start:stop] @ units[:stop].T) > COPY_CORRELATION
            mask[varying[start:stop]] = np.tril(is_copy, start - 1).any(axis=1)
    return mask


def _without_lone_rows(target: Target) -> tuple[np.ndarray | None, np.ndarray]:
    """The rows that have a classmate (None if all do), and their labels numbered from 0."""
    usable = np.bincount(target.labels) > 1
    if usable.all():
        return None, target.labels
    lone = target.classes[~usable].tolist()
    named = f"{lone[:MAX_CLASSES_NAMED]}{' and more' if len(lone) > MAX_CLASSES_NAMED else ''}"
    problem = f"The classes {named} are too small: one sample has no neighbour of its own class."
    if usable.sum() < 2:
        raise ValueError(f"{problem} At least two classes need two rows or more.")
    warnings.warn(f"{problem} Their {len(lone)} rows are left out.", stacklevel=4)
    rows = np.flatnonzero(usable[target.labels])
    return rows, (np.cumsum(usable, dtype=np.int32) - 1)[target.labels[rows]]
