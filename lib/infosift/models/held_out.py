"""The one loop that tests predictions on held-out rows, and the one summary of its results."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from infosift.models.folds import Fold

Record = dict[str, Any]
Trial = tuple[Mapping[str, Any], np.ndarray]
"""What names or measures a candidate, and its amounts, classes or probabilities for a test fold."""


def cross_validate(
    trials: Callable[[Fold], Iterable[Trial]],
    folds: Iterable[Fold],
    mapper: Callable[..., Iterable[list[Record]]] = map,
    by_row: bool = False,
) -> list[Record]:
    """Score the trials of each fold. `mapper` may run the folds in parallel.

    A record has its trial's entries, the `fold`, `n_test`, and `n_errors` or `squared_error`. With
    `by_row`, it also has each test row's `wrong` and `losses`: squared errors or Brier scores.
    """
    parts = mapper(partial(_score_fold, trials, by_row), folds)
    return [{"fold": fold, **record} for fold, records in enumerate(parts) for record in records]


def _score_fold(
    trials: Callable[[Fold], Iterable[Trial]], by_row: bool, fold: Fold
) -> list[Record]:
    target, records = fold.target, []
    truth = target.values[fold.test]
    labels = None if target.continuous else target.labels[fold.test]
    indicators = target.matrix(fold.test) if by_row else None
    for entries, predicted in trials(fold):
        wrong = predicted != truth if predicted.ndim == 1 else predicted.argmax(axis=1) != labels
        if target.continuous:
            losses = np.square(predicted - truth)
            record = {**entries, "n_test": len(truth), "squared_error": losses.sum()}
        else:
            record = {**entries, "n_test": len(truth), "n_errors": np.count_nonzero(wrong)}
            soft = by_row and predicted.ndim == 2
            losses = np.square(predicted - indicators).sum(axis=1) if soft else 2.0 * wrong
        records.append(record | {"wrong": wrong, "losses": losses} if by_row else record)
    return records


def summarize(folds: pd.DataFrame, by: str | list[str] = "method") -> pd.DataFrame:
    """Reduce the records of the folds to one row for each value of ``by``.

    ``error_pct`` and ``accuracy_pct`` pool all test rows, while ``fold_error_pct`` and
    ``fold_error_sd`` weigh every fold alike. For a quantity the errors are ``rmse`` and
    ``fold_rmse``. Other numeric columns are averaged.
    """
    name, total = ("error_pct", "n_errors") if "n_errors" in folds else ("rmse", "squared_error")

    def error(rows: pd.DataFrame) -> pd.Series:
        if name == "rmse":
            return np.sqrt(rows[total] / rows["n_test"])
        return 100 * rows[total] / rows["n_test"]

    groups = folds.assign(**{f"fold_{name}": error(folds)}).groupby(by, sort=False)
    table = groups.mean(numeric_only=True).drop(columns=["fold", "n_test", total], errors="ignore")
    table["fold_error_sd"] = groups[f"fold_{name}"].std()
    table[name] = error(groups[[total, "n_test"]].sum())
    return table if name == "rmse" else table.assign(accuracy_pct=100 - table[name])
