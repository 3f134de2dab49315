"""Fit a paper's protocol to a dataset that is far larger or smaller than any of its own."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from infosift.datasets import Dataset


def cut_to_size(
    data: Mapping[str, Dataset], seed: int, *, max_rows: int, max_columns: int, max_cells: int = 0
) -> dict[str, Dataset]:
    """Keep a random part, in its order, of each dataset that is over a limit, and say so.

    ``max_cells``, unless it is 0, takes further rows from a table that is both long and wide.
    """
    if min(max_rows, max_columns) < 1:
        raise ValueError("max_rows and max_columns must be at least 1.")
    kept = dict(data)
    for label, (X, y) in data.items():
        n_rows, n_columns = min(len(X), max_rows), min(X.shape[1], max_columns)
        if max_cells:
            n_rows = min(n_rows, max(1, max_cells // n_columns))
        if (n_rows, n_columns) == X.shape:
            continue
        print(
            f"{label} is cut to a random {n_rows:,} of its {len(X):,} rows and {n_columns:,} of "
            f"its {X.shape[1]:,} columns, because this protocol is slow on more. "
            "The notebook's parameters set these limits."
        )
        rng = np.random.default_rng(seed)
        rows = np.sort(rng.choice(len(X), n_rows, replace=False))
        columns = np.sort(rng.choice(X.shape[1], n_columns, replace=False))
        kept[label] = X.iloc[rows, columns], y.iloc[rows]
    return kept


def possible_folds(label: str, y: ArrayLike, n_folds: int) -> int:
    """Return ``n_folds``, or say why stratified folds must be fewer and return that number."""
    most = int(np.unique(y, return_counts=True)[1].max())
    if most < n_folds:
        print(f"{label} gets {most} folds, not {n_folds}: its largest class has only {most} rows.")
    return min(most, n_folds)
