"""Tests of why a number differs from the one in Ferreira and Figueiredo (2012).

Each takes `cells`: ledger rows indexed by table, dataset, method and quantity.
"""

import numpy as np
import pandas as pd

from infosift.datasets import catalogue
from infosift.study.verdicts import judge

ROW = ["table", "dataset", "quantity"]
PRINTED_RUNS = 10


def smallest_test_size(errors_pct: pd.Series) -> int:
    """The fewest test rows for which ten runs can average to all these two-decimal errors."""
    trials = PRINTED_RUNS * np.arange(1, 1001)[:, None]
    errors = errors_pct.to_numpy()
    nearest = 100 * np.round(errors * trials / 100) / trials
    return 1 + int(np.argmax((np.abs(nearest - errors) <= 0.005 + 1e-9).all(axis=1)))


def noise_band(cells: pd.DataFrame, run_sd: pd.Series) -> pd.Series:
    """The gap that chance exceeds one time in twenty, for each error cell.

    Both means vary with their training samples, by `run_sd` a run. The paper's also varies with
    its test samples, binomially, and those are taken to be as small as its decimals allow.
    """
    n_test = cells.groupby(ROW)["published"].transform(smallest_test_size).to_numpy(float)
    rate = (cells["ours"] + cells["published"]) / 2
    return 1.96 * np.sqrt((2 * run_sd**2 + rate * (100 - rate) / n_test) / PRINTED_RUNS)


def closed_by(cells: pd.DataFrame, variant: pd.Series) -> pd.Series:
    """Whether a variant of the protocol accounts for each cell.

    It must make the cell close, and also halve the mean gap of those cells in the same row of the
    table that it changes, so that one lucky hit in a row that it spoils does not count.
    """
    tried = cells.assign(variant=variant).dropna(subset="variant")
    tried = tried[tried["variant"] != tried["ours"]]
    gaps = tried[["ours", "variant"]].sub(tried["published"], axis=0).abs()
    row_gaps = gaps.groupby(ROW).transform("mean")
    n_rows = catalogue().set_index("label")["n_rows"].to_dict()
    close = [
        judge(quantity, f"{published:.2f}", value, n_rows[dataset]) != "differs"
        for (_, dataset, _, quantity), published, value in zip(
            tried.index, tried["published"], tried["variant"], strict=True
        )
    ]
    halved = row_gaps["variant"] <= row_gaps["ours"] / 2
    return (halved & np.array(close, bool)).reindex(cells.index, fill_value=False)
