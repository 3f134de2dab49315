"""Where the column names are among a file's first rows, and what else those rows declare."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from infosift.files.names import fold
from infosift.files.options import InputError

HEAD_ROWS = 200
Rows = Sequence[Sequence[str]]
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)


@dataclass
class Header:
    """The names, their row and the last row before the data, numbered from 1.

    `types` and `roles` are what Orange's headers say of the column at each position.
    """

    names: list[str]
    row: int
    last_row: int
    types: dict[int, str] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)


def holds_name(row: Sequence[str], name: str | None) -> bool:
    """Whether one of the row's cells is `name`, ignoring case."""
    return name is not None and fold(name) in map(fold, row)


def find_header(head: Rows, target: str | None, chosen: int | None) -> int:
    """Return the position of the header among a file's first rows.

    Titles and export details fill few cells. Of the first rows that fill more, the header is
    the one that names the target, which tells it from a row of group names above it.
    """
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    if not any(filled):
        raise InputError("The file is empty.")
    if chosen is not None:
        if not (1 <= chosen <= len(head) and filled[chosen - 1]):
            raise InputError(f"--header-row {chosen} is not a filled row near the top of the file.")
        return chosen - 1
    usual = np.median([count for count in filled if count])
    wide = [position for position, count in enumerate(filled) if count > usual / 2]
    named = next((position for position in wide[:8] if holds_name(head[position], target)), wide[0])
    return wide[0] if _is_variable(head[named], target, head[wide[0]]) else named


def _is_variable(row: Sequence[str], name: str | None, top: Sequence[str]) -> bool:
    """Whether the row is that name and then values, under a top row that names the samples."""
    first, *rest = (cell.strip() for cell in row if cell.strip())
    samples = [cell for cell in top if cell.strip()]
    are_values = len(set(rest)) < len(rest) or all(map(_NUMBER.fullmatch, rest))
    return holds_name([first], name) and are_values and len(set(samples)) >= len(rest) > 2
