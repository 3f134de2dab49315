"""Column names: tidying those in a file, and finding the one that a user typed."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Sequence

from infosift.files.options import InputError


def tidy(text: str) -> str:
    """Drop surrounding spaces and padding, and spell accents one way (macOS stores them apart)."""
    return unicodedata.normalize("NFC", text).strip("\0").strip()


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy(text).casefold()


def column_names(header: Sequence[str]) -> list[str]:
    """Tidy a header, name its blank cells by position, and refuse repeated names."""
    names = [tidy(name) or f"column_{position}" for position, name in enumerate(header, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            first, second, *_ = (i for i, other in enumerate(names, 1) if other == name)
            raise InputError(
                f"Duplicate header {name!r} in columns {first} and {second}. Rename one, pass "
                "--header-row if the names are in another row, or transpose a table of variables "
                "in rows."
            )
    return names


def find_name(typed: str, names: Sequence[str], noun: str = "column") -> str:
    """Return the name that `typed` means, ignoring case, or suggest the nearest."""
    if typed in names:
        return typed
    matches = [name for name in names if fold(name) == fold(typed)]
    if len(matches) == 1:
        return matches[0]
    by_fold = {fold(name): name for name in names}
    if nearest := difflib.get_close_matches(fold(typed), by_fold, n=1, cutoff=0.5):
        raise InputError(f"No {noun} is called {typed!r}. Did you mean {by_fold[nearest[0]]!r}?")
    listed = ", ".join(repr(name[:40]) for name in names[:12]) + (", ..." if names[12:] else "")
    raise InputError(f"No {noun} is called {typed!r}. The {noun}s are {listed}.")
