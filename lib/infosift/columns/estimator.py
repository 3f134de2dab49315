"""The input handling that all estimators share."""

from dataclasses import dataclass, replace
from typing import Any, Self, dataclass_transform

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from infosift.columns.containers import as_container
from infosift.columns.inputs import TableLike, Vector, documented
from infosift.columns.read import read_sample, read_table
from infosift.columns.table import Table
from infosift.columns.target import Task, decided, read_target


@dataclass_transform(eq_default=False)
def estimator_class[T](cls: type[T]) -> type[T]:
    """Write scikit-learn's `__init__` from the annotated fields, and complete the docstring."""
    return documented(dataclass(cls, repr=False, eq=False))  # type: ignore[call-overload]


class TableEstimator(BaseEstimator):
    """An estimator that takes mixed, missing and sparse data. A subclass supplies `_fit`.

    It states whether it needs a target (`_supervised`), and of which kind (`required_task`).
    Fitting records in `layout_` how each column was read.
    """

    _supervised = True

    @property
    def required_task(self) -> Task:
        """The kind of target that the method needs, or "auto" if it takes both."""
        return "classification" if self._supervised else "auto"

    def _fit(self, table: Table) -> None:
        raise NotImplementedError

    def fit(self, X: TableLike, y: Vector | None = None) -> Self:
        """Learn from a table, which may hold text, dates and missing values."""
        return self.fit_table(self._read_fit(X, y))

    def fit_table(self, table: Table) -> Self:
        """Learn from a table that is already read, as one estimator does inside another."""
        if self.required_task == ("classification" if table.target.continuous else "regression"):
            y = decided(pd.Series(table.target.values), table.target.continuous)
            table = replace(table, target=read_target(y, self.required_task, type(self).__name__))
        self._adopt(table)
        self._fit(table)
        return self

    def _adopt(self, table: Table) -> None:
        if self._supervised and not table.target.continuous and len(table.target.classes) < 2:
            raise ValueError(
                f"y has only one class, {table.target.classes.tolist()[0]!r}, in {table.n_rows} "
                "sample(s): there is nothing to predict."
            )
        self.n_features_in_ = table.n_columns
        self.layout_ = table.layout

    @property
    def categories_(self) -> dict[int, pd.Index]:
        """The categories of each categorical column, by its position."""
        return self.layout_.categories

    def read_like(self, X: TableLike) -> Table:
        """Read new data with the column types and categories of the training data."""
        X = self._check_like(X)
        return read_table(X, self.layout_)

    def _read_fit(self, X: Any, y: Any, sample_weight: Any = None, exact: bool = False) -> Table:
        """Read the training data, and record its column names."""
        X, name = as_container(X), type(self).__name__
        if y is None and self._supervised:
            raise ValueError(f"{name} requires y to be passed, but the target y is None.")
        table = read_sample(X, y, sample_weight, exact, task=self.required_task, method=name)
        # An array has no names, and looking for them would be a third of a small fit.
        if not isinstance(X, np.ndarray) or hasattr(self, "feature_names_in_"):
            validate_data(self, X, skip_check_array=True)
        return table

    def _check_like(self, X: Any) -> Any:
        """X as a frame, array or sparse matrix, once its columns are known to be those of `fit`."""
        check_is_fitted(self)
        X = as_container(X)
        check_order(self.layout_.names, X)
        validate_data(self, X, skip_check_array=True, reset=False)
        return X

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        tags.target_tags.required = self._supervised
        return tags


def check_order(before: pd.Index | None, X: Any) -> None:
    """Name a column that has moved. scikit-learn does not, and checks only text names."""
    if before is None or not isinstance(X, pd.DataFrame):
        return
    if len(before) != len(now := X.columns) or before.equals(now):
        return
    places = {name: place for place, name in enumerate(before)}
    for place, (old, name) in enumerate(zip(before, now, strict=True)):
        if name in places and name != old:
            raise ValueError(
                f"Feature names must be in the same order as they were in fit. Column {name!r} "
                f"was at position {places[name]}, and is now at {place}."
            )


def declares(model: object, protocol: type) -> bool:
    """Whether a model's class lists a protocol. A subclass that adds methods must repeat it."""
    for cls in type(model).__mro__:
        if protocol in cls.__bases__:
            return True
        if any(callable(value) and name[:2] != "__" for name, value in vars(cls).items()):
            break
    return False
