"""Choose the method and the number of columns by cross-validation."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils import check_random_state, check_scalar, column_or_1d
from threadpoolctl import threadpool_limits

from infosift.columns import Table, choose
from infosift.columns.read import as_container
from infosift.kernels.threads import map_blocks
from infosift.select.additive_ridge import target_matrix
from infosift.select.auto_curve import Curve, Fold, candidate_sizes, score_fold
from infosift.select.auto_predictions import predict_by, predict_by_default
from infosift.select.auto_rankings import METHODS, SHORTLIST, Rankings
from infosift.select.base import Selector
from infosift.select.sampling import sample_rows, split_rows, take_rows
from infosift.select.subset_scorer import with_target_for

# On few rows, one set of folds gives so rough a curve that the chosen set is often too small.
MAX_REPEATS, STEADY_ROWS = 4, 3000
MIN_THREADED_CELLS = 150_000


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
    keep : list of names or positions, optional
        Columns that are in every set, and that count in redundancy.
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
        Every column's position, best first. `order_` is its first `n_features_` entries.
    scores_ : ndarray
        Each column's mutual information with the target, in bits.
    curve_ : DataFrame
        A row for each ``method`` and ``n_features``, after one for the constant prediction
        ("none", 0): ``error`` (the share misclassified, or the root mean squared error), ``loss``,
        ``noise`` (the standard error of its difference from the best loss) and ``chosen``. These
        folds made the choice, so its error is optimistic: cross-validate around the selector.
    """

    def __init__(
        self,
        estimator: Any = None,
        *,
        methods: Sequence[str] = ("JMI", "CMIM"),
        max_features: int = 500,
        keep: Any = None,
        cv: Any = 5,
        tolerance: float = 0.5,
        max_samples: int | None = 50_000,
        random_state: int | None = 0,
    ) -> None:
        self.estimator = estimator
        self.methods = methods
        self.max_features = max_features
        self.keep = keep
        self.cv = cv
        self.tolerance = tolerance
        self.max_samples = max_samples
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None, groups: Any = None) -> Self:
        """Choose the columns. Rows with the same value of `groups` are never split apart."""
        methods = self._check_parameters()
        table = with_target_for(self.estimator, self._read_fit(X, y))
        kept = table.positions(self.keep, "keep")
        largest = min(len(kept) + self.max_features, table.n_columns)
        groups = _read_groups(groups, table.n_rows)
        curve = self._cross_validate(as_container(X), table, groups, methods, kept, largest)
        self.curve_, chosen = curve.judge(self.tolerance, groups)
        self.curve_["chosen"] = self.curve_.index == chosen
        self.informative_ = chosen > 0
        self.method_ = self.curve_["method"][chosen or self.curve_["loss"][1:].idxmin()]
        self.n_features_ = max(int(self.curve_["n_features"][chosen]), len(kept))

        rankings = Rankings(table, kept, largest)
        self.ranking_, self.scores_ = rankings.rank(self.method_), rankings.relevance
        self.order_ = self.ranking_[: self.n_features_]
        self.step_scores_ = self.scores_[self.order_]
        if not self.informative_:
            warnings.warn(
                "Nothing is informative: no set of columns predicts y clearly better than a "
                f"constant does, so {'only keep is' if kept else 'none is'} selected.",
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

    def _folds(self, table: Table, groups: np.ndarray | None) -> Iterator[tuple[np.ndarray, ...]]:
        repeats = min(MAX_REPEATS, STEADY_ROWS // table.n_rows) * isinstance(self.cv, Integral)
        shuffler = check_random_state(self.random_state)
        for _ in range(max(1, repeats)):
            yield from split_rows(self.cv, table, groups, shuffler)

    def _cross_validate(
        self,
        X: Any,
        table: Table,
        groups: np.ndarray | None,
        methods: list[str],
        kept: list[int],
        largest: int,
    ) -> Curve:
        assert table.target is not None
        sizes, width = candidate_sizes(len(kept), largest), min(table.n_columns, SHORTLIST)
        folds = list(self._folds(table, groups))

        def test_fold(position: int, _: int) -> Fold:
            train, test = (sample_rows(rows, self.max_samples, width) for rows in folds[position])
            rankings = Rankings(take_rows(table, train), kept, largest)
            orders = [rankings.rank(method) for method in methods]
            sets = [tuple(sorted(order[:size].tolist())) for order in orders for size in sizes]
            distinct = [list(columns) for columns in dict.fromkeys(sets)]
            if self.estimator is None:
                constant, *others = predict_by_default(table, train, test, distinct)
            else:
                constant, *others = predict_by(self.estimator, X, table, train, test, distinct)
            predictions = dict(zip(map(tuple, distinct), others, strict=True))
            candidates = [constant, *(predictions[columns] for columns in sets)]
            return score_fold(candidates, target_matrix(table, test), test)

        # Small folds are mostly Python, and a user's model has threads of its own.
        cells = table.n_rows * width
        threaded = self.estimator is None and cells >= MIN_THREADED_CELLS
        with threadpool_limits(1, "blas") if threaded else nullcontext():
            tested = map_blocks(test_fold, len(folds), 100.0 * cells * threaded, max_items=1)
        return Curve(methods, sizes, table.target.continuous, tested)


def _read_groups(groups: Any, n_rows: int) -> np.ndarray | None:
    if groups is None:
        return None
    codes = pd.factorize(column_or_1d(np.asarray(groups), input_name="groups"), sort=True)[0]
    if len(codes) != n_rows:
        raise ValueError(f"groups has {len(codes)} values, but X has {n_rows} rows.")
    if (codes < 0).any():
        raise ValueError(f"groups has a missing value in row {codes.argmin()}.")
    return codes
