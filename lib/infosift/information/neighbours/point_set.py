"""Neighbour queries on a set of points, with ties counted rather than broken."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from infosift.kernels.neighbours import kd_tree
from infosift.kernels.neighbours.terms import count_sorted, shell_bounds


class Shells(NamedTuple):
    """Where the k-th neighbour of each query lies, for several k."""

    radii: np.ndarray  # (ks, queries)
    bounds: np.ndarray  # (2, ks, queries): the limits of the distances tied with the radius
    counts: np.ndarray  # (2, ks, queries): the points within each limit, the query included
    tied: np.ndarray  # (ks, queries): whether the shell holds more than the k-th neighbour
    neighbours: np.ndarray  # (ranks, queries): positions in the tree, the query itself first


class PointSet:
    """Points as (dimensions, points), under the Euclidean or the maximum norm."""

    def __init__(self, points: np.ndarray, max_norm: bool = False) -> None:
        self._points, self._max_norm = points, max_norm

    @cached_property
    def tree(self) -> kd_tree.Tree:
        return kd_tree.build_tree(self._points)

    @cached_property
    def _ascending(self) -> np.ndarray:
        return np.sort(self._points[0])

    def prepare_counts(self) -> PointSet:
        """Build what `count` needs now, so that threads do not each build it."""
        _ = self._ascending if len(self._points) == 1 else self.tree
        return self

    def count(self, queries: np.ndarray, radii: np.ndarray) -> np.ndarray:
        """How many points lie strictly within each radius; the last axis is the queries."""
        queries = np.ascontiguousarray(queries)
        flat = np.ascontiguousarray(radii.reshape(-1, radii.shape[-1]))
        if len(self._points) == 1:
            return count_sorted(self._ascending, queries[0], flat).reshape(radii.shape)
        return kd_tree.count_within(self.tree, queries, flat, self._max_norm).reshape(radii.shape)

    def shells(self, queries: np.ndarray, ks: np.ndarray) -> Shells:
        """The shells of queries that are themselves points of the set."""
        queries = np.ascontiguousarray(queries)
        distances, neighbours = kd_tree.nearest(self.tree, queries, ks.max() + 2, self._max_norm)
        radii = distances[ks]
        bounds = shell_bounds(radii, magnitudes(queries))
        tied = (distances[ks - 1] >= bounds[0]) | (distances[ks + 1] < bounds[1])
        counts = np.empty(bounds.shape, np.int64)
        counts[0], counts[1] = ks[:, None], ks[:, None] + 1
        if (rows := tied.any(axis=0)).any():
            counts[..., rows] = self.count(queries[:, rows], bounds[..., rows])
        return Shells(radii, bounds, counts, tied, neighbours)


def magnitudes(points: np.ndarray) -> np.ndarray:
    """The size of each point, which limits the precision of distances from it."""
    return np.abs(points).sum(axis=0)
