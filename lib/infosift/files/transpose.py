"""Tables with a variable in each row, as gene expression is usually saved."""

import numpy as np
import pyarrow as pa

from infosift.files.grid import Grid, split_rows
from infosift.files.header import holds_name
from infosift.files.limits import MAX_COLUMNS
from infosift.files.names import column_names, fold
from infosift.files.options import InputError


def transposed_if_needed(grid: Grid, target: str | None) -> Grid:
    """The grid, transposed if the target names no column but one row."""
    if target is None or len(grid.columns) < 3 or holds_name(list(grid.columns), target):
        return grid
    (corner, first), *others = grid.columns.items()
    if not all(pa.types.is_string(column.type) for column in grid.columns.values()):
        return grid
    variables = [name or "" for name in first[: MAX_COLUMNS + 1].to_pylist()]
    rows = [row for row, name in enumerate(variables) if fold(name) == fold(target)]
    if len(rows) != 1:
        return grid
    try:
        if len(first) >= MAX_COLUMNS:
            raise InputError(f"The limit is {MAX_COLUMNS:,} columns.")
        names = column_names([corner, *variables])
    except InputError as error:
        raise InputError(f"The variables are in rows, but cannot be transposed. {error}") from None

    # A column without a target describes the variables, or is a sample of no use.
    samples = {
        number: (name, column)
        for number, (name, column) in enumerate(others, 2)
        if column[rows[0]].as_py() != ""
    }
    chunks = [chunk for name, column in samples.values() for chunk in ([name], *column.chunks)]
    cells = pa.chunked_array(chunks, pa.string()).cast(pa.large_string()).combine_chunks()
    columns = [pa.chunked_array([part.cast(pa.string())]) for part in split_rows(cells, len(names))]
    grid.notes.append(f"{target!r} names a row, so the table is transposed.")
    if left_out := len(others) - len(samples):
        grid.notes.append(f"Columns left out for having no {target!r}: {left_out:,}.")
    grid.columns, grid.row_numbers = dict(zip(names, columns, strict=True)), np.array([*samples])
    grid.transposed, grid.types, grid.set_aside = True, {}, {}
    return grid
