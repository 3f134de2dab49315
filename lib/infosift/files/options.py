"""What a user can say about a file, and the error raised when the file needs it said."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path


class InputError(ValueError):
    """A fault in the user's table or options. The message is one line and names the cause.

    Examples
    --------
    >>> from infosift import InputError, read_file
    >>> try:
    ...     read_file("absent.csv")
    ... except InputError as error:
    ...     print(error)
    There is no file 'absent.csv'.
    """


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for what `read_file` infers. Each is also an option of `infosift select`.

    Where a list is expected, one value stands for a list of one.

    Parameters
    ----------
    encoding, separator, decimal : str, optional
        Such as "cp1252", ";" and ",".
    date_order : {"day-first", "month-first"}, optional
        What 01/02/2024 means.
    sheet : str, optional
        Of a workbook.
    header_row, skip_rows : int and list of int, optional
        The row of column names, and rows to ignore; numbered from 1, as a spreadsheet shows them.
    missing : list of str, optional
        Further texts that mean a missing value.
    numeric, categorical, drop : list of str, optional
        Columns to read as numbers, as categories, or not at all.

    Examples
    --------
    >>> from infosift import ReadOptions
    >>> options = ReadOptions(decimal=",", missing=["-999"], drop=["notes"])
    """

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    date_order: str | None = None
    sheet: str | None = None
    header_row: int | None = None
    skip_rows: Sequence[int] = ()
    missing: Sequence[str] = ()
    numeric: Sequence[str] = ()
    categorical: Sequence[str] = ()
    drop: Sequence[str] = ()

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        for name in ("missing", "numeric", "categorical", "drop"):
            settle(name, as_names(getattr(self, name)))
        settle("skip_rows", [_row_number(row) for row in as_names(self.skip_rows)])
        if self.header_row is not None:
            settle("header_row", _row_number(str(self.header_row)))
        if self.sheet is not None:
            settle("sheet", str(self.sheet))
        for name, allowed in (
            ("decimal", (".", ",")),
            ("date_order", ("day-first", "month-first")),
        ):
            if (given := getattr(self, name)) and given not in allowed:
                raise InputError(f"{name} must be {allowed[0]!r} or {allowed[1]!r}, not {given!r}.")


def _row_number(given: str) -> int:
    if not given.isdecimal():
        raise InputError(f"Rows are given by their numbers, from 1, not as {given!r}.")
    return int(given)


def as_path(given: str | os.PathLike[str]) -> Path:
    """A path in which `~` is the home folder."""
    return Path(os.path.expanduser(given))  # pathlib's own would raise on a name such as ~old.csv


def as_names(given: object) -> list[str]:
    """One name or several, as a list of text: a frame's columns may be called 0, 1, ..."""
    several = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(name) for name in several if name not in (None, "")]
