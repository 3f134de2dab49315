"""Forward selection by neighbourhood rough sets."""

import math
from dataclasses import KW_ONLY
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.utils import check_scalar

from infosift.columns import Columns, Table, estimator_class
from infosift.columns.blocks import BLOCK_CELLS
from infosift.columns.declared import with_categorical
from infosift.information.counting import auto_codes, exact_codes
from infosift.information.neighbours.point_set import magnitudes
from infosift.kernels import Pace, map_blocks
from infosift.kernels.interrupts import checkpoint
from infosift.kernels.neighbours.rough_set import label_agreement
from infosift.kernels.neighbours.terms import shell_bounds, standardize
from infosift.select.base import Selector, selection_size
from infosift.select.forward import forward_search


@estimator_class
class NeighborhoodRoughSet(Selector):
    """Add the column that makes the most rows agree with their neighbourhoods.

    This is the nearest-neighbour method of Hu, Liu and Yu (2008), as Doquire and Verleysen (2011)
    describe it. Two rows are neighbours if their selected categorical values are equal, and one
    is among the k nearest of the other in the selected continuous columns. A subset's dependency
    is the share of rows whose label is that of at least `purity` of their neighbourhood.

    A row is its own neighbour, and so are all rows tied with the k-th. Distances are Euclidean on
    z-scores, and missing is a value of its own. Time grows with the square of the number of rows.
    Equal dependencies are common, and go to the subset whose neighbourhoods agree more on average.

    Parameters
    ----------
    n_features_to_select : int, float or "auto", optional
        A count or a fraction; 10 by default. "auto" stops when no column raises the dependency.
    n_neighbors : int or float, default=0.25
        k, as a count or as a fraction of the rows.
    purity : float, default=0.9
        From 0.5 to 1. If it is below the largest class's share, useless columns score well.
    Shared: categorical_features
    pool_rare_categories : bool, default=True
        Read categories through `AutoBins`. A row alone in its category is always consistent, so
        with False, which is the published method, an identifier comes first.
    Shared: keep

    Attributes
    ----------
    scores_ : ndarray
        The dependency of each column alone.
    step_scores_ : ndarray
        The dependency after each step.

    Examples
    --------
    >>> from infosift import NeighborhoodRoughSet, load_dataset
    >>> NeighborhoodRoughSet(3).fit(*load_dataset("heart")).order_
    array([12,  2,  8])
    """

    n_features_to_select: float | str | None = None
    _: KW_ONLY
    n_neighbors: float = 0.25
    purity: float = 0.9
    categorical_features: Columns | None = None
    pool_rare_categories: bool = True
    keep: Columns | None = None
    required_task = "classification"

    def _select(self, table: Table) -> tuple[list[int], np.ndarray]:
        table = with_categorical(table, self.categorical_features)
        dependency = Dependency(table, self.n_neighbors, self.purity, self.pool_rare_categories)
        kept, automatic = table.positions(self.keep, "keep"), self.n_features_to_select == "auto"
        wanted = 1.0 if automatic else self.n_features_to_select
        size = selection_size(wanted, table.n_columns, len(kept))
        alone = dependency.each([], np.arange(table.n_columns))
        reached: list[float] = []  # the best at each step that was free to choose

        def criterion(selected: list[int], candidates: np.ndarray) -> np.ndarray:
            if automatic and len(reached) > 1 and reached[-1] <= reached[-2]:
                return np.zeros(len(candidates))  # the search is over, and the rest is cut off
            merits = dependency.each(selected, candidates) if selected else alone[candidates]
            if len(selected) >= len(kept):
                reached.append(np.floor(merits.max()))
            return merits

        order, merits = forward_search(criterion, table.n_columns, size, kept)
        steps = np.floor(merits) / table.n_rows
        if automatic:
            size = max(1, len(kept))
            while size < len(steps) and steps[size] > steps[size - 1]:
                size += 1
        self.step_scores_ = steps[:size]
        return order[:size], np.floor(alone) / table.n_rows


class Dependency:
    """How consistent the rows are under subsets of a table's columns."""

    def __init__(self, table: Table, n_neighbors: float, purity: float, pool: bool = False) -> None:
        self._table, self._labels = table, table.target.labels
        self._k = _neighbour_count(n_neighbors, table.n_rows)
        self._purity = check_scalar(purity, "purity", Real, min_val=0.5, max_val=1)
        self._codes: dict[int, np.ndarray] = {}
        if len(categorical := np.flatnonzero(table.categorical)):
            codes = (auto_codes if pool else exact_codes)(table.take(categorical))
            self._codes = {j: codes.column(i).codes for i, j in enumerate(categorical.tolist())}
        # Adding a categorical column leaves the radii as they were.
        self._balls = lru_cache(maxsize=32)(self._measure_balls)

    def each(self, selected: list[int], candidates: np.ndarray) -> np.ndarray:
        """The merit of the selected columns together with each candidate.

        Its whole part is the number of consistent rows, and its fraction half the mean agreement.
        """

        def run(start: int, stop: int) -> list[float]:
            return [self._of(np.array([*selected, column])) for column in candidates[start:stop]]

        return np.concatenate(
            map_blocks(run, len(candidates), self._table.n_rows**2 * 3, Pace.SCAN)
        )

    def _of(self, columns: np.ndarray) -> float:
        shares = self.agreement(columns)
        return (
            np.count_nonzero(shares >= self._purity) + math.fsum(shares.tolist()) / len(shares) / 2
        )

    def agreement(self, columns: np.ndarray) -> np.ndarray:
        """The share of each row's neighbourhood that has its label."""
        table, categorical = self._table, self._table.categorical[columns]
        points, radii = self._balls(tuple(sorted(columns[~categorical])))
        order, starts = np.arange(table.n_rows), np.array([0, table.n_rows])
        if categorical.any():
            codes = np.array([self._codes[column] for column in columns[categorical]])
            order = np.lexsort(codes)
            changes = np.flatnonzero(np.diff(codes[:, order]).any(axis=0)) + 1
            starts = np.concatenate([[0], changes, [table.n_rows]])
        grouped = points.take(order, axis=1), radii[order], self._labels[order]
        shares = np.empty(table.n_rows)
        shares[order] = label_agreement(*grouped, starts)
        return shares

    def _measure_balls(self, columns: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        """Standardized columns, and how far each row's k-th neighbour and its ties reach."""
        n_rows, points = self._table.n_rows, self._table.dense(list(columns))
        if not columns:
            return points, np.zeros(n_rows)
        standardize(points)
        # k is a large share of the rows, where a tree would prune nothing.
        rows, squared, step = points.T.copy(), np.empty(n_rows), max(1, BLOCK_CELLS // n_rows)
        for start in range(0, n_rows, step):
            checkpoint()
            distances = cdist(rows[start : start + step], rows, "sqeuclidean")
            distances.partition(self._k)
            squared[start : start + step] = distances[:, self._k]
        return points, shell_bounds(np.sqrt(squared)[None], magnitudes(points))[1, 0]


def _neighbour_count(k: Any, n_rows: int) -> int:
    if isinstance(k, Integral):
        check_scalar(k, "n_neighbors", Integral, min_val=1)
    else:
        check_scalar(k, "n_neighbors", Real, min_val=0, max_val=1, include_boundaries="right")
        k = max(1, round(k * n_rows))
    return min(int(k), n_rows - 1)
