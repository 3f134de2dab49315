"""The encoding of a text file."""

import json
from pathlib import Path

from chardetng_py import EncodingDetector

from infosift.files.options import InputError

_SAMPLE_BYTES = 1 << 18
# By these names the web, and so chardetng, means Windows's larger character sets.
_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "big5": "cp950"}


def choose_encoding(path: Path, chosen: str | None) -> tuple[str, list[str]]:
    """The encoding that the user chose or else chardetng's guess, and a note on a doubtful one."""
    if chosen:
        try:
            "a".encode(chosen)
        except LookupError:
            raise InputError(f"--encoding {chosen!r} is not a known encoding.") from None
        return chosen, []
    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
        # chardetng leaves byte-order marks, UTF-16 and UTF-32 to its caller.
        if (unicode := json.detect_encoding(sample)) != "utf-8":
            return unicode.removesuffix("-sig"), []
        while sample and sample.isascii():  # which tells nothing
            sample = file.read(_SAMPLE_BYTES)
        detector = EncodingDetector()
        detector.feed(sample + file.read(_SAMPLE_BYTES), last=not file.read(1))
    guess = detector.guess(tld=None, allow_utf8=True).lower()
    encoding = _CODECS.get(guess, guess)
    doubt = f"The text is read as {encoding}; pass --encoding if it looks wrong."
    return encoding, [] if encoding == "utf-8" else [doubt]


def wrong_encoding(encoding: str) -> InputError:
    """The error for bytes that the encoding does not have."""
    return InputError(
        f"The file is not {encoding} throughout. Name its encoding, as in --encoding cp1252."
    )
