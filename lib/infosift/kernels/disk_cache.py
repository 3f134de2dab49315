"""Compiled kernels on disk. Trouble with the cache may cost a compilation, but never a run."""

import hashlib
import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from numba.core import caching

DIGEST_BYTES = hashlib.sha256().digest_size


def disk_cache(function: Callable[..., object]) -> caching.FunctionCache | caching.NullCache:
    """The function's cache, in the first folder of numba's that is writable, if any is."""
    try:
        return _Cache(function)
    except RuntimeError:
        return caching.NullCache()


class _Files(caching.IndexDataCacheFile):
    """One file for each signature, which is named after it and starts with a checksum.

    numba numbers its files through a shared index. Two processes can take the same number, which
    leaves one signature pointing at the code of another for good. Here they share nothing, and so
    need no lock.
    """

    def save(self, key: object, data: object) -> None:
        payload = self._dump(data)
        with self._open_for_write(self._path(key)) as file:
            file.write(self._checksum(key, payload) + payload)

    def load(self, key: object) -> object:
        with suppress(OSError):
            content = self._path(key).read_bytes()
            if content[:DIGEST_BYTES] == self._checksum(key, content[DIGEST_BYTES:]):
                return pickle.loads(content[DIGEST_BYTES:])
        return None

    def _path(self, key: object) -> Path:
        number = int.from_bytes(hashlib.sha256(repr(key).encode()).digest()[:5])
        return Path(self._data_path(self._data_name(number)))

    def _checksum(self, key: object, payload: bytes) -> bytes:
        """It fails for a damaged file, and for one from another source or another numba."""
        origin = repr((self._version, self._source_stamp, key))
        return hashlib.sha256(origin.encode() + payload).digest()


class _Folders(caching.CompileResultCacheImpl):
    # For a user without a home, numba would make a folder named "~" in the working folder.
    _locator_classes = tuple(  # type: ignore[assignment]
        locator
        for locator in caching.CompileResultCacheImpl._locator_classes
        if "UserWide" not in locator.__name__
        or "XDG_CACHE_HOME" in os.environ
        or os.path.expanduser("~") != "~"
    )


class _Cache(caching.FunctionCache):
    _impl_class = _Folders

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, stamp)

    def save_overload(self, sig: object, data: object) -> None:
        with suppress(OSError):  # a full disk, or a folder that has gone
            super().save_overload(sig, data)
