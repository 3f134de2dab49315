"""The words of an ARFF line, as WEKA's tokenizer splits it."""

import re
from enum import Enum


class Brace(Enum):
    """A brace without quotes."""

    OPEN = "{"
    CLOSE = "}"


OPEN, CLOSE, MISSING = Brace.OPEN, Brace.CLOSE, None
Token = str | Brace | None
_MARKS: dict[str, Token] = {"{": OPEN, "}": CLOSE, "?": MISSING}
# A comma counts as a space, and the end of the line closes a quote.
_TOKEN = re.compile(r"""(['"])((?:\\.|(?!\1).)*)\1?|([{}]|[^\0- ,%'"{}]+)|%.*""")
_NEEDS_CARE = re.compile(r"[^\t !#$&(-z|~]")
_ESCAPE = re.compile(r"\\([0-3][0-7]{2}|[0-7]{1,2}|.)")
_CONTROLS = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))


def tokens(line: str) -> list[Token]:
    """The line's words without their quotes, its braces, and MISSING for each bare `?`."""
    if not _NEEDS_CARE.search(line):
        words: list = line.replace(",", " ").split()
        return [MISSING if word == "?" else word for word in words] if "?" in line else words
    return [
        _ESCAPE.sub(_unescaped, quoted) if quote else _MARKS.get(bare, bare)
        for quote, quoted, bare in _TOKEN.findall(line)
        if quote or bare
    ]


def _unescaped(found: re.Match[str]) -> str:
    code = found[1]
    return chr(int(code, 8)) if code[0] in "01234567" else _CONTROLS.get(code, code)
