"""A published number against the range of a seed sweep."""

import pandas as pd

from infosift.study import seed_spread


def test_a_number_is_covered_at_its_printed_precision():
    keys = {"table": "2", "dataset": "Wine", "quantity": "error_pct"}
    rows = pd.DataFrame({**keys, "method": list("abc"), "published": ["3.3", "3.30", "1"]})
    ours, verdicts = [3.33, 9, 3.33, 4], ["exact", "differs", "close", "close"]
    sweep = pd.DataFrame({**keys, "method": list("aabb"), "ours": ours, "verdict": verdicts})
    spread = seed_spread(rows, sweep)
    assert spread["covered"].tolist() == [True, False, False]
    assert spread["seeds_near"].tolist()[:2] == [1, 2]
