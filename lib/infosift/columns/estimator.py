"""The input handling that all estimators share."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from infosift.columns.read import as_container, read_sample, read_table
from infosift.columns.table import Table

T = TypeVar("T")


class ColumnTypes(NamedTuple):
    """What `transform` must remember of the table seen in `fit`."""

    categories: dict[int, pd.Index]
    dates: frozenset[int]


class TableEstimator(BaseEstimator):
    """An estimator that takes mixed, missing and sparse data.

    A subclass states whether it needs a target (`_supervised`), and whether that may be
    continuous (`_allows_continuous`).
    """

    _supervised = True
    _allows_continuous = False

    def _read_fit(
        self, X: Any, y: Any = None, sample_weight: Any = None, exact: bool = False
    ) -> Table:
        """Read the training data, and record its columns."""
        X = as_container(X)
        if y is None and self._supervised:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        table = read_sample(X, y if self._supervised else None, sample_weight, exact)
        self._adopt(table)
        validate_data(self, X, skip_check_array=True)
        return table

    def _adopt(self, table: Table) -> None:
        """Check a table that is already read, and record its columns."""
        if self._supervised and (target := table.target) is not None:
            if not self._allows_continuous:
                target.require_classes(type(self).__name__)
            if not target.continuous and len(target.classes) < 2:
                raise ValueError(
                    f"y has only one class, {target.classes.tolist()[0]!r}, in {table.n_rows} "
                    "sample(s): there is nothing to predict."
                )
        self.n_features_in_ = table.n_columns
        self._column_types = ColumnTypes(table.categories, table.dates)

    def _check_like(self, X: Any) -> Any:
        """X as a frame, array or sparse matrix, once its columns are known to be those of `fit`."""
        check_is_fitted(self)
        X = as_container(X)
        validate_data(self, X, skip_check_array=True, reset=False)
        return X

    def _read_like(self, X: Any) -> Table:
        """Read new data with the column types and categories of the training data."""
        return read_table(self._check_like(X), like=self._column_types)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = tags.input_tags.string = True
        tags.target_tags.required = self._supervised
        return tags


def choose(parameter: str, value: Any, options: Mapping[str, T]) -> T:
    """The option that a parameter names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{parameter} must be one of {list(options)}, not {value!r}.")
    return options[value]
