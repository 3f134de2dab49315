"""Copies from a user's rows-by-columns array into the columns-by-rows arrays that kernels read."""

import numpy as np

from infosift.kernels.compile import kernel

TILE = 256  # rows whose cache lines stay close while their columns are copied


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
def _as_byte(value: float) -> int:
    """A whole number from 0 to 255 as it is; anything else as a number outside that range."""
    whole = np.int64(value) if 0 <= value <= 255 else -1
    return whole if whole == value else -1  # type: ignore[return-value]


@kernel
def narrow_columns(values: np.ndarray, out: np.ndarray) -> bool:
    """Copy columns-by-rows `values` into bytes, and tell whether all of them fit exactly."""
    for j in range(values.shape[0]):
        seen = 0
        for i in range(values.shape[1]):
            byte = _as_byte(values[j, i])
            out[j, i] = byte
            seen |= byte
        if seen < 0:
            return False
    return True


@kernel
def narrow_rows(values: np.ndarray, out: np.ndarray, first_word: int) -> bool:
    """The same for rows-by-columns `values`. `out` views the bytes as words of eight rows."""
    n_rows, n_columns = values.shape
    words = np.empty((8, n_columns), np.int64)
    for start in range(0, n_rows, 64):
        seen = 0
        for word in range(8):
            packed = words[word]
            for j in range(n_columns):
                packed[j] = 0
            first = start + 8 * word
            for i in range(first, min(first + 8, n_rows)):
                row, shift = values[i], 8 * (i - first)
                for j in range(n_columns):
                    byte = _as_byte(row[j])
                    packed[j] |= byte << shift
                    seen |= byte
        if seen < 0:
            return False
        offset = np.uint64(first_word + start // 8)
        for j in range(n_columns):
            for word in range(8):
                out[j, offset + np.uint64(word)] = words[word, j]
    return True
