"""How a text table separates and quotes its fields, and R's habits in both."""

import csv
import io
import re
from collections import Counter, deque
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from infosift.files.header import HEAD_ROWS, holds_name
from infosift.files.options import InputError

_SEPARATORS = "\t;,|"
_BARE_IN_R = {"NA", "NaN", "Inf", "TRUE", "FALSE"}


@dataclass(frozen=True)
class Dialect:
    """The start of a file, as one separator splits it."""

    text: str
    separator: str

    @cached_property
    def escape(self) -> str | None:
        r"""A backslash, if R's `write.table` has put \" where standard CSV cannot have it."""
        if not self.text.startswith('"') or '\\"' not in self.text:
            return None
        # The sample may stop inside a quote.
        lines = io.StringIO(self.text + '"' * (self.text.count('"') % 2), newline="")
        try:
            deque(csv.reader(lines, delimiter=self.separator, strict=True), maxlen=0)
        except csv.Error:
            return "\\"
        return None

    @cached_property
    def head(self) -> list[list[str]]:
        """The first rows."""
        rows: list[list[str]] = []
        lines = io.StringIO(self.text, newline="")
        # An open quote or a wrong separator overflows a field; the full parse reports the former.
        with suppress(csv.Error):
            reader = csv.reader(lines, delimiter=self.separator, escapechar=self.escape)
            rows.extend(islice(reader, HEAD_ROWS))
        return rows

    def agreement(self, target: str | None) -> tuple[bool, int, int]:
        """Whether this splits off the target's name, how many rows get one width, and the width."""
        split = [row for row in self.head if len(row) > 1]
        widths = Counter(map(len, split))
        count, width = max(((count, width) for width, count in widths.items()), default=(0, 0))
        names_target = count >= len(self.head) / 2 and any(holds_name(r, target) for r in split[:8])
        return names_target, count, width

    def quotes_all_text(self) -> bool:
        """Whether, as in R's exports, no word but NA and the like is left without quotes."""
        if not self.text.startswith('"'):
            return False
        top = "".join(islice(io.StringIO(self.text, newline=""), HEAD_ROWS))
        bare = " ".join((top.replace('\\"', "") if self.escape else top).split('"')[::2])
        return set(re.findall(r"[^\W\d]{2,}", bare)) <= _BARE_IN_R

    def unnamed_field(self, header_row: int) -> int | None:
        """The position of a field that all rows have but the header: a row name, or a blank end."""
        rows = [row for row in self.head[header_row:] if row]
        rows = rows[:-1] or rows  # The last may be cut short.
        if not rows or {*map(len, rows)} != {(width := len(self.head[header_row - 1])) + 1}:
            return None
        if not any(row[-1].strip() for row in rows):
            return width
        first = [row[0] for row in rows]
        # Between commas, a decimal comma adds a field too; but not beside decimal points.
        evident = (
            self.separator != ","
            or self.quotes_all_text()
            or first == [str(number) for number in range(1, len(first) + 1)]
            or any(re.fullmatch(r"-?\d\d?\.\d+", cell) for row in rows for cell in row)
        )
        return 0 if evident and len(set(first)) == len(first) else None


def find_dialect(text: str, target: str | None, chosen: str | None) -> Dialect:
    """Split by the chosen separator, or by the one that gives the most rows one width."""
    if chosen:
        separator = "\t" if chosen in ("tab", r"\t") else chosen
        if len(separator.encode()) != 1 or separator in '"\r\n':
            raise InputError(f"--separator must be one ASCII character or 'tab', not {chosen!r}.")
        return Dialect(text, separator)
    spaces = Dialect(text, " ")
    if re.match(r'"[^"]+" "', text):  # as R's write.table begins
        return spaces
    best = max((Dialect(text, mark) for mark in _SEPARATORS), key=lambda d: d.agreement(target))
    names_target, count, _ = best.agreement(target)
    if not count or (target and not names_target):
        # Text has spaces too, so they need evidence. Runs of them would shift the columns.
        evident = spaces.agreement(target)[0] or (not count and spaces.unnamed_field(1) == 0)
        if evident and all(map(all, spaces.head)):
            return spaces
    if not count:
        raise InputError(
            "The file has one column: no comma, semicolon, tab or bar separates its fields. "
            "Pass --separator if another character does."
        )
    return best
