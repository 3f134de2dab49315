"""How a paper's numbers move with the seed, from the sweeps kept in ``data/seed_sweeps``."""

import pandas as pd

from infosift.datasets import resource_path
from infosift.study.ledger import KEYS
from infosift.study.verdicts import ROUNDING_SLACK


def read_seed_sweep(notebook: str) -> pd.DataFrame:
    """Return a notebook's ledgers over several seeds: ``seed``, the keys, ``ours``, ``verdict``."""
    path = resource_path("data", "seed_sweeps", f"{notebook}.csv")
    return pd.read_csv(path, dtype={"table": str})


def seed_spread(rows: pd.DataFrame, sweep: pd.DataFrame) -> pd.DataFrame:
    """Add the sweep's range to the rows of ``Ledger.to_frame(printed=True)``.

    The new columns are ``lowest`` and ``highest``; ``covered``, which says whether the published
    number lies between them at its printed precision; and ``seeds_near``, the number of seeds
    with which the row is exact or close.
    """
    groups = sweep.assign(near=sweep["verdict"].isin(["exact", "close"])).groupby(KEYS)
    ranges = groups.agg(lowest=("ours", "min"), highest=("ours", "max"), seeds_near=("near", "sum"))
    rows = rows.join(ranges, on=KEYS)
    published = rows["published"].astype(float)
    slack = 0.5 * 10.0 ** -rows["published"].str.partition(".")[2].str.len() + ROUNDING_SLACK
    covered = published.between(rows["lowest"] - slack, rows["highest"] + slack)
    return rows.assign(published=published, covered=covered)
