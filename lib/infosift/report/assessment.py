"""Selecting a table's columns, and how well that does on rows that took no part in it."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import TimeSeriesSplit
from threadpoolctl import threadpool_limits

from infosift.columns import read_sample, read_target
from infosift.evaluation.progress import map_parallel
from infosift.evaluation.stability import selection_stability
from infosift.models import Fold, Trial, cross_validate, sample_rows, split_rows, summarize
from infosift.models.additive.estimators import additive_model
from infosift.report.roles import PreparedTable
from infosift.select.auto.selector import AutoSelector
from infosift.select.base import EmptySelectionWarning

N_FOLDS = 5
MAX_FOLD_ROWS = 50_000


def make_folds(data: PreparedTable, seed: object) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and test positions: later rows, whole groups, or shuffled rows as the test."""
    units = data.units()
    if data.time is None or units is None:
        return split_rows(N_FOLDS, read_target(data.y), units, seed)
    # Splitting the moments, not the rows, keeps simultaneous rows on one side.
    moments = np.unique(units)
    splits = TimeSeriesSplit(min(N_FOLDS, len(moments) - 1)) if len(moments) > 2 else None
    pairs = splits.split(moments) if splits else [(moments[:1], moments[1:])]
    return [
        (np.flatnonzero(np.isin(units, past)), np.flatnonzero(np.isin(units, future)))
        for past, future in pairs
    ]


def fit_selector(selector: AutoSelector, data: PreparedTable) -> AutoSelector:
    """Fit a copy of the selector with the table's kept columns, groups or time order."""
    fitted = clone(selector).set_params(keep=data.keep)
    if data.time:
        fitted.set_params(cv=make_folds(data, selector.random_state))
    with warnings.catch_warnings(action="ignore", category=EmptySelectionWarning):
        return fitted.fit(data.X, data.y, groups=data.units() if data.group else None)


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
    n_folds, sampled
        How many folds there were, and whether one used only a sample of its rows.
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


def assess(selector: AutoSelector, data: PreparedTable) -> Assessment:
    """Select anew in each fold, and test on the rows that the fold held out."""
    table, splits = read_sample(data.X, data.y), make_folds(data, selector.random_state)
    target = table.target
    sample = partial(sample_rows, max_samples=MAX_FOLD_ROWS, n_columns=table.n_columns)
    folds = [Fold(data.X, target, sample(train), sample(test), table) for train, test in splits]
    model = additive_model(target) if selector.estimator is None else selector.estimator

    def trials(fold: Fold) -> Iterator[Trial]:
        subsets = {
            "Selected columns": sorted(_select(selector, data.take(fold.train))),
            "All columns": list(range(table.n_columns)),
            "Mean of the target" if data.regression else "Majority class": [],
        }
        for name, chosen in subsets.items():
            entries = {"model": name, "columns": len(chosen), "chosen": chosen}
            yield entries, fold.predict(model, [chosen])[0]

    mapper = partial(map_parallel, description="Testing on held-out rows", threads=True)
    # The folds fill the cores. Warning filters are shared by threads, so they are set out here.
    with threadpool_limits(1, "blas"), warnings.catch_warnings(action="ignore"):
        records = pd.DataFrame(cross_validate(trials, folds, mapper, by_row=True))
    summary, unit = summarize(records, "model"), 1 if data.regression else 100
    errors = summary[["columns"]].assign(
        error=summary["rmse" if data.regression else "error_pct"] / unit,
        standard_error=summary["fold_error_sd"] / unit / len(folds) ** 0.5,
    )
    if not data.regression:
        labels = np.concatenate([target.labels[fold.test] for fold in folds])
        wrong = {name: np.concatenate([*rows]) for name, rows in records.groupby("model")["wrong"]}
        errors["balanced_error"] = pd.DataFrame(wrong).groupby(labels).mean().mean()
    selections = records["chosen"][:: len(errors)]
    counts = np.bincount([j for chosen in selections for j in chosen], minlength=table.n_columns)
    stability = selection_stability(selections, table.n_columns)
    sampled = len(folds[-1].train) < len(splits[-1][0])
    return Assessment(errors, pd.Series(counts, data.X.columns), stability, len(folds), sampled)


def _select(selector: AutoSelector, train: PreparedTable) -> np.ndarray:
    units = train.units()
    # The earliest fold in time may hold one class or one moment, from which nothing is learnt.
    if train.y.nunique() < 2 or (units is not None and units.max() == 0):
        return train.X.columns.get_indexer(train.keep)
    return fit_selector(selector, train).order_
