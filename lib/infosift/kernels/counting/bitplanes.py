"""Coded columns as bit planes: one bit a row for each level but the last.

The rows that two levels share are then an AND and a population count, 64 rows at a time.
"""

from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import config, types
from numba.extending import intrinsic

from infosift.kernels.compile import kernel

WORD = 64


def has_vector_popcount() -> bool:
    """Whether the processor that numba compiles for counts the bits of several words at once."""
    features = config.CPU_FEATURES  # type: ignore[attr-defined]
    if features is None:
        features = binding.get_host_cpu_features().flatten()
    return "+avx512vpopcntdq" in features or "+neon" in features


@intrinsic
def popcount(typing_context: Any, word: Any) -> Any:
    """The number of set bits."""
    return types.int64(types.uint64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def _equal_bytes(typing_context: Any, array: Any, start: Any, value: Any) -> Any:
    """A word whose bit i says whether `array[start + i] == value`, for contiguous bytes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, lane = ir.VectorType(ir.IntType(8), WORD), ir.IntType(32)
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), vector.as_pointer())
        first = builder.insert_element(vector(None), builder.trunc(args[2], ir.IntType(8)), lane(0))
        repeated = builder.shuffle_vector(first, first, ir.VectorType(lane, WORD)(None))
        equal = builder.icmp_unsigned("==", builder.load(address, align=1), repeated)
        return builder.bitcast(equal, ir.IntType(WORD))

    return types.uint64(array, types.int64, types.int64), emit


@kernel
def fill_planes(codes: np.ndarray, n_rows: int, planes: np.ndarray, counts: np.ndarray) -> None:
    """Fill the planes and level counts of one column of bytes, padded to whole words."""
    n_planes, n_words = planes.shape
    last_rows = ~np.uint64(0) >> np.uint64(n_words * WORD - n_rows)
    counts[n_planes] = n_rows
    for level in range(n_planes):
        for word in range(n_words):
            planes[level, word] = _equal_bytes(codes, word * WORD, level)  # type: ignore[call-arg]
        planes[level, n_words - 1] &= last_rows
        count = 0
        for word in range(n_words):
            count += popcount(planes[level, word])  # type: ignore[call-arg]
        counts[level] = count
        counts[n_planes] -= count


@kernel
def fill_all_planes(
    matrix: np.ndarray,
    n_rows: int,
    plane_starts: np.ndarray,
    planes: np.ndarray,
    level_starts: np.ndarray,
    counts: np.ndarray,
) -> None:
    """`fill_planes` for each row of `matrix` that has planes allotted to it."""
    for j in range(len(matrix)):
        if plane_starts[j + 1] > plane_starts[j]:
            own = planes[plane_starts[j] : plane_starts[j + 1]]
            fill_planes(matrix[j], n_rows, own, counts[level_starts[j] : level_starts[j + 1]])
