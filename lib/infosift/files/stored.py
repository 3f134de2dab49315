"""Parquet files and data frames, whose columns come with types."""

from pathlib import Path

import numpy as np
import pandas as pd
import pandas.core.arrays.arrow.extension_types  # Without it, Arrow reads a period as a number.
import pyarrow as pa
import pyarrow.parquet

from infosift.files.grid import Grid, stored_grid
from infosift.files.limits import check_shape, check_unpacked_size
from infosift.files.names import tidy
from infosift.files.options import InputError, ReadOptions
from infosift.files.spelling import is_period

_SAMPLE_ROWS, _ORDINARY_CELL_BYTES = 1000, 200


def read_parquet(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a Parquet file."""
    with pyarrow.parquet.ParquetFile(path, arrow_extensions_enabled=True) as file:
        _check_size(path, file)
        return _arrow_grid(file.read(), options)


def _arrow_grid(table: pa.Table, options: ReadOptions) -> Grid:
    """An index that pandas stored is a column if it has a name or holds dates."""
    from_pandas = table.schema.pandas_metadata or {}
    for index in from_pandas.get("index_columns", []):
        if isinstance(index, dict):  # Of a range, only the ends are stored.
            steps = range(index["start"], index["stop"], index["step"])
            name = index["name"] and str(index["name"])
            if name and name not in table.column_names and len(steps) == len(table):
                table = table.append_column(name, pa.array(np.array(steps)))
        elif index.startswith("__index_level_") and index in table.column_names:
            kind = table[index].type
            if not pa.types.is_temporal(kind) and not is_period(kind):
                table = table.drop_columns(index)
    grid = stored_grid(table.column_names, table.columns, options)
    for column in from_pandas.get("columns", []):
        if column["pandas_type"] == "categorical":  # Arrow restores only those of text.
            grid.types[tidy(str(column["name"]))] = "category"
    return grid


def _check_size(path: Path, file: pyarrow.parquet.ParquetFile) -> None:
    about = file.metadata
    check_shape(about.num_rows, about.num_columns)
    groups = map(about.row_group, range(about.num_row_groups))
    check_unpacked_size(path, sum(group.total_byte_size for group in groups))
    # Those sizes count a repeated text once, however long it is.
    texts = [column.path for column in file.schema if column.physical_type == "BYTE_ARRAY"]
    if texts and (top := next(file.iter_batches(_SAMPLE_ROWS, columns=texts), None)):
        excess = top.nbytes / top.num_rows - _ORDINARY_CELL_BYTES * top.num_columns
        check_unpacked_size(path, excess * about.num_rows)


def read_frame(frame: object, options: ReadOptions) -> Grid:
    """Take the columns of a pandas, polars or Arrow table as if it had been saved as Parquet."""
    if isinstance(frame, pd.DataFrame):
        columns = [arrow_cells(column) for _, column in frame.items()]
        return stored_grid([str(name) for name in frame], columns, options)
    if isinstance(frame, pa.Table | pa.RecordBatch):
        return _arrow_grid(pa.table(frame), options)
    if not hasattr(frame, "to_pandas"):
        raise InputError(f"The table must be a path or a data frame, not {type(frame).__name__}.")
    # As NumPy's types, polars's integers with gaps would be rounded to floats.
    exact = {"use_pyarrow_extension_array": True} if "polars" in type(frame).__module__ else {}
    try:
        return read_frame(frame.to_pandas(**exact), options)
    except pa.ArrowException as error:
        raise InputError(f"A column has a type that cannot be read: {error}") from error


def arrow_cells(column: pd.Series) -> pa.ChunkedArray:
    """A pandas column in Arrow."""
    if isinstance(column.dtype, pd.CategoricalDtype):  # such as the output of pd.cut
        column = column.astype(str).astype("category")
    try:
        return pa.table([column], [""])[0]
    except pa.ArrowException, OverflowError:  # Other objects are read like a CSV file's text.
        return pa.table([column.astype(object).astype(str)], [""])[0]
