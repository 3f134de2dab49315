"""Stored values of any type, spelled as text."""

from contextlib import suppress

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

_BYTES = (pa.types.is_binary, pa.types.is_large_binary, pa.types.is_fixed_size_binary)


def is_period(kind: pa.DataType) -> bool:
    """Whether the type is that of pandas's months, quarters and the like."""
    return getattr(kind, "extension_name", "") == "pandas.period"


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each value as people write it; null where it is missing."""
    kind = column.type
    if pa.types.is_string(kind):
        return column
    if pa.types.is_dictionary(kind):
        parts = (as_text(pa.chunked_array([c.dictionary])).take(c.indices) for c in column.chunks)
        return pa.chunked_array([chunk for part in parts for chunk in part.chunks], pa.string())
    extension = getattr(kind, "extension_name", "")
    # pandas leaves out a time of 00:00:00, and keeps a zone.
    if extension.startswith("pandas.") or pa.types.is_timestamp(kind) or pa.types.is_duration(kind):
        return _texts(column.to_pandas().astype(str))
    if extension == "arrow.uuid" or pa.types.is_time(kind):
        return _texts(pd.Series(column.to_pylist(), dtype=object).astype(str))
    if extension:
        return as_text(pa.chunked_array([c.storage for c in column.chunks], kind.storage_type))
    if any(is_bytes(kind) for is_bytes in _BYTES):
        with suppress(pa.ArrowInvalid):
            return column.cast(pa.string())
        return _texts(column.to_pandas().map(bytes.hex, na_action="ignore"))
    if pa.types.is_floating(kind):
        column = pc.if_else(pc.is_nan(column), None, column)
    return column.cast(pa.string())


def _texts(values: pd.Series) -> pa.ChunkedArray:
    return pa.table([values], [""])[0].cast(pa.string())
