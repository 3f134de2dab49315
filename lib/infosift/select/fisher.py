"""Ranking by Fisher's ratio."""

import numpy as np

from infosift.columns import Block, Columns, Table, estimator_class, map_columns
from infosift.kernels import Pace, starts_of
from infosift.kernels.models.fisher import category_ratios, numeric_ratios
from infosift.select.base import Selector, best_first, selection_size


@estimator_class
class FisherRatio(Selector):
    """Select the columns whose class means lie furthest apart, for their spread within classes.

    For two classes the score is ``|m1 - m2| / sqrt(v1 + v2)``, with the classes' means m and
    population variances v (Ferreira and Figueiredo, 2012, equation 1). For more, both parts are
    added over all pairs of classes, so each class counts alike whatever its size:

        sqrt(sum of (m_i - m_j)**2 / sum of (v_i + v_j))

    Missing values are left out. A categorical column scores as the best of its categories' 0/1
    indicators, and a constant column scores 0. The target must hold classes.

    Parameters
    ----------
    Shared: n_features_to_select, keep

    Examples
    --------
    >>> from infosift import FisherRatio, load_dataset
    >>> FisherRatio(3).fit(*load_dataset("wine")).order_
    array([ 6, 11, 12])
    """

    n_features_to_select: float | None = None
    keep: Columns | None = None
    required_task = "classification"

    def _select(self, table: Table) -> tuple[np.ndarray, np.ndarray]:
        kept = table.positions(self.keep, "keep")
        size = selection_size(self.n_features_to_select, table.n_columns, len(kept))
        scores, scale = np.empty(table.n_columns), 2.0 ** (62 - table.total.bit_length())
        shared: list[tuple[np.ndarray, ...]] = []  # a dense table's blocks all group alike

        def score_numbers(block: Block) -> None:
            groups = shared[0] if shared else _grouped(block)
            if not table.is_sparse:
                shared[:] = [groups]
            scores[block.columns] = numeric_ratios(block.values, *groups, scale)

        def score_categories(block: Block) -> None:
            scores[block.columns] = category_ratios(block.tally())

        map_columns(score_numbers, table, np.flatnonzero(~table.categorical), Pace.BIN, True)
        if table.categories:
            map_columns(score_categories, table, np.flatnonzero(table.categorical), labelled=True)
        return best_first(scores, kept, size), scores


def _grouped(block: Block) -> tuple[np.ndarray, ...]:
    """The block's positions and weights in order of class, and where each class starts."""
    order = np.argsort(block.labels.astype(np.min_scalar_type(block.n_classes)), kind="stable")
    sizes = (np.bincount(labels, minlength=block.n_classes) for labels in block.labels)
    return order, np.take_along_axis(block.weights, order, 1), np.array([*map(starts_of, sizes)])
