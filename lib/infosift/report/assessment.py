"""How well a selection does on rows that took no part in it."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier, DummyRegressor
from threadpoolctl import threadpool_limits

from infosift.report.roles import Problem
from infosift.report.selection import fit_selector, make_folds
from infosift.select.additive_model import AdditiveClassifier, AdditiveRegressor
from infosift.select.auto import AutoSelector
from infosift.select.sampling import sample_rows
from infosift.study.evaluation import map_parallel
from infosift.study.stability import selection_stability

MAX_FOLD_ROWS = 50_000


@dataclass(frozen=True)
class Assessment:
    """The result of repeating the whole selection in each of several folds.

    Attributes
    ----------
    errors : DataFrame
        For the selected columns, all columns and a constant guess: the mean number of `columns`,
        the held-out `error` (share misclassified, or root mean squared error), its
        `standard_error` over the folds, and for classes the `balanced_error` (mean over classes).
    times_selected : Series
        In how many folds each column was selected.
    stability : float
        Nogueira's stability of the folds' selections; NaN if all were empty or all were full.
    n_folds : int
    sampled : bool
        Whether a fold used only a sample of its rows.
    """

    errors: pd.DataFrame
    times_selected: pd.Series
    stability: float
    n_folds: int
    sampled: bool

    def summary(self) -> str:
        """The three errors in one line."""
        classes = "balanced_error" in self.errors
        measure, form = ("error", ".1%") if classes else ("root mean squared error", ".4g")
        parts = (f"{name.lower()} {error:{form}}" for name, error in self.errors["error"].items())
        return f"Held-out {measure}: {', '.join(parts)}."


def assess(selector: AutoSelector, problem: Problem) -> Assessment:
    """Select anew in each fold, and test on the rows that the fold held out."""
    whole, n_columns = make_folds(problem, selector.random_state), problem.X.shape[1]
    folds = [[sample_rows(rows, MAX_FOLD_ROWS, n_columns) for rows in fold] for fold in whole]
    # The folds fill the cores. Warning filters are shared by threads, so they are set out here.
    with threadpool_limits(1, "blas"), warnings.catch_warnings(action="ignore"):
        results = map_parallel(
            lambda fold: _run_fold(selector, *map(problem.take, fold)),
            folds,
            "Testing on held-out rows",
            threads=True,
        )
    selections, outcomes = zip(*results, strict=True)
    counts = np.bincount(np.concatenate(selections), minlength=n_columns)
    return Assessment(
        _summarize(pd.concat(dict(enumerate(outcomes)), names=["fold"]), problem.regression),
        pd.Series(counts, problem.X.columns),
        selection_stability(selections, n_columns),
        len(folds),
        sampled=len(folds[-1][0]) < len(whole[-1][0]),
    )


def _run_fold(
    selector: AutoSelector, train: Problem, test: Problem
) -> tuple[np.ndarray, pd.DataFrame]:
    """The fold's selection, and the loss on each test row of it and of the two baselines."""
    selection, truth, outcomes = _select(selector, train), test.y.to_numpy(), []
    sets: dict[str, list[int]] = {
        "Selected columns": sorted(selection),
        "All columns": list(range(train.X.shape[1])),
        "Mean of the target" if train.regression else "Majority class": [],
    }
    for name, columns in sets.items():
        predicted = _predict(selector, train, test, columns)
        loss = (predicted - truth) ** 2 if train.regression else predicted != truth
        outcomes.append(
            pd.DataFrame({"model": name, "columns": len(columns), "loss": loss, "truth": truth})
        )
    return selection, pd.concat(outcomes)


def _select(selector: AutoSelector, train: Problem) -> np.ndarray:
    units = train.units()
    # The earliest fold in time may hold one class or one moment, from which nothing is learnt.
    if train.y.nunique() < 2 or (units is not None and units.max() == 0):
        return train.X.columns.get_indexer(train.keep)
    return fit_selector(selector, train).order_


def _predict(selector: AutoSelector, train: Problem, test: Problem, columns: list) -> np.ndarray:
    if not columns or train.y.nunique() < 2:
        model = DummyRegressor() if train.regression else DummyClassifier()
    elif selector.estimator is None:
        model = AdditiveRegressor() if train.regression else AdditiveClassifier()
    else:
        model = clone(selector.estimator)
    return model.fit(train.X.iloc[:, columns], train.y).predict(test.X.iloc[:, columns])


def _summarize(outcomes: pd.DataFrame, regression: bool) -> pd.DataFrame:
    power = 0.5 if regression else 1
    by_fold = outcomes.groupby(["model", "fold"])[["columns", "loss"]].mean()
    table = pd.DataFrame(
        {
            "columns": by_fold["columns"].groupby("model").mean(),
            "error": outcomes.groupby("model")["loss"].mean() ** power,
            "standard_error": (by_fold["loss"] ** power).groupby("model").sem(),
        }
    )
    if not regression:
        by_class = outcomes.groupby(["model", "truth"])["loss"].mean()
        table["balanced_error"] = by_class.groupby("model").mean()
    return table.loc[outcomes["model"].unique()]
