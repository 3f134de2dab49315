"""Held-out losses of each method and size, and the smallest set within noise of the best."""

from collections.abc import Sequence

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


class Curve:
    """Collects test losses fold by fold. Candidate 0 is the constant prediction.

    A unit is a row or a group of rows. Units are taken as independent, so a row that several
    repeats test, or the rows of one patient, count once towards a standard error.
    """

    def __init__(self, methods: Sequence[str], sizes: Sequence[int], continuous: bool) -> None:
        pairs = [("none", 0)] + [(method, size) for method in methods for size in sizes]
        self._candidates = pd.DataFrame(pairs, columns=["method", "n_features"])
        self._continuous = continuous
        self._losses: list[np.ndarray] = []
        self._rows: list[np.ndarray] = []
        self._mistakes = np.zeros(len(pairs))

    def add(self, predictions: list[np.ndarray], targets: np.ndarray, rows: np.ndarray) -> None:
        """Record one fold: each candidate's predictions of the (rows, outputs) `targets`."""
        self._losses.append(np.array([np.square(p - targets).sum(axis=1) for p in predictions]))
        self._rows.append(rows)
        labels = targets.argmax(axis=1)
        self._mistakes += [np.count_nonzero(p.argmax(axis=1) != labels) for p in predictions]

    def judge(self, tolerance: float, groups: np.ndarray | None) -> tuple[pd.DataFrame, int]:
        """A table of the candidates, and the row of the chosen one."""
        losses = np.hstack(self._losses)
        rows = np.concatenate(self._rows)
        units = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        luck = LUCKY_ROWS / len(np.unique(rows))
        mean = losses.mean(axis=1)
        # Equal sets reached by different methods must tie, whatever the order of summation.
        rounded = np.round(mean / (mean[0] or 1), 10)
        best = int(rounded.argmin())
        noise = np.array([_standard_error(row - losses[best], units) for row in losses])
        table = self._candidates.assign(
            error=np.sqrt(mean) if self._continuous else self._mistakes / len(units),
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
