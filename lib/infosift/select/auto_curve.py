"""Held-out losses of each method and size, and the smallest set within noise of the best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

EVERY_SIZE_UP_TO = 10
GROWTH = 1.3
EVIDENCE = 2.0  # standard errors by which the best set must beat a constant prediction
# Near-identical predictions have a tiny standard error, so a gain must also be worth the loss of a
# few rows, which is what a lucky noise column earns.
LUCKY_ROWS = 4
NEGLIGIBLE_SHARE = 1e-3  # of the best loss: with very many rows, even trifles exceed the noise


def candidate_sizes(n_kept: int, max_features: int) -> list[int]:
    """Sizes from the kept columns alone (or one) to `max_features`, in steps that grow."""
    sizes, added = [], 0 if n_kept else 1
    while n_kept + added < max_features:
        sizes.append(n_kept + added)
        added = added + 1 if added < EVERY_SIZE_UP_TO else round(added * GROWTH)
    return [*sizes, max_features]


class Fold(NamedTuple):
    """A fold's test rows, each candidate's loss on each of them, and its count of mistakes."""

    rows: np.ndarray
    losses: np.ndarray
    mistakes: np.ndarray


def score_fold(predictions: list[np.ndarray], targets: np.ndarray, rows: np.ndarray) -> Fold:
    """Score each candidate's predictions of the (rows, outputs) `targets`."""
    losses = [np.square(p - targets).sum(axis=1) for p in predictions]
    labels = targets.argmax(axis=1)
    mistakes = [np.count_nonzero(p.argmax(axis=1) != labels) for p in predictions]
    return Fold(rows, np.array(losses), np.array(mistakes))


class Curve:
    """The test losses of all the folds. Candidate 0 is the constant prediction.

    A unit is a row or a group of rows. Units are taken as independent, so a row that several
    repeats test, or the rows of one patient, count once towards a standard error.
    """

    def __init__(
        self, methods: Sequence[str], sizes: Sequence[int], continuous: bool, folds: list[Fold]
    ) -> None:
        pairs = [("none", 0)] + [(method, size) for method in methods for size in sizes]
        self._candidates = pd.DataFrame(pairs, columns=["method", "n_features"])
        self._continuous, self._folds = continuous, folds

    def judge(self, tolerance: float, groups: np.ndarray | None) -> tuple[pd.DataFrame, int]:
        """A table of the candidates, and the row of the chosen one."""
        losses = np.hstack([fold.losses for fold in self._folds])
        rows = np.concatenate([fold.rows for fold in self._folds])
        mistakes = sum(fold.mistakes for fold in self._folds)
        units = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        luck = LUCKY_ROWS / len(np.unique(rows))
        mean = losses.mean(axis=1)
        # Equal sets reached by different methods must tie, whatever the order of summation.
        rounded = np.round(mean / (mean[0] or 1), 10)
        best = int(rounded.argmin())
        noise = np.array([_standard_error(row - losses[best], units) for row in losses])
        table = self._candidates.assign(
            error=np.sqrt(mean) if self._continuous else mistakes / len(units),
            loss=mean,
            noise=noise,
        )
        if mean[0] - mean[best] <= max(EVIDENCE * noise[0], luck * mean[0]):
            return table, 0
        trifle = max(luck, NEGLIGIBLE_SHARE) * mean[best]
        slack = np.maximum(tolerance * noise, trifle) if tolerance else 0.0
        close = 1 + np.flatnonzero(((mean - mean[best] <= slack) | (rounded == rounded[best]))[1:])
        sizes = table["n_features"].to_numpy()
        return table, int(close[np.lexsort((rounded[close], sizes[close]))[0]])


def _standard_error(differences: np.ndarray, units: np.ndarray) -> float:
    """Of the mean difference, with rows clustered in units."""
    sums = np.bincount(units, differences - differences.mean())
    return float(np.sqrt(sums @ sums * len(sums) / max(len(sums) - 1, 1)) / len(differences))
