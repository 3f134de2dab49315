"""The one rule for classes or a quantity, as every part of the library applies it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from infosift import (
    MDLP,
    MRMR,
    AutoBins,
    AutoSelector,
    ForwardMI,
    HybridMI,
    InformationGain,
    analyze,
    compare_methods,
    knn_mutual_information,
    load_dataset,
)
from infosift.columns import read_target

ROWS = np.arange(400)
WHOLE_NUMBERS = {
    "two values": (ROWS % 2 * 7, False),
    "a scale of 15": (ROWS % 15 + 30, False),
    "40 class codes": (ROWS % 40, False),
    "40 class codes from 1": (ROWS % 40 + 1, False),
    "ages": (ROWS % 60 + 18, True),
    "counts with a thin tail": (np.r_[ROWS[:395] % 25, 25:30], True),
    "codes with a gap": (ROWS % 40 * 2, True),
    "all distinct": (ROWS, True),
    "15 values in 20 rows": (ROWS[:20] % 15, True),
}


@pytest.mark.parametrize(
    ("y", "continuous"),
    [
        ([0.0, 1.0, 2.0], False),
        ([0.5, 1.5, 0.5], False),
        ([0.5, 1.5, 2.5], True),
        ([0.5, 1.5, 2.5] * 9, True),
        (np.arange(100) * 1000, True),
        (np.arange(5000) % 100, False),
        (np.arange(5000) % 256, False),
        (np.arange(5000) % 257, True),
        (pd.Categorical(np.arange(100)), False),
        (np.arange(100).astype(str), False),
        (pd.date_range("2020", periods=2), True),
    ],
)
def test_other_targets(y, continuous):
    assert read_target(y).continuous == continuous


@pytest.mark.parametrize("dtype", [int, float])
@pytest.mark.parametrize("name", WHOLE_NUMBERS)
def test_every_entry_point_agrees_whatever_the_dtype(name, dtype):
    y, continuous = WHOLE_NUMBERS[name]
    y = y.astype(dtype)
    X = pd.DataFrame({"x": y + np.random.default_rng(0).normal(size=len(y))})
    named = "kraskov2" if continuous else "ross"
    assert analyze(X.assign(y=y), "y").data.regression == continuous
    assert ("mean_target" in AutoBins().fit(X).bin_table(X, y)) == continuous
    assert knn_mutual_information(X, y) == knn_mutual_information(X, y, mi_estimator=named)
    expected = ForwardMI(1, mi_estimator=named).fit(X, y).scores_
    assert HybridMI(n_features_to_select=1, cv=2).fit(X, y).scores_ == expected


def test_a_method_for_classes_takes_repeated_whole_numbers_and_no_other_quantity():
    X, rings = load_dataset("abalone")
    assert read_target(rings).continuous
    assert "share_29" in MDLP().fit(X, rings).bin_table(X, rings)
    assert InformationGain(1, discretizer=MDLP()).fit(X, rings).scores_.max() > 0.5
    for y in (ROWS, ROWS % 40 / 4):
        with pytest.raises(ValueError, match="MDLP needs class labels"):
            MDLP().fit(ROWS[:, None], y)


def test_a_target_is_the_same_kind_in_a_training_fold():
    y = ROWS % 40
    X = (y + np.random.default_rng(0).normal(size=400) / 5)[:, None]
    assert MDLP().fit(X[:320], y[:320]).n_bins_[0] > 10
    assert not read_target(y[:320]).continuous


class Spy(MRMR):
    """Notes the kind of target that each fit sees."""

    seen: list

    def _choose(self, problem):
        self.seen.append(problem.table.target.continuous)
        return super()._choose(problem)


@pytest.fixture
def kinds_seen():
    Spy.seen = []
    return Spy.seen


def test_folds_inherit_a_quantity_that_alone_would_read_as_classes(kinds_seen):
    y = ROWS % 5
    X = y[:, None] + np.random.default_rng(0).normal(size=(400, 2))
    model = make_pipeline(Spy(1), Ridge())
    AutoSelector(model, cv=2).fit(X, y)
    HybridMI(model, 1, cv=2).fit(X, y)
    analyze(
        pd.DataFrame(X).assign(y=y), "y", task="regression", estimator=model
    ).assessment.summary()
    assert set(kinds_seen) == {True}


def test_folds_inherit_classes_that_alone_would_read_as_a_quantity(kinds_seen):
    y = ROWS[:120] % 40  # A training fold has only two rows of each class.
    compare_methods({"spy": Spy(1)}, {"codes": (np.c_[y, -y], y)}, n_repeats=1, n_jobs=1)
    assert set(kinds_seen) == {False}
