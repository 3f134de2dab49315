"""What a user can say about a file, and the error raised when the file needs it said."""

from collections.abc import Sequence
from dataclasses import dataclass


class InputError(ValueError):
    """A fault in the user's table or options. The message is one line and names the cause."""


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for what `read_file` infers. Each is also an option of `infosift select`.

    Rows are numbered from 1, as a spreadsheet shows them.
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
