"""The one way that kernels are compiled."""

import re
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from numba.core.registry import CPUDispatcher

from infosift.kernels.disk_cache import disk_cache
from infosift.kernels.interrupts import Team, checkpoint, result_of


class _Kernel(CPUDispatcher):
    """A compiled function that, when Python calls it, raises whatever interrupted it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        options = {"nopython": True, "nogil": True, "error_model": "numpy"}
        super().__init__(function, targetoptions=options)
        self._cache = disk_cache(function)

    def __call__(self, *arguments: object, **named: object) -> Any:
        try:
            return CPUDispatcher.__call__(self, *arguments, **named)
        except SystemError as error:
            # numba runs Python to hand back an array, and garbles a Ctrl-C that lands there.
            cause: BaseException = error
            while isinstance(cause, SystemError) and cause.__cause__:
                cause = cause.__cause__
            raise cause from None
        finally:
            checkpoint()

    def _compile_for_args(self, *arguments: object) -> Any:
        """Compile off the main thread, where LLVM's Python callbacks would swallow a Ctrl-C."""
        compile_for_args = super()._compile_for_args  # type: ignore[misc]
        if threading.current_thread() is not threading.main_thread():
            return compile_for_args(*arguments)
        compiler = ThreadPoolExecutor(1, "infosift-compiler")
        with Team() as team:
            job = compiler.submit(team.run, compile_for_args, *arguments)
            compiler.shutdown(wait=False)
            return result_of(job)

    def compile(self, sig: Any) -> Any:
        checkpoint()  # a kernel compiles those that it calls, which can take many seconds
        return super().compile(sig)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, cached on disk and free of the GIL.

    There is no fastmath, because ties decide cuts. Numba's cache watches only a kernel's own file,
    so the cache name also carries a checksum of the kernel files that it imports.
    """
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename))[0]:08x}"
    return _Kernel(function)


@cache
def _checksum(path: Path) -> tuple[int, int]:
    """A checksum of all that a file imports from the kernels, and one with the file itself too."""
    source, imported = path.read_bytes(), 0
    for name in re.findall(rb"^from infosift\.kernels\.([\w.]+) import", source, re.MULTILINE):
        other = _checksum(Path(__file__).parent / f"{name.decode().replace('.', '/')}.py")[1]
        imported = zlib.crc32(other.to_bytes(4), imported)
    return imported, zlib.crc32(source, imported)
