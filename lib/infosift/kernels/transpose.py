"""Copies from a user's rows-by-columns array into the columns-by-rows arrays that kernels read."""

import numpy as np

from infosift.kernels.compile import kernel

TILE = 256  # rows whose cache lines stay close while their columns are copied
TILE_BYTES = 2**16  # a narrow table takes more rows at once, for longer writes to each column


@kernel
def gather_floats(values: np.ndarray, columns: np.ndarray, out: np.ndarray) -> bool:
    """Copy the columns into the rows of `out`, and tell whether any value is infinite."""
    infinite = 0
    for start in range(0, values.shape[0], TILE):
        for j in range(len(columns)):
            source, target = values[start : start + TILE, columns[j]], out[j, start : start + TILE]
            for i in range(len(source)):
                value = np.float64(source[i])
                target[i] = value
                infinite += abs(value) == np.inf
    return infinite > 0


@kernel
def _narrow(values: np.ndarray, out: np.ndarray) -> bool:
    """Copy a vector into bytes, and tell whether it holds only whole numbers from 0 to 255."""
    seen = 0
    for i in range(len(values)):
        value = values[i]
        if isinstance(value, (np.float32, np.float64)):
            whole = np.int32(value if 0 <= value <= 255 else -1)
            byte = np.int64(whole) if whole == value else np.int64(-1)
        else:
            byte = np.int64(value)
        out[i] = byte
        seen |= byte  # type: ignore[assignment]
    return seen >> 8 == 0


@kernel
def narrow_columns(values: np.ndarray, out: np.ndarray) -> bool:
    """Copy columns-by-rows `values` into bytes, and tell whether all of them fit exactly."""
    for j in range(len(values)):  # noqa: SIM110, as numba has no generator expressions
        if not _narrow(values[j], out[j]):
            return False
    return True


@kernel
def narrow_rows(values: np.ndarray, out: np.ndarray, first_word: int) -> bool:
    """The same for contiguous rows-by-columns `values`. `out` views the bytes as words of 8 rows.

    The input is read as one stream, which memory serves fastest, and transposed in the cache.
    """
    n_rows, n_columns = values.shape
    tile_rows = (min(max(TILE, TILE_BYTES // n_columns), n_rows) + 7) // 8 * 8
    tile = np.empty((tile_rows, n_columns), np.uint8)
    words = np.empty((tile_rows // 8, n_columns), np.int64)
    for start in range(0, n_rows, tile_rows):
        rows = values[start : start + tile_rows]
        if not _narrow(rows.reshape(-1), tile.reshape(-1)):
            return False
        n_words = (len(rows) + 7) // 8
        for i in range(len(rows), 8 * n_words):
            for j in range(n_columns):
                tile[i, j] = 0
        for word in range(n_words):
            for j in range(n_columns):
                packed = np.int64(0)
                for i in range(8):
                    packed |= np.int64(tile[8 * word + i, j]) << (8 * i)
                words[word, j] = packed
        offset = np.uint64(first_word + start // 8)
        for j in range(n_columns):
            for word in range(n_words):
                out[j, offset + np.uint64(word)] = words[word, j]
    return True
