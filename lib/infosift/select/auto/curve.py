"""Held-out losses of each method and size, and the smallest set within noise of the best."""

import numpy as np
import pandas as pd

from infosift.models import Record, summarize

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


def judge(
    records: list[Record], rows: np.ndarray, units: np.ndarray, tolerance: float
) -> pd.DataFrame:
    """The `curve_` of the folds' records, in each of which the constant prediction comes first.

    `rows` are the folds' test positions, end to end, and `units` their rows or groups. Units are
    taken as independent, so a row that several repeats test counts once towards a standard error.
    """
    summary = summarize(pd.DataFrame(records), ["method", "n_features"])
    each = (records[candidate :: len(summary)] for candidate in range(len(summary)))
    losses = np.array([np.concatenate([fold["losses"] for fold in folds]) for folds in each])
    units, luck = np.unique(units, return_inverse=True)[1], LUCKY_ROWS / len(np.unique(rows))
    mean = losses.mean(axis=1)
    # Equal sets reached by different methods must tie, whatever the order of summation.
    rounded = np.round(mean / (mean[0] or 1), 10)
    best = int(rounded.argmin())
    noise = np.array([_standard_error(row - losses[best], units) for row in losses])
    error = summary["rmse"] if "rmse" in summary else summary["error_pct"] / 100
    table, chosen = error.reset_index(name="error").assign(loss=mean, noise=noise), 0
    if mean[0] - mean[best] > max(EVIDENCE * noise[0], luck * mean[0]):
        trifle = max(luck, NEGLIGIBLE_SHARE) * mean[best]
        slack = np.maximum(tolerance * noise, trifle) if tolerance else 0.0
        close = 1 + np.flatnonzero(((mean - mean[best] <= slack) | (rounded == rounded[best]))[1:])
        chosen = close[np.lexsort((rounded[close], table["n_features"].to_numpy()[close]))[0]]
    return table.assign(chosen=table.index == chosen)


def _standard_error(differences: np.ndarray, units: np.ndarray) -> float:
    """Of the mean difference, with rows clustered in units."""
    sums = np.bincount(units, differences - differences.mean())
    return float(np.sqrt(sums @ sums * len(sums) / max(len(sums) - 1, 1)) / len(differences))
