"""Forward selection by the joint mutual information of continuous columns."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from infosift.columns import Table
from infosift.information.neighbour_problem import NeighbourProblem
from infosift.select.base import Selector, selection_size
from infosift.select.forward import forward_search


class ForwardMI(Selector):
    """Add the column that most raises I(selected columns; y), estimated from nearest neighbours.

    This is Algorithm 1 of Doquire and Verleysen (2011). The selected columns are judged jointly,
    so a copy adds nothing, and a column that matters only beside a selected one is found. The
    estimate loses power as dimensions are added: trust the first five to ten picks.

    Parameters
    ----------
    n_features_to_select : int or float, optional
        A count or a fraction; 10 by default.
    k : int or iterable of int, default=6
        As in `knn_mutual_information`. The paper averages over ``range(4, 13)``.
    mi_estimator : str, default="auto"
        The `estimator` of `knn_mutual_information`. The paper uses "gomez_verdejo".
    keep : list of names or positions, optional
        Columns that are selected first.

    Attributes
    ----------
    scores_ : ndarray
        Each column's own information, in bits. Estimates are not clipped, so that they can rank
        weak columns; noise may score below 0.
    step_scores_ : ndarray
        The joint information after each step.
    """

    def __init__(
        self,
        n_features_to_select: float | None = None,
        *,
        k: int | Iterable[int] = 6,
        mi_estimator: str = "auto",
        keep: Any = None,
    ) -> None:
        self.n_features_to_select = n_features_to_select
        self.k = k
        self.mi_estimator = mi_estimator
        self.keep = keep

    def _select(self, table: Table) -> tuple[list[int], np.ndarray]:
        assert table.target is not None
        kept = table.positions(self.keep, "keep")
        size = selection_size(self.n_features_to_select, table.n_columns, len(kept))
        problem = NeighbourProblem(table, table.target, self.k, self.mi_estimator)
        alone = problem.each(np.arange(table.n_columns))
        # A column that adds no dimension leaves the estimate as it is, while any other may lower
        # it. So constants and copies would come first once the estimate has peaked.
        idle = problem.constant_or_copied(alone)

        def criterion(selected: list[int], candidates: np.ndarray) -> np.ndarray:
            return problem.each(candidates, selected) if selected else alone[candidates]

        order, self.step_scores_ = forward_search(criterion, table.n_columns, size, kept, idle)
        return order, alone
