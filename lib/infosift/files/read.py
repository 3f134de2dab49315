"""One call from a path to a typed data frame."""

import lzma
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import ParseError

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from infosift.files import statistical
from infosift.files.arff import read_arff
from infosift.files.cells import ColumnTyper
from infosift.files.delimited import read_delimited
from infosift.files.grid import Grid
from infosift.files.names import find_name
from infosift.files.options import InputError, ReadOptions, as_path
from infosift.files.packing import unpacked
from infosift.files.stored import read_frame, read_parquet
from infosift.files.transpose import transposed_if_needed
from infosift.files.typed_cells import TypedCells
from infosift.files.workbook import read_workbook

_READERS = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), read_workbook),
    **dict.fromkeys((".parquet", ".pq"), read_parquet),
    **dict.fromkeys(statistical.FORMATS, statistical.read_statistical),
    ".arff": read_arff,
}
_PARSER_ERRORS = (
    *(OSError, EOFError, UnicodeError, LookupError, NotImplementedError, ParseError),
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(pa.ArrowException, CalamineError, *statistical.ERRORS),
)


@dataclass(frozen=True)
class TableFile:
    """A file's table, and notes on every guess that a user should check.

    `set_aside` has the columns that the file itself marks as no candidates, and why.
    """

    frame: pd.DataFrame
    notes: list[str]
    set_aside: dict[str, str] = field(default_factory=dict)


def read_file(
    path: str | Path, target: str | None = None, options: ReadOptions | None = None
) -> TableFile:
    """Read a table into numbers, dates and categories.

    Parameters
    ----------
    path : str or Path
        A workbook, or a Parquet, ARFF, Stata, SPSS or SAS file, as its extension says; any other
        is delimited text. It may be compressed.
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
    return read_table(as_path(path), target, options or ReadOptions())


def read_table(
    table: object, target: str | None, options: ReadOptions, typed: TypedCells | None = None
) -> TableFile:
    """Read a Path or a data frame, and put its cells, as they were typed, into `typed`."""
    grid = (
        _read_grid(table, target, options)
        if isinstance(table, Path)
        else read_frame(table, options)
    )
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
    columns = {}
    for name in (name for name in names if name not in dropped):
        columns[name] = typer.convert(name, grid.columns[name], forced.get(name))
        if typed:
            typed.put(name, grid.as_typed(name))
        del grid.columns[name]
    pa.default_memory_pool().release_unused()
    return TableFile(pd.DataFrame(columns), grid.notes, grid.set_aside)


def _read_grid(path: Path, target: str | None, options: ReadOptions) -> Grid:
    if not path.is_file():
        raise InputError(f"There is no file {str(path)!r}.")
    if path.stat().st_size == 0:
        raise InputError("The file is empty.")
    try:
        with unpacked(path) as plain:
            grid = _READERS.get(plain.suffix.lower(), read_delimited)(plain, target, options)
        return transposed_if_needed(grid, target)
    except _PARSER_ERRORS as error:
        reason = " ".join(str(error).split())[:200]
        raise InputError(f"Cannot read {path.name!r}: {reason}") from error
