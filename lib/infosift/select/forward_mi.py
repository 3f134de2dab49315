"""Forward selection by the joint mutual information of continuous columns."""

from collections.abc import Iterable
from dataclasses import KW_ONLY

import numpy as np

from infosift.columns import Columns, Table, Task, estimator_class
from infosift.information.neighbours.sample import NeighbourSample, task_of
from infosift.select.base import Selector, selection_size
from infosift.select.forward import forward_search


@estimator_class
class ForwardMI(Selector):
    """Add the column that most raises I(selected columns; y), estimated from nearest neighbours.

    This is Algorithm 1 of Doquire and Verleysen (2011). The selected columns are judged jointly,
    so a copy adds nothing, and a column that matters only beside a selected one is found. The
    estimate loses power as dimensions are added: trust the first five to ten picks.

    Parameters
    ----------
    Shared: n_features_to_select
    k : int or iterable of int, default=6
        As in `knn_mutual_information`. The paper averages over ``range(4, 13)``.
    mi_estimator : str, default="auto"
        As in `knn_mutual_information`. The paper uses "gomez_verdejo".
    Shared: keep

    Attributes
    ----------
    scores_ : ndarray
        Each column's own information, in bits. Estimates are not clipped, so that they can rank
        weak columns; noise may score below 0.
    step_scores_ : ndarray
        The joint information after each step.

    Examples
    --------
    >>> from infosift import ForwardMI, load_dataset
    >>> ForwardMI(3).fit(*load_dataset("wine")).order_
    array([ 6,  9, 12])
    """

    n_features_to_select: float | None = None
    _: KW_ONLY
    k: int | Iterable[int] = 6
    mi_estimator: str = "auto"
    keep: Columns | None = None

    @property
    def required_task(self) -> Task:
        return task_of(self.mi_estimator)

    def _select(self, table: Table) -> tuple[list[int], np.ndarray]:
        kept = table.positions(self.keep, "keep")
        size = selection_size(self.n_features_to_select, table.n_columns, len(kept))
        sample = NeighbourSample(table, self.k, self.mi_estimator)
        alone = sample.each(np.arange(table.n_columns))
        # A column that adds no dimension leaves the estimate as it is, while any other may lower
        # it. So constants and copies would come first once the estimate has peaked.
        idle = sample.constant_or_copied(alone)

        def criterion(selected: list[int], candidates: np.ndarray) -> np.ndarray:
            return sample.each(candidates, selected) if selected else alone[candidates]

        order, self.step_scores_ = forward_search(criterion, table.n_columns, size, kept, idle)
        return order, alone
