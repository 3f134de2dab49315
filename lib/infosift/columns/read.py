"""From what users pass to a Table."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import _safe_indexing

from infosift.columns.containers import as_container
from infosift.columns.frames import may_merge, read_frame
from infosift.columns.scales import LARGEST_EXACT_INTEGER, precision_of
from infosift.columns.table import Layout, Table, read_only
from infosift.columns.target import Target, Task, read_target
from infosift.columns.weights import read_weights


def read_table(X: Any, like: Layout | None = None, exact: bool = False) -> Table:
    """Validate X, and give each of its cells a number.

    With `like`, each column is read as in an earlier table, or refused; an unseen category is
    missing. With `exact`, the values are codes, and a table of integers is left as it is.
    """
    X, plain = as_container(X), like is None or like.is_plain
    if sparse.issparse(X):
        table = _read_sparse(X) if plain else read_table(X.toarray(), like)
    elif isinstance(X, pd.DataFrame):
        table = read_frame(X, like, exact)
    elif plain and X.dtype.kind in "iuf" and (exact or like or not may_merge(X, [X.dtype])):
        table = Table(X, precision=precision_of(X.dtype))
    else:
        table = read_frame(pd.DataFrame(X), like, exact)
        table.names = None
    if like is not None:
        table.precision = np.minimum(table.precision, like.precision)
    if not table.is_sparse:
        values = table.values
        if not values.dtype.isnative or values.dtype in (np.float16, np.longdouble):
            values = values.astype(np.float64)
        table.values = read_only(values)
    return table


def with_exact_integers(table: Table) -> Table:
    """The table with integers that floats would confuse replaced by their ranks."""
    if table.is_sparse or not may_merge(table.values, [table.values.dtype]):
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
    table = Table(matrix, precision=precision_of(X.dtype))

    def column_of(mask: np.ndarray) -> Any:
        return np.searchsorted(matrix.indptr, mask.argmax(), "right") - 1

    if (infinite := np.isinf(matrix.data)).any():
        raise table.infinity_error(column_of(infinite))
    if X.dtype.kind in "iu" and (long := np.abs(matrix.data) >= LARGEST_EXACT_INTEGER).any():
        raise ValueError(
            f"Column {column_of(long)} of the sparse matrix holds integers of 2**53 or more, which "
            "only a dense table keeps apart. Pass it dense, or as floats if their last digits do "
            "not matter."
        )
    return table
