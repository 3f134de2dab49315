"""Cross-validation on every core, with one result row for each model and fold."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from time import perf_counter

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline

from infosift.columns import Splits, TableLike, Vector, read_target
from infosift.evaluation.progress import map_parallel
from infosift.models import Fold, Trial, cross_validate
from infosift.models.folds import rows_of


def class_folds(X: TableLike, y: Vector, cv: Splits) -> list[Fold]:
    """The folds of a splitter, of (train, test) positions, or a number of stratified ones."""
    target = read_target(y, "classification", "This evaluation")
    return [Fold(X, target, *split) for split in check_cv(cv, y, classifier=True).split(X, y)]


def evaluate(
    models: Mapping[str, BaseEstimator],
    X: TableLike,
    y: Vector,
    cv: Splits,
    description: str = "folds",
    *,
    measure: Callable[[BaseEstimator], Mapping[str, object]] | None = None,
    n_jobs: int = -1,
    threads: bool = False,
) -> pd.DataFrame:
    """Fit and test each named classifier or pipeline on the same folds, as `map_parallel` runs.

    Returns one row a fold and model: ``fold``, ``method``, ``n_test``, ``n_errors``,
    ``n_features`` (the columns that reach the classifier), ``seconds`` (of fitting), and the
    entries of ``measure(fitted_model)``.
    """

    def trials(fold: Fold) -> Iterator[Trial]:
        for method, model in models.items():
            started = perf_counter()
            classifier = fitted = fold.fit(model)
            seconds = perf_counter() - started
            while isinstance(classifier, Pipeline):
                classifier = classifier[-1]
            size = getattr(classifier, "n_features_in_", np.nan)
            entries = {"method": method, "n_features": size, "seconds": seconds}
            entries |= measure(fitted) if measure else {}
            yield entries, fitted.predict(rows_of(fold.X, fold.test))

    mapper = partial(map_parallel, description=description, n_jobs=n_jobs, threads=threads)
    rows = pd.DataFrame(cross_validate(trials, class_folds(X, y, cv), mapper))
    return rows[list(dict.fromkeys(["fold", "method", "n_test", "n_errors", *rows]))]


def map_folds[Result](
    function: Callable[..., Result],
    X: TableLike,
    y: Vector,
    cv: Splits,
    description: str = "folds",
    *,
    n_jobs: int = -1,
    threads: bool = False,
) -> list[Result]:
    """Return ``function(X_train, y_train, X_test, y_test)`` for each fold, by `map_parallel`."""

    def on_fold(split: tuple[np.ndarray, np.ndarray]) -> Result:
        return function(*(rows_of(part, rows) for rows in split for part in (X, y)))

    splits = check_cv(cv, y, classifier=True).split(X, y)
    return map_parallel(on_fold, splits, description, n_jobs=n_jobs, threads=threads)
