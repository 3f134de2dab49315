"""A k-d tree that answers a batch of nearby queries in each descent.

Points are stored as (dimensions, points). The innermost loops run over the queries of a batch,
without branches, so they compile to vector instructions. Queries should come in the order of some
tree, where consecutive ones lie close together; any order gives the same answers.

Distances are Euclidean, or with `max_norm` the largest difference in any dimension.
"""

from typing import NamedTuple

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import checkpoint, interrupted

LEAF_SIZE = 32  # Also the number of queries in a batch.
_MAX_DEPTH = 64


class Tree(NamedTuple):
    """Node i holds `points[:, start[i]:stop[i]]`, and its children are 2i + 1 and 2i + 2."""

    points: np.ndarray
    start: np.ndarray
    stop: np.ndarray
    low: np.ndarray
    high: np.ndarray
    split_dimension: np.ndarray  # -1 at a leaf, and where all of a node's points are equal


def build_tree(points: np.ndarray) -> Tree:
    """Split the widest dimension near its median until the leaves are small."""
    order = np.empty(points.shape, np.int64)
    for dimension, values in enumerate(points):
        checkpoint()
        order[dimension] = values.argsort()
    n_leaves = -(-points.shape[1] // LEAF_SIZE)
    nodes = _split(points, order, 2 << (n_leaves - 1).bit_length())
    return Tree(points.take(order[0], axis=1), *nodes)


@kernel
def _split(points: np.ndarray, order: np.ndarray, n_nodes: int) -> tuple[np.ndarray, ...]:
    """Partition every dimension's sort order, so that each node's ends give its bounding box."""
    n_dimensions, n_points = points.shape
    start, stop = np.zeros(n_nodes, np.int64), np.zeros(n_nodes, np.int64)
    low, high = np.empty((n_nodes, n_dimensions)), np.empty((n_nodes, n_dimensions))
    split_dimension = np.full(n_nodes, -1)
    goes_right, right = np.empty(n_points, np.uint8), np.empty(n_points, np.int64)
    stop[0] = n_points
    for node in range(n_nodes):
        first, last = start[node], stop[node]
        if first == last:
            continue
        widest, width = -1, 0.0
        for d in range(n_dimensions):
            low[node, d] = points[d, order[d, first]]
            high[node, d] = points[d, order[d, last - 1]]
            if high[node, d] - low[node, d] > width:
                widest, width = d, high[node, d] - low[node, d]
        if last - first <= LEAF_SIZE or widest < 0:
            continue
        middle = first + (last - first + LEAF_SIZE - 1) // LEAF_SIZE // 2 * LEAF_SIZE
        if interrupted():
            break
        split_dimension[node] = widest
        start[2 * node + 1], stop[2 * node + 1] = first, middle
        start[2 * node + 2], stop[2 * node + 2] = middle, last
        for i in range(first, last):
            goes_right[order[widest, i]] = i >= middle
        for d in range(n_dimensions):
            if d == widest:
                continue
            n_right = 0
            for i in range(first, last):
                point = order[d, i]
                order[d, i - n_right] = right[n_right] = point
                n_right += goes_right[point]
            for i in range(n_right):
                order[d, middle + i] = right[i]
    return start, stop, low, high, split_dimension


@kernel
def _fill_batch(source: np.ndarray, first: int, batch: np.ndarray) -> None:
    """Copy the columns from `first` on, repeating the last one if the batch is not full."""
    for row in range(batch.shape[0]):
        for q in range(batch.shape[1]):
            batch[row, q] = source[row, min(first + q, source.shape[1] - 1)]


@kernel
def _measure_box(batch: np.ndarray, tree: Tree, node: int, max_norm: bool, out: np.ndarray) -> None:
    """Each query's distance to a node's box, squared if Euclidean."""
    for q in range(len(out)):
        out[q] = 0.0
    for d in range(batch.shape[0]):
        low, high = tree.low[node, d], tree.high[node, d]
        for q in range(len(out)):
            gap = max(low - batch[d, q], batch[d, q] - high, 0.0)
            out[q] = max(out[q], gap) if max_norm else out[q] + gap * gap


@kernel
def _measure_point(
    batch: np.ndarray, points: np.ndarray, point: int, max_norm: bool, out: np.ndarray
) -> None:
    """Each query's distance to one point, squared if Euclidean."""
    value = points[0, point]
    for q in range(len(out)):
        gap = abs(batch[0, q] - value)
        out[q] = gap if max_norm else gap * gap
    for d in range(1, batch.shape[0]):
        value = points[d, point]
        for q in range(len(out)):
            gap = abs(batch[d, q] - value)
            out[q] = max(out[q], gap) if max_norm else out[q] + gap * gap


@kernel
def _any_below(distances: np.ndarray, limits: np.ndarray) -> bool:
    found = 0
    for q in range(len(distances)):
        found += distances[q] < limits[q]
    return found > 0


@kernel
def nearest(
    tree: Tree, queries: np.ndarray, k: int, max_norm: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Distances and positions of the k nearest points, each (k, queries), nearest first.

    Where the tree has fewer than k points, the remaining distances are infinite.
    """
    n_queries = queries.shape[1]
    distances, positions = np.empty((k, n_queries)), np.empty((k, n_queries), np.int64)
    size = min(LEAF_SIZE, n_queries)
    batch, distance = np.empty((len(queries), size)), np.empty(size)
    best, best_at = np.empty((k, size)), np.zeros((k, size), np.int64)
    worst, carried = best[k - 1], np.empty(size, np.int64)
    pending, points = np.empty(_MAX_DEPTH, np.int64), tree.points
    for first in range(0, n_queries, LEAF_SIZE):
        if interrupted():
            break
        _fill_batch(queries, first, batch)
        best[:] = np.inf
        pending[0], n_pending = 0, 1
        while n_pending:
            n_pending -= 1
            node = pending[n_pending]
            _measure_box(batch, tree, node, max_norm, distance)
            if not _any_below(distance, worst):
                continue
            d = tree.split_dimension[node]
            if d >= 0:
                right_first = int(batch[d, size // 2] > tree.high[2 * node + 1, d])
                pending[n_pending] = 2 * node + 2 - right_first
                pending[n_pending + 1] = 2 * node + 1 + right_first
                n_pending += 2
                continue
            # An oversized leaf holds copies of one point, and k of them are enough.
            last = min(tree.stop[node], tree.start[node] + max(k, LEAF_SIZE))
            for point in range(tree.start[node], last):
                _measure_point(batch, points, point, max_norm, distance)
                if not _any_below(distance, worst):
                    continue
                for q in range(size):
                    carried[q] = point
                for rank in range(k):
                    for q in range(size):
                        new, old = distance[q], best[rank, q]
                        new_at, old_at = carried[q], best_at[rank, q]
                        best[rank, q], distance[q] = min(new, old), max(new, old)
                        best_at[rank, q] = new_at if new < old else old_at
                        carried[q] = old_at if new < old else new_at
        for rank in range(k):
            for q in range(min(size, n_queries - first)):
                distances[rank, first + q] = best[rank, q] if max_norm else np.sqrt(best[rank, q])
                positions[rank, first + q] = best_at[rank, q]
    return distances, positions


@kernel
def count_within(tree: Tree, queries: np.ndarray, radii: np.ndarray, max_norm: bool) -> np.ndarray:
    """How many points lie strictly within each of the (radii, queries) distances."""
    n_radii, n_queries = radii.shape
    counts = np.empty((n_radii, n_queries), np.int64)
    size = min(LEAF_SIZE, n_queries)
    batch, distance, reach = np.empty((len(queries), size)), np.empty(size), np.empty(size)
    limits, found = np.empty((n_radii, size)), np.empty((n_radii, size), np.int64)
    pending, points = np.empty(_MAX_DEPTH, np.int64), tree.points
    for first in range(0, n_queries, LEAF_SIZE):
        if interrupted():
            break
        _fill_batch(queries, first, batch)
        _fill_batch(radii, first, limits)
        found[:] = 0
        reach[:] = 0.0
        for r in range(n_radii):
            for q in range(size):
                if not max_norm and limits[r, q] > 0:
                    limits[r, q] *= limits[r, q]
                reach[q] = max(reach[q], limits[r, q])
        pending[0], n_pending = 0, 1
        while n_pending:
            n_pending -= 1
            node = pending[n_pending]
            _measure_box(batch, tree, node, max_norm, distance)
            if not _any_below(distance, reach):
                continue
            if tree.split_dimension[node] >= 0:
                pending[n_pending], pending[n_pending + 1] = 2 * node + 2, 2 * node + 1
                n_pending += 2
                continue
            n_points = tree.stop[node] - tree.start[node]
            copies = n_points if n_points > LEAF_SIZE else 1
            for point in range(tree.start[node], tree.stop[node], copies):
                _measure_point(batch, points, point, max_norm, distance)
                if n_radii > 2 and not _any_below(distance, reach):
                    continue
                for r in range(n_radii):
                    for q in range(size):
                        found[r, q] += copies if distance[q] < limits[r, q] else 0
        for r in range(n_radii):
            for q in range(min(size, n_queries - first)):
                counts[r, first + q] = found[r, q]
    return counts
