"""Orange's headers: types and roles in two rows under the names, or in prefixes such as `cD#`."""

import re

from infosift.files.header import Header, Rows

MISSING = ("", "?", ".", "~", "nan", "NA")
_TYPES = {"c": "number", "d": "category", "s": "category"}
_ROLES = {"m": "a meta attribute", "w": "a weight", "i": "one to ignore"}
_TYPE_WORDS = {"continuous": "c", "numeric": "c", "n": "c", "discrete": "d", "categorical": "d"}
_TYPE_WORDS |= {"string": "s", "text": "s", "time": "t"} | {letter: letter for letter in "cdst"}
_FLAG = re.compile(r"class|meta|weight|ignore|[cmwi]|.+=.*")
_PREFIX = re.compile(r"([cmwi]?)([CDST]?)(?<=\w)#(.+)")


def header_at(head: Rows, position: int) -> Header:
    """The header whose names are at that position, with whatever Orange declared in it."""
    header = Header(list(head[position]), position + 1, position + 1)
    prefixes = {i: found for i, name in enumerate(header.names) if (found := _PREFIX.match(name))}
    if below := _rows_of_declarations(head[position + 1 : position + 3], len(header.names)):
        header.last_row += 2
        for i, (kind, flags) in enumerate(below):
            _declare(header, i, kind, flags)
    elif len(prefixes) > len(header.names) / 2:
        for i, found in prefixes.items():
            header.names[i] = found[3]
            _declare(header, i, found[2].lower(), [found[1]])
    return header


def _rows_of_declarations(rows: Rows, width: int) -> list[tuple[str, list[str]]]:
    if len(rows) < 2:
        return []
    kinds, roles = ([cell.strip() for cell in [*row, *[""] * width][:width]] for row in rows)
    if not all(not kind or kind in _TYPE_WORDS or " " in kind for kind in kinds):
        return []
    flags = [re.findall(r"(?:\\ |\S)+", cell) for cell in roles]
    words = [word for cell in flags for word in cell]
    # Data may hold single letters too, but then its next row is full.
    spelled_out = {"class", "meta"} & {*words} or {"continuous", "discrete"} & {*kinds}
    brief = all(kind in _TYPE_WORDS for kind in kinds) and len(words) <= width / 2
    declares = (spelled_out or brief) and all(map(_FLAG.fullmatch, words))
    return list(zip(kinds, flags, strict=True)) if declares else []


def _declare(header: Header, position: int, kind: str, flags: list[str]) -> None:
    letter = _TYPE_WORDS.get(kind, "d" if kind else "")  # Any other type lists its values.
    if letter in _TYPES:
        header.types[position] = _TYPES[letter]
    for flag in ["m"] * (letter == "s") + [flag[:1] for flag in flags if "=" not in flag]:
        if flag in _ROLES:
            header.roles[position] = f"the file marks it as {_ROLES[flag]}"
