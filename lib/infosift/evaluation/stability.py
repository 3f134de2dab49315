"""How much a selection changes when the rows change."""

from collections.abc import Iterable

import numpy as np

from infosift.columns import Vector


def selection_stability(selections: Iterable[Vector], n_features: int) -> float:
    """Nogueira's stability of several selections from the same columns.

    It is ``1 - mean(s2) / (p (1 - p))``, where ``s2`` is each column's unbiased variance of being
    selected and ``p`` the mean share of columns selected (Nogueira, Sechidis and Brown, "On the
    stability of feature selection algorithms", JMLR 18, 2018).

    Parameters
    ----------
    selections : iterable of arrays
        One for each fold: the selected positions, or a boolean mask. Sizes may differ.
    n_features : int
        How many columns there were to choose from.

    Returns
    -------
    float
        1 if all selections agree, and 0 on average if they are random. NaN if every selection is
        empty or every one is full, since then nothing was chosen.
    """
    chosen = [np.asarray(selection) for selection in selections]
    if len(chosen) < 2:
        raise ValueError(f"Stability needs at least two selections, got {len(chosen)}.")
    masks = np.zeros((len(chosen), n_features), dtype=bool)
    for mask, selection in zip(masks, chosen, strict=True):
        if selection.size:
            mask[selection] = True
    share = masks.mean()
    if share in (0, 1):
        return float("nan")
    return float(1 - masks.var(axis=0, ddof=1).mean() / (share * (1 - share)))
