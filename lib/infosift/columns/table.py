"""A validated table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from infosift.columns.scales import DATES, DOUBLE, PLAIN, ZONED_DATES, Scale
from infosift.columns.target import Target
from infosift.columns.weights import Weights
from infosift.kernels.transpose import gather_floats

NO_TARGET = Target(np.empty(0), False)


class Layout(NamedTuple):
    """How a table's columns were read, so that later ones can be read alike. See `Table`."""

    names: pd.Index | None
    categories: dict[int, pd.Index]
    scales: dict[int, Scale]
    precision: Any

    @property
    def is_plain(self) -> bool:
        """Whether all the columns are just numbers."""
        return not self.categories and not self.scales


@dataclass
class Table:
    """Numbers for every cell, with what is needed to read them back.

    `values` is a rows-by-columns numeric array or a CSC matrix. NaN is missing, a category is its
    position in `categories[column]`, and `scales` has the other columns that are not just numbers.
    `precision` is the number of significant bits that the user's floats had, in all the columns or
    in each. Without a target, all the rows are of one class.
    """

    values: Any
    names: pd.Index | None = None
    categories: dict[int, pd.Index] = field(default_factory=dict)
    scales: dict[int, Scale] = field(default_factory=dict)
    precision: Any = DOUBLE
    weights: Weights | None = None
    target: Target = NO_TARGET

    def __post_init__(self) -> None:
        if self.target is NO_TARGET:
            self.target = Target(np.zeros(self.n_rows, np.uint8), False)

    @property
    def n_rows(self) -> int:
        return self.values.shape[0]

    @property
    def n_columns(self) -> int:
        return self.values.shape[1]

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.values, np.ndarray)

    @property
    def total(self) -> int:
        """The sum of all the rows' counts."""
        return self.n_rows if self.weights is None else self.weights.total

    @property
    def row_unit(self) -> float:
        """How many rows one count stands for: 1, unless the weights are fractions."""
        return 1.0 if self.weights is None else self.weights.unit

    @cached_property
    def class_totals(self) -> np.ndarray:
        """The sum of the rows' counts in each class."""
        counts = None if self.weights is None else self.weights.counts
        return np.bincount(self.target.labels, counts).astype(np.int64)

    @cached_property
    def categorical(self) -> np.ndarray:
        """A mask of the categorical columns."""
        mask = np.zeros(self.n_columns, bool)
        mask[list(self.categories)] = True
        return mask

    @property
    def layout(self) -> Layout:
        return Layout(self.names, self.categories, self.scales, self.precision)

    def holds_dates(self, column: int) -> bool:
        return self.scales.get(column, PLAIN).kind in (DATES, ZONED_DATES)

    def origin(self, column: int) -> int:
        """What was subtracted from a column's integers."""
        return self.scales.get(column, PLAIN).origin

    def name(self, column: int) -> Any:
        """What a message should call a column."""
        return int(column) if self.names is None else self.names[column]

    def positions(self, columns: Any, parameter: str) -> list[int]:
        """The positions of columns that a parameter gives by name or position, without repeats."""
        if columns is None:
            return []
        if isinstance(columns, str) or not isinstance(columns, Iterable):
            columns = [columns]
        found = []
        for column in columns:
            is_position = isinstance(column, int | np.integer) and not isinstance(column, bool)
            if is_position and 0 <= column < self.n_columns:
                found.append(int(column))
            elif isinstance(column, str) and self.names is not None and column in self.names:
                found.append(self.names.get_loc(column))
            else:
                raise ValueError(
                    f"{parameter} holds {column!r}, which is neither a column name of X nor a "
                    f"position from 0 to {self.n_columns - 1}."
                )
        return list(dict.fromkeys(found))

    def dense(self, columns: Any = None) -> np.ndarray:
        """A new float array with one row for each of the given column positions."""
        columns = np.arange(self.n_columns) if columns is None else np.asarray(columns, np.int64)
        if self.is_sparse:
            return self.values[:, columns].T.toarray(order="C")
        out = np.empty((len(columns), self.n_rows))
        if gather_floats(self.values, columns, out):
            raise self.infinity_error(columns[np.isinf(out).any(axis=1).argmax()])
        return out

    def infinity_error(self, column: int) -> ValueError:
        return ValueError(
            f"Column {self.name(column)!r} contains infinity. Replace it with a finite number, "
            "or with NaN if the value is missing."
        )

    def take(self, columns: np.ndarray) -> Table:
        """The table of the given column positions."""
        values = self.values[:, columns]
        moved = list(enumerate(np.asarray(columns).tolist()))
        return replace(
            self,
            values=values if sparse.issparse(values) else read_only(values),
            names=None if self.names is None else self.names[columns],
            categories={new: self.categories[old] for new, old in moved if old in self.categories},
            scales={new: self.scales[old] for new, old in moved if old in self.scales},
            precision=self.precision[columns] if np.ndim(self.precision) else self.precision,
        )

    def take_rows(self, rows: np.ndarray) -> Table:
        """The unweighted table of the given row positions."""
        values = self.values[rows] if self.is_sparse else read_only(self.values[rows])
        return replace(self, values=values, weights=None, target=self.target.take(rows))


def read_only(array: np.ndarray) -> np.ndarray:
    """A view that protects the user's data, and spares numba a second compilation for pandas'."""
    view = array.view()
    view.flags.writeable = False
    return view
