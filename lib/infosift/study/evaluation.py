"""Cross-validation on every core, with one result row for each model and fold."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from time import perf_counter
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection import check_cv
from sklearn.pipeline import Pipeline

from infosift.study.progress import track

Item = TypeVar("Item")
Result = TypeVar("Result")
Measure = Callable[[Any], Mapping[str, Any]]


def map_parallel(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    description: str,
    *,
    n_jobs: int = -1,
    threads: bool = False,
) -> list[Result]:
    """Return ``[function(item) for item in items]``, computed on all cores under a progress bar.

    Worker processes take a few seconds to start, once a notebook. ``threads=True`` avoids
    that, and is the better choice when the time goes into compiled kernels.
    """
    items = list(items)
    pool = Parallel(n_jobs, prefer="threads" if threads else "processes", return_as="generator")
    results = pool(delayed(function)(item) for item in items)
    return list(track(results, description, len(items)))


def map_folds(
    function: Callable[[Any, Any, Any, Any], Result],
    X: Any,
    y: Any,
    cv: Any,
    description: str = "folds",
    **parallel: Any,
) -> list[Result]:
    """Return ``function(X_train, y_train, X_test, y_test)`` for each fold, in order.

    ``cv`` is a scikit-learn splitter, a number of stratified folds, or (train, test) pairs
    of positions. ``parallel`` takes the ``n_jobs`` and ``threads`` of `map_parallel`.
    """
    folds = check_cv(cv, y, classifier=True).split(X, y)
    return map_parallel(partial(_on_fold, function, X, y), folds, description, **parallel)


def evaluate(
    models: Mapping[str, BaseEstimator],
    X: Any,
    y: Any,
    cv: Any,
    description: str = "folds",
    *,
    measure: Measure | None = None,
    **parallel: Any,
) -> pd.DataFrame:
    """Fit and test each named classifier or pipeline on the same folds.

    Returns one row a fold and model: ``fold``, ``method``, ``n_test``, ``n_errors``,
    ``n_features`` (the columns that reach the classifier), ``seconds`` (of fitting), and the
    entries of ``measure(fitted_model)``. The other arguments are those of `map_folds`.
    """
    folds = map_folds(partial(_test_models, models, measure), X, y, cv, description, **parallel)
    return pd.DataFrame([{"fold": fold, **row} for fold, rows in enumerate(folds) for row in rows])


def summarize(folds: pd.DataFrame, by: str | list[str] = "method") -> pd.DataFrame:
    """Reduce the rows of `evaluate` to one for each value of ``by``.

    ``error_pct`` and ``accuracy_pct`` pool all test rows, while ``fold_error_pct`` and
    ``fold_error_sd`` weigh every fold alike. Other numeric columns are averaged.
    """
    rates = folds.assign(fold_error_pct=100 * folds["n_errors"] / folds["n_test"])
    groups = rates.groupby(by, sort=False)
    error = 100 * groups["n_errors"].sum() / groups["n_test"].sum()
    means = groups.mean(numeric_only=True)
    return means.drop(columns=["fold", "n_test", "n_errors"], errors="ignore").assign(
        fold_error_sd=groups["fold_error_pct"].std(), error_pct=error, accuracy_pct=100 - error
    )


def _on_fold(function: Callable[..., Result], X: Any, y: Any, fold: tuple[Any, Any]) -> Result:
    train, test = fold
    return function(_rows(X, train), _rows(y, train), _rows(X, test), _rows(y, test))


def _rows(table: Any, positions: np.ndarray) -> Any:
    return getattr(table, "iloc", table)[positions]


def _test_models(
    models: Mapping[str, BaseEstimator],
    measure: Measure | None,
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
) -> list[dict[str, Any]]:
    rows = []
    for method, model in models.items():
        started = perf_counter()
        fitted = clone(model).fit(X_train, y_train)
        seconds = perf_counter() - started
        classifier = fitted
        while isinstance(classifier, Pipeline):
            classifier = classifier[-1]
        row = {
            "method": method,
            "n_test": len(y_test),
            "n_errors": int(np.sum(fitted.predict(X_test) != np.asarray(y_test))),
            "n_features": getattr(classifier, "n_features_in_", np.nan),
            "seconds": seconds,
        }
        rows.append({**row, **(measure(fitted) if measure else {})})
    return rows
