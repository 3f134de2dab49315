"""One call from a path to a typed data frame."""

from dataclasses import dataclass
from pathlib import Path

import arff
import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from infosift.files.cells import ColumnTyper
from infosift.files.delimited import read_delimited
from infosift.files.formats import read_arff, read_parquet, read_workbook
from infosift.files.grid import Grid
from infosift.files.names import find_name
from infosift.files.options import InputError, ReadOptions

_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".parquet", ".pq"), read_parquet),
    ".arff": read_arff,
}
_PARSER_ERRORS = (OSError, UnicodeError, LookupError, pa.ArrowException, CalamineError)


@dataclass(frozen=True)
class TableFile:
    """A file's table, and notes on every guess that a user should check."""

    frame: pd.DataFrame
    notes: list[str]


def read_file(
    path: str | Path, target: str | None = None, options: ReadOptions | None = None
) -> TableFile:
    """Read a CSV, TSV, Excel, Parquet or ARFF file into numbers, dates and categories.

    Parameters
    ----------
    path : str or Path
        The extension gives the format; an unknown one means delimited text.
    target : str, optional
        A column that must be there. It also helps to find the header and the sheet.
    options : ReadOptions, optional
        Overrides for what is inferred.

    Raises
    ------
    InputError
        If the file is unreadable, too large or ambiguous. The message names the cause.

    Examples
    --------
    >>> from pathlib import Path
    >>> from infosift import read_file
    >>> _ = Path("prices.csv").write_text("item;price\\nnut;0,5\\nbolt;1,25")
    >>> read_file("prices.csv").frame["price"].tolist()
    [0.5, 1.25]
    """
    options = options or ReadOptions()
    return type_columns(_read_grid(Path(path), target, options), target, options)


def type_columns(grid: Grid, target: str | None, options: ReadOptions) -> TableFile:
    """The grid's columns as numbers, dates and categories."""
    names = list(grid.columns)
    if not len(grid.row_numbers):
        raise InputError("The file has a header but no rows of data.")
    dropped = {find_name(name, names) for name in options.drop}
    if target is not None and find_name(target, names) in dropped:
        raise InputError(f"The target {target!r} cannot be dropped.")
    forced = {find_name(name, names): "number" for name in options.numeric}
    for name in (find_name(typed, names) for typed in options.categorical):
        if forced.setdefault(name, "category") != "category":
            raise InputError(f"Column {name!r} cannot be both --numeric and --categorical.")

    typer = ColumnTyper(grid, options)
    columns = {
        name: typer.convert(name, grid.columns.pop(name), forced.get(name))
        for name in names
        if name not in dropped
    }
    pa.default_memory_pool().release_unused()
    return TableFile(pd.DataFrame(columns), grid.notes)


def _read_grid(path: Path, target: str | None, options: ReadOptions) -> Grid:
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}.")
    if path.stat().st_size == 0:
        raise InputError("The file is empty.")
    try:
        return _READERS.get(path.suffix.lower(), read_delimited)(path, target, options)
    except (*_PARSER_ERRORS, arff.ArffException) as error:
        reason = " ".join(str(error).split())[:200]
        raise InputError(f"Cannot read {path.name!r}: {reason}") from error
