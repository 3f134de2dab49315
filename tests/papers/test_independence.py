"""No notebook's own numbers depend on the published ones."""

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from joblib import parallel_config

from infosift import study
from infosift.datasets import resource_path
from infosift.study import ledger
from infosift.study.scoreboard import PAPERS

QUICK = {
    "doquire2011_hybrid": {"datasets": ["hepatitis"], "n_repeats": 1},
    "ferreira2012_dwd": {"datasets": ["wine", "hepatitis"]},
    "kalpana2017_igmbd": {"datasets": ["weather", "heart"], "n_seeds": 1},
    "ferreira2021_fitness_filter": {"datasets": ["wine", "lung"]},
    "ferreira2024_mids": {"datasets": ["wine", "colon"], "n_curves": 1},
}


@pytest.mark.end_to_end
@pytest.mark.parametrize("notebook", PAPERS)
def test_changing_every_published_number_leaves_ours_alone(notebook, tmp_path, monkeypatch):
    numbers = study.published_numbers()
    values = numbers["value"].astype(float)
    # Sizes must stay possible, since some cells use one to index the columns.
    moved = np.where(numbers["quantity"] == "n_features", values / 2, values + 20)
    changed = numbers.assign(value=[f"{value:.4f}" for value in moved])
    monkeypatch.setattr(ledger, "published_numbers", lambda: changed)
    monkeypatch.setattr(study, "use_style", lambda: None)  # It would outlive the test.
    plt.switch_backend("agg")
    scope = {"__name__": notebook}
    with parallel_config("sequential"):  # A worker process would see the real numbers.
        for cell in nbformat.read(resource_path("notebooks", f"{notebook}.ipynb"), 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, scope)
                plt.close("all")
            if "parameters" in cell.metadata.get("tags", []):
                scope.update(QUICK[notebook], output_dir=tmp_path)

    fresh = pd.read_csv(tmp_path / "ledger.csv").query(
        "verdict not in ['not_run', 'not_comparable']"
    )
    committed = pd.read_csv(resource_path("figures", notebook, "ledger.csv")).loc[fresh.index]
    assert len(fresh) >= 3 and (fresh["published"] != committed["published"]).all()
    assert (fresh["verdict"] == "differs").mean() > 0.8
    np.testing.assert_allclose(fresh["ours"], committed["ours"])
