"""Selecting a problem's columns, and the tables that describe the result."""

import warnings

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import TimeSeriesSplit

from infosift.columns import read_sample
from infosift.report.roles import Problem
from infosift.select.auto import AutoSelector
from infosift.select.sampling import split_rows

N_FOLDS = 5


def make_folds(problem: Problem, seed: int | None) -> list[tuple[np.ndarray, np.ndarray]]:
    """Training and test positions: later rows, whole groups, or shuffled rows as the test."""
    if problem.time is None:
        target_only = read_sample(np.zeros((len(problem.y), 1)), problem.y)
        return list(split_rows(N_FOLDS, target_only, problem.units(), seed))
    # Splitting the moments, not the rows, keeps simultaneous rows on one side.
    moments = problem.units()
    assert moments is not None
    distinct = np.unique(moments)
    splits = TimeSeriesSplit(min(N_FOLDS, len(distinct) - 1)) if len(distinct) > 2 else None
    pairs = splits.split(distinct) if splits else [(distinct[:1], distinct[1:])]
    return [
        (np.flatnonzero(np.isin(moments, past)), np.flatnonzero(np.isin(moments, future)))
        for past, future in pairs
    ]


def fit_selector(selector: AutoSelector, problem: Problem) -> AutoSelector:
    """Fit a copy of the selector with the problem's kept columns, groups or time order."""
    fitted = clone(selector).set_params(keep=problem.keep)
    if problem.time:
        fitted.set_params(cv=make_folds(problem, selector.random_state))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Nothing is informative")  # `verdict` says so
        return fitted.fit(problem.X, problem.y, groups=problem.units() if problem.group else None)


def ranking_table(selector: AutoSelector) -> pd.DataFrame:
    """Every column, best first. The score is its own information about the target, in bits."""
    order = selector.ranking_
    return pd.DataFrame(
        {
            "column": selector.feature_names_in_[order],
            "rank": np.arange(1, len(order) + 1),
            "score": selector.scores_[order].round(6),
            "selected": selector.get_support()[order],
        }
    )


def verdict(selector: AutoSelector) -> str:
    """The selector's answer in one sentence."""
    if not selector.informative_:
        kept = "only the kept columns are" if selector.n_features_ else "no column is"
        return f"Nothing is informative: no set clearly beats a constant guess, so {kept} selected."
    return (
        f"Selected {selector.n_features_:,} of {selector.n_features_in_:,} columns, ranked by "
        f"{selector.method_}: the smallest set within noise of the best."
    )
