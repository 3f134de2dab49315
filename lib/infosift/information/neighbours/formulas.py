"""The nearest-neighbour estimators, in nats and unclipped, on arrays that are already checked.

Variables are (dimensions, rows) and standardized. Labels run from 0, and each has two rows or
more. Every estimate is the mean over `ks`, each capped at the number of other rows available.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from scipy.special import digamma, gammaln

from infosift.information.neighbours.point_set import PointSet, Shells, magnitudes
from infosift.kernels import Pace, map_blocks
from infosift.kernels.cuts.tally import sort_with_order
from infosift.kernels.neighbours import terms as kernels
from infosift.kernels.neighbours.kd_tree import LEAF_SIZE

MAX_LEAVES_AT_ONCE = 256


@lru_cache(maxsize=4)
def _psi(n_rows: int) -> np.ndarray:
    return digamma(np.arange(n_rows + 1.0))


def _sum_over(points: PointSet, terms: Callable[[np.ndarray], np.ndarray]) -> float:
    """Sum `terms(queries)`, a (ks, queries) array, over all the points, and average over k."""
    queries = points.tree.points

    def run(start: int, stop: int) -> np.ndarray:
        return terms(queries[:, start * LEAF_SIZE : stop * LEAF_SIZE]).mean(axis=0)

    n_leaves = -(-queries.shape[1] // LEAF_SIZE)
    if n_leaves < MAX_LEAVES_AT_ONCE // 8:  # NumPy's overhead would outweigh a second thread
        return float(run(0, n_leaves).sum())
    parts = map_blocks(run, n_leaves, LEAF_SIZE * len(queries), Pace.SEARCH, MAX_LEAVES_AT_ONCE)
    return float(np.concatenate(parts).sum())


def _each_k(
    terms: Callable[..., np.ndarray], ks: np.ndarray, n: int, *counts: np.ndarray
) -> np.ndarray:
    return np.array(
        [terms(*(part[:, j].copy() for part in counts), k, _psi(n)) for j, k in enumerate(ks)]
    )


def _label_entropy(sizes: np.ndarray) -> float:
    """The digamma form of the labels' entropy, with which both label estimators start."""
    return float(digamma(sizes.sum()) - sizes @ digamma(sizes) / sizes.sum())


def ross_of_columns(columns: np.ndarray, labels: np.ndarray, ks: np.ndarray) -> np.ndarray:
    """Ross's estimate for each column alone, which needs a sort and no tree."""
    ascending, order = sort_with_order(columns)
    sizes, psi = np.bincount(labels), _psi(len(labels))
    means = kernels.ross_of_sorted(ascending, labels[order], sizes, ks, psi)
    return _label_entropy(sizes) + means


def ross(x: np.ndarray, labels: np.ndarray, ks: np.ndarray) -> float:
    """Ross (2014): count all rows up to the k-th neighbour of the same class."""
    if len(x) == 1:
        return float(ross_of_columns(x, labels, ks)[0])
    return _with_labels(x, labels, ks, compare_distances=False)


def gomez_verdejo(x: np.ndarray, labels: np.ndarray, ks: np.ndarray) -> float:
    """Gomez-Verdejo et al. (2009): compare the k-th distances overall and within the class."""
    return _with_labels(x, labels, ks, compare_distances=True)


def _with_labels(
    x: np.ndarray, labels: np.ndarray, ks: np.ndarray, compare_distances: bool
) -> float:
    n_rows, sizes = len(labels), np.bincount(labels)
    everyone = PointSet(x).prepare_counts()

    def terms(members: PointSet, ks: np.ndarray, queries: np.ndarray) -> np.ndarray:
        own = members.shells(queries, ks)
        result, counted = np.empty(own.radii.shape), np.ones(own.radii.shape, bool)
        if compare_distances:
            overall = everyone.shells(queries, ks)
            # A tied distance says little about density, so such rows are counted instead.
            counted = overall.tied
            result[~counted] = len(x) * np.log(overall.radii[~counted] / own.radii[~counted])
        if (rows := counted.any(axis=0)).any():
            every = everyone.count(queries[:, rows], own.bounds[..., rows])
            by_count = _each_k(kernels.ross_terms, ks, n_rows, own.counts[..., rows], every)
            result[:, rows] = np.where(counted[:, rows], by_count, result[:, rows])
        return result

    total = 0.0
    for label, size in enumerate(sizes):
        members = PointSet(x.compress(labels == label, axis=1))
        total += _sum_over(members, partial(terms, members, np.minimum(ks, size - 1)))
    return _label_entropy(sizes) + total / n_rows


def kraskov(x: np.ndarray, y: np.ndarray, ks: np.ndarray, rectangles: bool = False) -> float:
    """Kraskov et al. (2004): their first estimator, or with `rectangles` their second."""
    n_rows, ks = len(y), np.minimum(ks, len(y) - 1)
    joint = PointSet(np.vstack([x, y]), max_norm=True)
    parts = slice(0, -1), slice(-1, None)
    margins = [PointSet(values, max_norm=True).prepare_counts() for values in (x, y[None])]

    def in_squares(queries: np.ndarray, shells: Shells, rows: Any = slice(None)) -> np.ndarray:
        counts = (
            margin.count(queries[part, rows], shells.bounds[..., rows])
            for margin, part in zip(margins, parts, strict=True)
        )
        return _each_k(kernels.kraskov_terms, ks, n_rows, shells.counts[..., rows], *counts)

    def terms(queries: np.ndarray) -> np.ndarray:
        shells = joint.shells(queries, ks)
        if not rectangles:
            return in_squares(queries, shells)
        n_x, n_y = (
            _count_in_extent(margin, joint.tree.points[part], queries[part], shells, ks)
            for margin, part in zip(margins, parts, strict=True)
        )
        psi, k = _psi(n_rows), ks[:, None]
        result = psi[k] - 1 / k - psi[n_x[1] - 1] - psi[n_y[1] - 1]
        # The 1/k stands for two edges with one point on each, which ties make untrue.
        tied = shells.tied | (n_x[1] - n_x[0] > 1) | (n_y[1] - n_y[0] > 1)
        if (rows := tied.any(axis=0)).any():
            squares = in_squares(queries, shells, rows)
            result[:, rows] = np.where(tied[:, rows], squares, result[:, rows])
        return result

    return float(digamma(n_rows)) + _sum_over(joint, terms) / n_rows


def _count_in_extent(
    margin: PointSet, points: np.ndarray, queries: np.ndarray, shells: Shells, ks: np.ndarray
) -> np.ndarray:
    """Shell counts in one variable, at the farthest that the k joint neighbours reach in it."""
    reach = np.abs(points.take(shells.neighbours[: ks.max() + 1], axis=1) - queries[:, None]).max(
        axis=0
    )
    extents = np.maximum.accumulate(reach)[ks]
    return margin.count(queries, kernels.shell_bounds(extents, magnitudes(queries)))


def kozachenko_leonenko(x: np.ndarray, ks: np.ndarray) -> float:
    """Differential entropy, in the units of x; minus infinity if a value repeats over k times."""
    (n_dimensions, n_rows), ks = x.shape, np.minimum(ks, x.shape[1] - 1)
    unit = np.abs(x).max() or 1.0  # keeps squared distances within the range of a float
    points = PointSet(x / unit)

    def log_radii(queries: np.ndarray) -> np.ndarray:
        with np.errstate(divide="ignore"):
            return np.log(points.shells(queries, ks).radii)

    log_ball = n_dimensions / 2 * np.log(np.pi) - gammaln(n_dimensions / 2 + 1)
    log_radius = _sum_over(points, log_radii) / n_rows + np.log(unit)
    return float(digamma(n_rows) - digamma(ks).mean() + log_ball + n_dimensions * log_radius)
