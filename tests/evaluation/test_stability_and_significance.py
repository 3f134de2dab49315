from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from infosift.evaluation.significance import rank_methods
from infosift.evaluation.stability import selection_stability


def test_stability_of_equal_sized_selections_is_the_mean_kuncheva_index():
    random = np.random.default_rng(0)
    selections = [random.permutation(9)[:5] for _ in range(6)]
    overlaps = [len(set(a) & set(b)) for a, b in combinations(selections, 2)]
    chance = 5 * 5 / 30
    kuncheva = (np.mean(overlaps) - chance) / (5 - chance)
    assert selection_stability(selections, 30) == pytest.approx(kuncheva)


def test_stability_at_its_limits():
    assert selection_stability([[0, 2], [True, False, True]], 3) == 1
    assert selection_stability([[0], [1]], 2) == -1
    assert np.isnan(selection_stability([[], []], 4))
    with pytest.raises(ValueError, match="two selections"):
        selection_stability([[0]], 4)


@pytest.fixture
def ordered_errors():
    step = np.arange(1.0, 9)
    return pd.DataFrame({"worst": 3 * step, "best": step, "middle": 2 * step})


def test_a_clean_sweep_has_closed_form_p_values(ordered_errors):
    ranking = rank_methods(ordered_errors, reference="middle")
    assert ranking.table["mean_rank"].to_dict() == {"best": 1, "middle": 2, "worst": 3}
    assert ranking.table["wins"].tolist() == [8, 0, 0]
    assert ranking.friedman_p == pytest.approx(np.exp(-8))  # chi-square 16 on 2 degrees
    assert ranking.table.loc["best", "p_value"] == pytest.approx(2 * 2 / 2**8)


def test_a_reference_picked_by_the_data_pays_for_every_pair(ordered_errors):
    ranking = rank_methods(ordered_errors)
    assert ranking.reference == "best"
    assert ranking.table.loc["worst", "p_value"] == pytest.approx(3 * 2 / 2**8)


def test_identical_methods_do_not_differ():
    ranking = rank_methods(pd.DataFrame({name: [0.3, 0.1 + 0.2] for name in "abc"}))
    assert ranking.friedman_p == 1
    assert ranking.table["p_value"].dropna().tolist() == [1, 1]


def test_a_gap_names_its_method(ordered_errors):
    ordered_errors.loc[0, "worst"] = np.nan
    with pytest.raises(ValueError, match="worst"):
        rank_methods(ordered_errors)
