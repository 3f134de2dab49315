"""From what users pass to a Table."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import _safe_indexing, check_array

from infosift.columns.frames import has_inexact_integers, read_frame
from infosift.columns.table import Table, read_only
from infosift.columns.target import Target, Task, read_target
from infosift.columns.weights import read_weights


def as_container(X: Any) -> Any:
    """X as a non-empty pandas frame, sparse matrix or 2-D array, with its values untouched."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind != "c":
        return X
    if hasattr(X, "get_columns"):  # polars, read without pyarrow
        X = pd.DataFrame({column.name: column.to_numpy() for column in X.get_columns()})
    if isinstance(X, pd.DataFrame) and X.size > 0:
        return X
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(float), np.nan)
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U":
        X = np.array(X, object)  # keeps the numbers beside text from becoming text
    if isinstance(X, pd.DataFrame):
        X = np.empty(X.shape)
    return check_array(X, accept_sparse=["csc", "csr"], dtype=None, ensure_all_finite=False)


def as_columns(variable: Any, name: str) -> Any:
    """Like `as_container`, but a 1-D sequence is one column, called `name` in messages."""
    if np.ndim(variable) != 1:
        return as_container(variable)
    if isinstance(variable, np.ndarray) and variable.dtype.kind in "iu":
        return as_container(variable[:, None])
    if not isinstance(variable, pd.Series | pd.Categorical | list | tuple):
        variable = np.asarray(variable)
    return as_container(pd.DataFrame({name: variable}))


def read_table(X: Any, like: Any = None, exact: bool = False) -> Table:
    """Validate X, and give each of its cells a number.

    `like` has the `categories` and `dates` of an earlier table, and the columns are read the same
    way; an unseen category is missing. With `exact`, distinct integers stay distinct however large.
    """
    X = as_container(X)
    if sparse.issparse(X):
        return read_table(X.toarray(), like) if like and like.categories else _read_sparse(X)
    if isinstance(X, pd.DataFrame):
        table = read_frame(X, like, exact)
    elif X.dtype.kind not in "iuf" or (like and (like.categories or like.dates)):
        table = read_frame(pd.DataFrame(X), like, exact)
        table.names = None
    else:
        table = Table(X)
    values = table.values
    if not values.dtype.isnative or values.dtype in (np.float16, np.longdouble):
        values = values.astype(np.float64)
    table.values = read_only(values)
    return table


def with_exact_integers(table: Table) -> Table:
    """The table with integers that floats would confuse replaced by their ranks."""
    if table.is_sparse or not has_inexact_integers(table.values):
        return table
    ranks = np.unique(table.values, return_inverse=True)[1].reshape(table.values.shape)
    return Table(read_only(ranks), table.names, weights=table.weights)


def read_sample(
    X: Any, y: Any = None, sample_weight: Any = None, exact: bool = False, **need: Any
) -> Table:
    """Read X with its target and weights. Rows pair by position; weight zero drops a row.

    `need` holds the `task` and `method` of `read_target`.
    """
    X = as_container(X)
    n_rows, weights = X.shape[0], None
    if y is not None:
        y = _paired(y, n_rows)
    if sample_weight is not None:
        weights, present = read_weights(sample_weight, n_rows)
        if not present.all():
            X = _safe_indexing(X, present)
            y = y if y is None else _safe_indexing(y, np.flatnonzero(present))
    table = read_table(X, exact=exact)
    table.weights = weights
    if y is not None:
        table.target = read_target(y, **need)
    return table


def read_paired_target(y: Any, n_rows: int, task: Task) -> Target:
    """Read a target that must have one value for each of the rows."""
    return read_target(_paired(y, n_rows), task)


def _paired(y: Any, n_rows: int) -> Any:
    y = y if hasattr(y, "__len__") else np.asarray(y)
    if len(y) != n_rows:
        raise ValueError(
            f"X and y have inconsistent numbers of samples: {n_rows} rows and {len(y)} values."
        )
    return y


def _read_sparse(X: Any) -> Table:
    matrix = sparse.csc_array(X, dtype=np.float64)
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    table = Table(matrix)
    if (infinite := np.isinf(matrix.data)).any():
        raise table.infinity_error(np.searchsorted(matrix.indptr, infinite.argmax(), "right") - 1)
    return table
