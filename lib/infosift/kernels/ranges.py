"""The least and the largest value of a column."""

import numpy as np

from infosift.kernels.compile import kernel

MAGNITUDE = 2**63 - 1
INFINITY = 0x7FF << 52


@kernel
def value_range(values: np.ndarray) -> tuple[float, float]:
    """The ends of contiguous floats, ignoring NaN; (inf, -inf) if there is nothing else.

    It compares their bits, because without fastmath only integer reductions vectorise.
    """
    bits, low, high = values.view(np.int64), INFINITY, -INFINITY - 1
    for i in range(len(bits)):
        key, known = _ordered(bits[i]), bits[i] & MAGNITUDE <= INFINITY
        low = min(low, key if known else INFINITY)
        high = max(high, key if known else -INFINITY - 1)
    return np.int64(_ordered(low)).view(np.float64), np.int64(_ordered(high)).view(np.float64)


@kernel
def _ordered(bits: int) -> int:
    """An integer that sorts as the float with these bits does. It is its own inverse."""
    return bits ^ ((bits >> 63) & MAGNITUDE)
