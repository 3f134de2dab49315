"""Sample weights as whole counts."""

from typing import Any, NamedTuple

import numpy as np

MAX_TOTAL = 2**40


class Weights(NamedTuple):
    """A positive count for each row; one count stands for `unit` rows."""

    counts: np.ndarray
    total: int
    unit: float


def read_weights(sample_weight: Any, n_rows: int) -> tuple[Weights, np.ndarray]:
    """The weights of the rows that have any, and a mask of those rows.

    Whole numbers count as repeated rows. Other weights are relative: they are scaled to a mean of
    1, so that their units cannot change a rule that depends on the size of the sample.
    """
    weights = np.asarray(sample_weight, np.float64)
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight has shape {weights.shape}, but needs one number for each of the "
            f"{n_rows} rows."
        )
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight must be finite and not negative.")
    if not weights.any():
        raise ValueError("Every sample weight is zero; at least one must be positive.")
    present = weights > 0
    weights = weights[present]
    if (weights == np.rint(weights)).all() and weights.sum() <= MAX_TOTAL:
        return Weights(weights.astype(np.int64), int(weights.sum()), 1.0), present
    # Dividing by the largest keeps the result free of row order, which a float sum is not.
    counts = np.ceil(weights / weights.max() * (MAX_TOTAL >> len(weights).bit_length()))
    total = int(counts.sum())
    return Weights(counts.astype(np.int64), total, len(weights) / total), present
