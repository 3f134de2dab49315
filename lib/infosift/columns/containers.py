"""The containers in which users pass tables, on the way in and on the way out."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import check_array

from infosift.columns.scales import is_wide_integer, reach_inexact

NOT_IN_ARROW = {"Int128", "UInt128", "Object"}  # of polars' types


def as_container(X: Any) -> Any:
    """X as a non-empty pandas frame, sparse matrix or 2-D array, with its values untouched."""
    if type(X) is np.ndarray and X.ndim == 2 and X.size > 0 and X.dtype.kind != "c":
        return X
    if _is_polars(X) or _is_arrow(X):
        X = _from_polars(X) if _is_polars(X) else _from_arrow(X)
    if isinstance(X, pd.DataFrame):
        return X if X.size > 0 else check_array(np.empty(X.shape))
    if isinstance(X, np.ma.MaskedArray):
        X = np.ma.filled(X.astype(object if is_wide_integer(X.dtype) else float), np.nan)
    if isinstance(X, list | tuple):
        guess = np.asarray(X)
        # One type for all the cells would turn numbers into text, or round long integers.
        if guess.dtype.kind == "U" or (guess.dtype.kind == "f" and reach_inexact(guess)):
            X = np.array(X, object)
    return check_array(X, accept_sparse=["csc", "csr"], dtype=None, ensure_all_finite=False)


def as_columns(variable: Any, name: str) -> Any:
    """Like `as_container`, but a 1-D sequence is one column, called `name` in messages."""
    if np.ndim(variable) != 1:
        return as_container(variable)
    if isinstance(variable, np.ndarray) and variable.dtype.kind in "iu":
        return as_container(variable[:, None])
    if isinstance(variable, list | tuple):
        variable = pd.Series(variable, dtype=object)
    if hasattr(variable, "to_frame") and _is_polars(frame := variable.to_frame()):
        return as_container(frame)
    if not isinstance(variable, pd.Series | pd.api.extensions.ExtensionArray):
        variable = np.asarray(variable)
    return as_container(pd.DataFrame({name: variable}))


def take_columns(X: Any, container: Any, columns: np.ndarray, output: str) -> Any:
    """Some columns of X, unchanged, for an `output` of scikit-learn's `set_output`.

    `container` is X as `as_container` gave it. That setting has no value for Arrow, so an Arrow
    table stays one by default.
    """
    if _is_polars(X) and output == "polars":
        return X[:, columns.tolist()]
    if _is_arrow(X) and output != "pandas":
        return X.select(columns.tolist())
    if sparse.issparse(container):
        return container[:, columns]
    if isinstance(container, np.ndarray):
        by_columns = container.flags.f_contiguous
        return container[:, columns] if by_columns else container.take(columns, axis=1)
    chosen = container.iloc[:, columns]
    return _as_array(chosen) if output == "default" else chosen


def _as_array(frame: pd.DataFrame) -> np.ndarray:
    """The cells in one type that holds them all exactly, with NaN for a missing number."""
    dtypes = set(frame.dtypes.tolist())
    if len(dtypes) <= 1 and all(isinstance(dtype, np.dtype) for dtype in dtypes):
        return frame.to_numpy()
    if all(dtype.kind in "iufb" for dtype in dtypes):
        plain = all(isinstance(dtype, np.dtype) and dtype.kind != "b" for dtype in dtypes)
        values = frame.to_numpy() if plain else frame.to_numpy(np.float64, na_value=np.nan)
        wide = list(map(is_wide_integer, frame.dtypes))
        if values.dtype.kind != "f" or not (reach_inexact(values, axis=0) & wide).any():
            return values
    return frame.astype(object).to_numpy(na_value=np.nan)


def _is_polars(X: Any) -> bool:
    return not isinstance(X, pd.DataFrame) and hasattr(X, "get_columns")


def _is_arrow(X: Any) -> bool:
    return type(X).__module__.startswith("pyarrow") and hasattr(X, "column_names")


def _from_polars(frame: Any) -> pd.DataFrame:
    objects = {
        name: pd.Series(frame[name].to_list(), dtype=object)
        for name, dtype in frame.schema.items()
        if str(dtype) in NOT_IN_ARROW
    }
    others = _from_arrow(frame.drop(*objects).to_arrow())
    return others.assign(**objects)[frame.columns] if objects else others


def _from_arrow(table: Any) -> pd.DataFrame:
    frame = table.to_pandas(date_as_object=False, ignore_metadata=True)
    for j, (column, dtype) in enumerate(zip(table.columns, frame.dtypes, strict=True)):
        if isinstance(dtype, pd.CategoricalDtype) and not dtype.ordered:
            # Arrow lists them as the rows happen to bring them.
            frame.isetitem(j, frame.iloc[:, j].cat.set_categories(dtype.categories.sort_values()))
        elif column.null_count and (stored := pd.ArrowDtype(column.type)).kind in "iub":
            nullable = pd.array(np.empty(0, stored.numpy_dtype)).dtype
            frame.isetitem(j, nullable.__from_arrow__(column))
    return frame
