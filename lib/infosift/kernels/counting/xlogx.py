"""c * log2(c) in fixed point, the term that every entropy is a sum of.

Integer sums do not depend on their order, so neither row order, nor the numbering of levels, nor
the counting strategy can change a score. Each logarithm is the sum of those of its prime factors,
so scores that tie in mathematics tie here too, and independence gives exactly zero.
"""

import math
from functools import lru_cache

import numpy as np

from infosift.kernels.compile import kernel

MIN_TABLE_BITS = 10
MAX_TABLE_BITS = 21  # 16 MB; larger counts are computed as they come


def xlogx_table(total: int) -> np.ndarray:
    """The table for counts that sum to at most `total`."""
    return _table(max(MIN_TABLE_BITS, int(total).bit_length()))


@lru_cache(maxsize=8)
def _table(bits: int) -> np.ndarray:
    # The largest sum stays under 2**60, so that several can be added.
    return _fill(1 << min(bits, MAX_TABLE_BITS), 2.0 ** (60 - bits - bits.bit_length()))


@kernel
def _fill(size: int, scale: float) -> np.ndarray:
    table = np.zeros(size, np.int64)
    for prime in range(2, size):
        if table[prime] == 0:
            logarithm = np.int64(math.log2(prime) * scale + 0.5)
            power = prime
            while power < size:
                for multiple in range(power, size, power):
                    table[multiple] += logarithm
                power *= prime
    for count in range(size):
        table[count] *= count
    return table


@kernel
def one_bit(table: np.ndarray) -> float:
    """What one bit is in the table's units."""
    return table[2] / 2


@kernel
def xlogx(count: int, table: np.ndarray) -> int:
    """count * log2(count), in the table's units."""
    if count < len(table):
        return table[np.uint64(count)]
    # Not log2: LLVM would vectorise callers' loops, and evaluate it for every count.
    logarithm = math.log1p(count - 1) / math.log(2)
    return np.int64(count * logarithm * one_bit(table))  # type: ignore[return-value]
