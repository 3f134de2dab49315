"""Feature selection for tables with both categorical and continuous columns."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from infosift.columns import Columns, Seed, Splits, Table, Task, estimator_class
from infosift.columns.declared import with_categorical
from infosift.models import Fold, split_rows, task_of_model
from infosift.models.subset_scores import for_any_columns, subset_scores
from infosift.select.base import Selector, selection_size
from infosift.select.counting_selector import Coding
from infosift.select.forward_mi import ForwardMI
from infosift.select.mrmr import MRMR

DEFAULT_NEIGHBOURS = 5


@estimator_class
class HybridMI(Selector):
    """Rank each type of column by mutual information, and let a model merge the two lists.

    This is Algorithm 2 of Doquire and Verleysen (2011). `MRMR` ranks the categorical columns and
    `ForwardMI` the continuous ones, so no distance ever mixes the two types. Each step adds the
    head of one list: the one with which the model scores better in cross-validation, or the
    categorical one on a tie. A table with one type of column gets that type's ranking.

    With a continuous target it is the regression version that the paper proposes: Kraskov's
    estimator ranks the continuous columns, mRMR counts against quantile bins of the target, and
    R squared takes the place of accuracy.

    Parameters
    ----------
    estimator : classifier or regressor, optional
        Five nearest neighbours by default. infosift's Parzen, HEOM and additive models get the
        columns as they are. Any other gets categories one-hot, and numbers scaled to [0, 1] with
        the median for missing values. A regressor makes any numeric target continuous.
    n_features_to_select : int, float or "auto", optional
        A count or a fraction; 10 by default. "auto" merges the lists to their ends, and keeps the
        shortest prefix with the best score.
    Shared: categorical_features
    k, mi_estimator
        As in `ForwardMI`. The paper's are ``range(4, 13)`` and "gomez_verdejo".
    discretizer : "auto" or None
        As in `MRMR`. "auto" guards against identifiers; None is the paper's plain counting.
    cv : int, splitter or list of (train, test) positions, default=5
        A number gives shuffled folds, stratified for classes.
    random_state : int, default=0
        The seed of that shuffle.
    Shared: keep

    Attributes
    ----------
    categorical_order_, continuous_order_ : ndarray
        The two ranked lists, as positions in X.
    scores_ : ndarray
        Each column's own mutual information with the target, in bits.
    step_scores_ : ndarray
        The cross-validated score after each step. It guided the search, so it is optimistic.

    Examples
    --------
    >>> from infosift import HybridMI, load_dataset
    >>> HybridMI(n_features_to_select=3).fit(*load_dataset("heart")).order_
    array([11, 12,  9])
    """

    estimator: BaseEstimator | None = None
    n_features_to_select: float | str | None = None
    _: KW_ONLY
    categorical_features: Columns | None = None
    k: int | Iterable[int] = 6
    mi_estimator: str = "auto"
    discretizer: Coding = "auto"
    cv: Splits = 5
    random_state: Seed = 0
    keep: Columns | None = None

    @property
    def required_task(self) -> Task:
        return task_of_model(self.estimator)

    def _scorer(self, table: Table) -> Callable[[list[list[int]]], np.ndarray]:
        splits = split_rows(self.cv, table.target, None, self.random_state, table.values)
        if (model := self.estimator) is None:
            kind = KNeighborsRegressor if table.target.continuous else KNeighborsClassifier
            fewest = min(len(train) for train, _ in splits)
            model = kind(min(DEFAULT_NEIGHBOURS, fewest), algorithm="kd_tree")
        folds = [Fold(None, table.target, *split, table) for split in splits]
        return partial(subset_scores, for_any_columns(model, table), folds)

    def _select(self, table: Table) -> tuple[list[int], np.ndarray]:
        table = with_categorical(table, self.categorical_features)
        kept, automatic = table.positions(self.keep, "keep"), self.n_features_to_select == "auto"
        wanted = 1.0 if automatic else self.n_features_to_select
        size = selection_size(wanted, table.n_columns, len(kept))
        scores = np.empty(table.n_columns)

        def rank(selector: Selector, mask: np.ndarray) -> np.ndarray:
            columns = np.flatnonzero(mask)
            if len(columns) == 0:
                return columns
            own_kept = np.searchsorted(columns, [column for column in kept if mask[column]])
            selector.set_params(n_features_to_select=min(size, len(columns)), keep=own_kept)
            scores[columns] = selector.fit_table(table.take(columns)).scores_
            return columns[selector.order_]

        self.categorical_order_ = rank(MRMR(discretizer=self.discretizer), table.categorical)
        forward = ForwardMI(k=self.k, mi_estimator=self.mi_estimator)
        self.continuous_order_ = rank(forward, ~table.categorical)
        score = self._scorer(table)

        rankings = self.categorical_order_, self.continuous_order_
        lists = [ranked[~np.isin(ranked, kept)].tolist() for ranked in rankings]
        order, steps = list(kept), [score([kept[: step + 1]])[0] for step in range(len(kept))]
        while len(order) < size:
            lists = [ranked for ranked in lists if ranked]
            trials = score([[*order, ranked[0]] for ranked in lists])
            order.append(lists[np.argmax(trials)].pop(0))
            steps.append(max(trials))
        if automatic:
            fewest = max(1, len(kept))
            size = fewest + int(np.argmax(steps[fewest - 1 :]))
        self.step_scores_ = np.array(steps[:size])
        return order[:size], scores
