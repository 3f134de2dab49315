"""Joint counts of coded columns with one reference variable, reduced to sums of c * log2(c).

Every counting measure is a short combination of these sums. A code matrix has one row for each
column of the table, padded with zeros to whole words.
"""

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.counting.bitplanes import popcount
from infosift.kernels.counting.xlogx import xlogx

RUN = 2048


@kernel
def count_levels(matrix: np.ndarray) -> np.ndarray:
    """One more than the largest code of each column."""
    levels = np.empty(len(matrix), np.int64)
    for j in range(len(matrix)):
        largest = matrix[j, 0]
        for i in range(matrix.shape[1]):
            largest = max(largest, matrix[j, i])
        levels[j] = np.int64(largest) + 1
    return levels


@kernel
def count_marginals(
    matrix: np.ndarray,
    n_rows: int,
    weights: np.ndarray,
    plane_starts: np.ndarray,
    level_starts: np.ndarray,
    counts: np.ndarray,
) -> None:
    """Add up the levels of the columns without planes. `weights` is empty if all are 1."""
    for j in range(len(matrix)):
        if plane_starts[j + 1] == plane_starts[j]:
            own = counts[level_starts[j] : level_starts[j + 1]]
            for i in range(n_rows):
                own[matrix[j, i]] += weights[i] if len(weights) else 1


@kernel
def reduce_marginals(
    counts: np.ndarray, level_starts: np.ndarray, table: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each column, the sum over its levels, and the number of levels in use."""
    sums = np.zeros(len(level_starts) - 1, np.int64)
    in_use = np.zeros(len(level_starts) - 1, np.int64)
    for j in range(len(sums)):
        for level in range(level_starts[j], level_starts[j + 1]):
            sums[j] += xlogx(counts[level], table)
            in_use[j] += counts[level] > 0
    return sums, in_use


@kernel
def sums_by_planes(
    planes: np.ndarray,
    plane_starts: np.ndarray,
    counts: np.ndarray,
    level_starts: np.ndarray,
    columns: np.ndarray,
    reference_planes: np.ndarray,
    reference_counts: np.ndarray,
    table: np.ndarray,
) -> np.ndarray:
    """The sums by AND and popcount. The last level of each variable follows from the margins."""
    sums = np.empty(len(columns), np.int64)
    remaining = np.empty(len(reference_counts), np.int64)
    last = len(reference_planes)
    for position in range(len(columns)):
        j, total = columns[position], 0
        for b in range(last + 1):
            remaining[b] = reference_counts[b]
        for a in range(plane_starts[j + 1] - plane_starts[j]):
            plane, rest = np.uint64(plane_starts[j] + a), counts[level_starts[j] + a]
            for b in range(last):
                count = 0
                for word in range(planes.shape[1]):
                    count += popcount(planes[plane, word] & reference_planes[b, word])  # type: ignore[call-arg]
                total += xlogx(count, table)
                remaining[b] -= count
                rest -= count
            total += xlogx(rest, table)
            remaining[last] -= rest
        for b in range(last + 1):
            total += xlogx(remaining[b], table)
        sums[position] = total
    return sums


@kernel
def sums_by_histogram(
    matrix: np.ndarray,
    levels: np.ndarray,
    columns: np.ndarray,
    reference: np.ndarray,
    reference_levels: int,
    weights: np.ndarray,
    table: np.ndarray,
) -> np.ndarray:
    """The sums by adding each row to its cell. `weights` is empty if all are 1."""
    n_rows, most_levels = len(reference), 1
    for j in columns:
        most_levels = max(most_levels, levels[j])
    cells = np.zeros(most_levels * reference_levels, np.int64)
    keys = np.empty(min(RUN, n_rows), np.uint32)
    sums = np.empty(len(columns), np.int64)
    for position in range(len(columns)):
        j = np.uint64(columns[position])
        width = np.uint32(levels[j])
        for start in range(0, n_rows, RUN):
            first, size = np.uint64(start), min(RUN, n_rows - start)
            for i in range(size):
                row = first + np.uint64(i)
                keys[i] = np.uint32(reference[row]) * width + matrix[j, row]
            if len(weights):
                for i in range(size):
                    cells[keys[i]] += weights[first + np.uint64(i)]
            else:
                for i in range(size):
                    cells[keys[i]] += 1
        total, n_cells = 0, levels[j] * reference_levels
        if n_rows <= RUN and n_cells > 2 * n_rows:  # mostly empty: visit only the cells in use
            for i in range(n_rows):
                total += xlogx(cells[keys[i]], table)
                cells[keys[i]] = 0
        else:
            for cell in range(n_cells):
                total += xlogx(cells[cell], table)
                cells[cell] = 0
        sums[position] = total
    return sums


@kernel
def sums_of_sparse(
    starts: np.ndarray,
    rows: np.ndarray,
    codes: np.ndarray,
    zero_codes: np.ndarray,
    levels: np.ndarray,
    columns: np.ndarray,
    reference: np.ndarray,
    reference_counts: np.ndarray,
    weights: np.ndarray,
    table: np.ndarray,
) -> np.ndarray:
    """The sums from a sparse matrix's stored cells; the cells of its zeros get what is left."""
    width, most_levels = len(reference_counts), 1
    for j in columns:
        most_levels = max(most_levels, levels[j])
    cells = np.zeros(most_levels * width, np.int64)
    sums = np.empty(len(columns), np.int64)
    for position in range(len(columns)):
        j = columns[position]
        zeros = zero_codes[j] * width
        for b in range(width):
            cells[zeros + b] = reference_counts[b]
        for stored in range(starts[j], starts[j + 1]):
            row = np.uint64(rows[np.uint64(stored)])
            weight = weights[row] if len(weights) else 1
            cells[np.uint64(codes[np.uint64(stored)] * width + reference[row])] += weight
            cells[np.uint64(zeros + reference[row])] -= weight
        total = 0
        for cell in range(levels[j] * width):
            total += xlogx(cells[cell], table)
            cells[cell] = 0
        sums[position] = total
    return sums
