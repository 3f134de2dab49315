"""Fit a paper's protocol to a dataset that is far larger or smaller than any of its own."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from infosift.datasets import Dataset


def cut_to_size(
    data: Mapping[str, Dataset], max_rows: int, max_columns: int, seed: int
) -> dict[str, Dataset]:
    """Keep a random part, in its order, of each dataset that is over a limit, and say so."""
    kept = {}
    for label, (X, y) in data.items():
        rng = np.random.default_rng(seed)
        rows = _positions(label, "rows", len(X), max_rows, rng)
        columns = _positions(label, "columns", X.shape[1], max_columns, rng)
        kept[label] = X.iloc[rows, columns], y.iloc[rows]
    return kept


def possible_folds(label: str, y: ArrayLike, n_folds: int) -> int:
    """Return ``n_folds``, or say why stratified folds must be fewer and return that number."""
    most = int(np.unique(y, return_counts=True)[1].max())
    if most < n_folds:
        print(f"{label} gets {most} folds, not {n_folds}: its largest class has only {most} rows.")
    return min(most, n_folds)


def _positions(
    label: str, unit: str, size: int, limit: int, rng: np.random.Generator
) -> np.ndarray | slice:
    if limit < 1:
        raise ValueError(f"max_{unit} must be at least 1, not {limit}.")
    if size <= limit:
        return slice(None)
    print(
        f"{label} is cut to a random {limit:,} of its {size:,} {unit}, because this protocol is "
        f"slow on so many. Raise max_{unit} to use them all."
    )
    return np.sort(rng.choice(size, limit, replace=False))
