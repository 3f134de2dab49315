"""The one way that kernels are compiled."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, cached on disk and free of the GIL.

    There is no fastmath, because ties decide cuts. Numba's cache watches only a kernel's own file,
    so the cache name also carries a checksum of the kernel files that it imports.
    """
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename))[0]:08x}"
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


@cache
def _checksum(path: Path) -> tuple[int, int]:
    """A checksum of all that a file imports from the kernels, and one with the file itself too."""
    source, imported = path.read_bytes(), 0
    for name in re.findall(rb"^from infosift\.kernels\.([\w.]+) import", source, re.MULTILINE):
        other = _checksum(Path(__file__).parent / f"{name.decode().replace('.', '/')}.py")[1]
        imported = zlib.crc32(other.to_bytes(4), imported)
    return imported, zlib.crc32(source, imported)
