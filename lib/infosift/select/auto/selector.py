"""Choose the method and the number of columns by cross-validation."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils import check_random_state, check_scalar, column_or_1d
from threadpoolctl import threadpool_limits

from infosift.columns import Table, Task, choose, estimator_class
from infosift.columns.containers import as_container
from infosift.columns.inputs import Columns, Seed, Splits, TableLike, Vector
from infosift.kernels import Pace, map_blocks
from infosift.kernels.class_limit import check_class_limit
from infosift.models.additive.estimators import additive_model
from infosift.models.folds import Fold, sample_rows, split_rows, task_of_model
from infosift.models.held_out import Record, Trial, cross_validate
from infosift.select.auto.curve import candidate_sizes, judge
from infosift.select.auto.rankings import METHODS, SHORTLIST, Rankings
from infosift.select.base import EmptySelectionWarning, Selector

# On few rows, one set of folds gives so rough a curve that the chosen set is often too small.
MAX_REPEATS, STEADY_ROWS = 4, 3000
MIN_THREADED_CELLS = 150_000


@estimator_class
class AutoSelector(Selector):
    """Answer "how many columns, and by which method?" by cross-validation.

    In each fold every method ranks the columns on the training rows, and a model is tested on the
    first 1, 2, ... of them. The choice is the smallest set whose loss is within noise of the
    best, and its method then ranks the columns on all rows. The loss is the squared error of the
    prediction, or for classes of the probabilities (the Brier score), which is steadier than the
    error rate. If even the best set does not beat a constant prediction by two standard errors,
    nothing is informative: `fit` warns, and selects only `keep`.

    Parameters
    ----------
    estimator : classifier or regressor, optional
        The model that judges a set. It receives the columns as they are in X. The default is
        `AdditiveClassifier` or `AdditiveRegressor`, which take any table and share their work
        among the sizes. They miss columns that matter only in combination; for those, pass a
        model such as ``HistGradientBoostingClassifier()``.
    methods : sequence of str, default=("JMI", "CMIM")
        Any of "InformationGain", "MRMR", "JMI" and "CMIM". The last three choose the first 100
        among the 1,000 most relevant columns, and relevance orders the rest.
    max_features : int, default=500
        The largest set tried, not counting `keep`.
    Shared: keep
    cv : int, splitter or list of (train, test) positions, default=5
        A number gives shuffled folds: of whole groups if `fit` gets `groups`, and otherwise
        stratified for classes. Up to 1,500 rows they are drawn two to four times. Pass
        ``TimeSeriesSplit()`` for rows in order of time.
    tolerance : float, default=0.5
        How many standard errors count as noise. 0 takes the best set, and more gives smaller ones.
    max_samples : int or None, default=50000
        The most rows that a fold trains or tests on, as in `AdditiveRegressor`. Raise it if a
        class is so rare that a sample would hardly hold it.
    random_state : int or None, default=0
        Shuffles the folds when `cv` is a number.

    Attributes
    ----------
    informative_ : bool
        Whether any set beat the constant prediction.
    method_ : str
        The chosen method. If nothing is informative, the one that came nearest.
    n_features_ : int
        How many columns are selected.
    ranking_ : ndarray
        Each column's rank, from 1 for the best. The first `n_features_` ranks are selected.
    scores_ : ndarray
        Each column's mutual information with the target, in bits.
    curve_ : DataFrame
        A row for each ``method`` and ``n_features``, after one for the constant prediction
        ("none", 0): ``error`` (the share misclassified, or the root mean squared error), ``loss``,
        ``noise`` (the standard error of its difference from the best loss) and ``chosen``. These
        folds made the choice, so its error is optimistic: cross-validate around the selector.

    Examples
    --------
    >>> from infosift import AutoSelector, load_dataset
    >>> AutoSelector().fit(*load_dataset("wine")).order_
    array([ 6,  0, 12, 11,  9, 10,  5,  1,  4,  3,  8,  7,  2])
    """

    estimator: BaseEstimator | None = None
    _: KW_ONLY
    methods: Sequence[str] = ("JMI", "CMIM")
    max_features: int = 500
    keep: Columns | None = None
    cv: Splits = 5
    tolerance: float = 0.5
    max_samples: int | None = 50_000
    random_state: Seed = 0

    @property
    def required_task(self) -> Task:
        return task_of_model(self.estimator)

    def fit(self, X: TableLike, y: Vector | None = None, groups: Vector | None = None) -> Self:
        """Choose the columns. Rows with the same value of `groups` are never split apart."""
        methods, table = self._check_parameters(), self._read_fit(X, y)
        self._adopt(table)
        kept, units = table.positions(self.keep, "keep"), _read_groups(groups, table.n_rows)
        largest = min(len(kept) + self.max_features, table.n_columns)
        folds = list(self._folds(as_container(X), table, units))
        records = self._test(folds, table, methods, kept, largest)
        rows = np.concatenate([fold.test for fold in folds])
        curve = judge(records, rows, rows if units is None else units[rows], self.tolerance)
        chosen = int(curve["chosen"].idxmax())
        self.curve_, self.informative_ = curve, chosen > 0
        self.method_ = curve["method"][chosen or curve["loss"][1:].idxmin()]
        self.n_features_ = max(int(curve["n_features"][chosen]), len(kept))

        rankings = Rankings(table, kept, largest)
        order, self.scores_ = rankings.rank(self.method_), rankings.relevance
        self.order_, self.ranking_ = order[: self.n_features_], 1 + np.argsort(order)
        self.step_scores_ = self.scores_[self.order_]
        if not self.informative_:
            warnings.warn(
                "Nothing is informative: no set of columns predicts y clearly better than a "
                f"constant does, so {'only keep is' if kept else 'none is'} selected.",
                EmptySelectionWarning,
                stacklevel=2,
            )
        return self

    def _check_parameters(self) -> list[str]:
        check_scalar(self.max_features, "max_features", Integral, min_val=1)
        if not (isinstance(self.tolerance, Real) and 0 <= self.tolerance < np.inf):
            raise ValueError(f"tolerance must be a finite number from 0, not {self.tolerance!r}.")
        several = isinstance(self.methods, list | tuple) and len(self.methods) > 0
        known = dict(zip(METHODS, METHODS, strict=True))
        names = self.methods if several else [self.methods]
        return list(dict.fromkeys(choose("methods", name, known) for name in names))

    def _folds(self, X: Any, table: Table, groups: np.ndarray | None) -> Iterator[Fold]:
        repeats = min(MAX_REPEATS, STEADY_ROWS // table.n_rows) * isinstance(self.cv, Integral)
        shuffler, width = check_random_state(self.random_state), min(table.n_columns, SHORTLIST)
        for _ in range(max(1, repeats)):
            for split in split_rows(self.cv, table.target, groups, shuffler, table.values):
                train, test = (sample_rows(rows, self.max_samples, width) for rows in split)
                yield Fold(X, table.target, train, test, table)

    def _test(
        self, folds: list[Fold], table: Table, methods: list[str], kept: list[int], largest: int
    ) -> list[Record]:
        sizes = candidate_sizes(len(kept), largest)
        if not table.target.continuous:  # a fold holds all its sets' probabilities at once
            held = max(len(fold.test) for fold in folds) * len(sizes) * len(methods)
            items = "predictions in a fold (test rows times sets of columns; see max_samples)"
            check_class_limit(len(table.target.classes), held, items)
        model = additive_model(table.target, None) if self.estimator is None else self.estimator

        def trials(fold: Fold) -> Iterator[Trial]:
            rankings = Rankings(table.take_rows(fold.train), kept, largest)
            sets: dict[tuple[str, int], list[int]] = {("none", 0): []}
            for method in methods:
                order = rankings.rank(method)
                sets |= {(method, size): sorted(order[:size].tolist()) for size in sizes}
            names = ({"method": method, "n_features": size} for method, size in sets)
            return zip(names, fold.predict(model, [*sets.values()], True), strict=True)

        # Small folds are mostly Python, and a user's model has threads of its own.
        cells = table.n_rows * min(table.n_columns, SHORTLIST)
        if self.estimator is not None or cells < MIN_THREADED_CELLS:
            return cross_validate(trials, folds, by_row=True)

        def on_threads(test: Callable[[Fold], list[Record]], todo: Sequence[Fold]) -> list:
            return map_blocks(lambda i, _: test(todo[i]), len(todo), cells, Pace.SEARCH, 1)

        with threadpool_limits(1, "blas"):
            return cross_validate(trials, folds, on_threads, by_row=True)


def _read_groups(groups: Any, n_rows: int) -> np.ndarray | None:
    if groups is None:
        return None
    codes = pd.factorize(column_or_1d(np.asarray(groups), input_name="groups"), sort=True)[0]
    if len(codes) != n_rows:
        raise ValueError(f"groups has {len(codes)} values, but X has {n_rows} rows.")
    if (codes < 0).any():
        raise ValueError(f"groups has a missing value in row {codes.argmin()}.")
    return codes
