"""The held-out estimate and the page."""

import base64
import re
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

from infosift import AutoSelector
from infosift.files import TableFile
from infosift.report.assessment import assess, fit_selector, make_folds
from infosift.report.results import Report
from infosift.report.roles import assign_roles

QUICK = AutoSelector(methods=["InformationGain"], max_features=20, cv=3)
NAMES = ["<script>", "=1+1", "$a^$"]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def make_problem(n_rows=90, names=NAMES, gap=10.0, extra=None, **roles):
    """The first column separates the classes by `gap`; the others are noise."""
    y = np.arange(n_rows) % 3 == 0
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(n_rows, len(names))), columns=names)
    frame[names[0]] += gap * y
    frame = frame.assign(y=pd.Categorical(np.where(y, "_$b^$", "<i>")), **(extra or {}))
    return assign_roles(TableFile(frame, []), "y", **roles)


def test_a_separating_column_gives_no_error_and_is_selected_in_every_fold():
    result = assess(QUICK, make_problem(gap=100))
    assert result.errors["error"].tolist() == pytest.approx([0, 0, 1 / 3])
    assert result.errors["balanced_error"].tolist() == [0, 0, 0.5]
    assert result.times_selected.iloc[0] == 5 > result.times_selected.iloc[1:].sum()
    assert result.stability > 0.5


def test_selecting_from_wide_noise_is_not_reported_as_skill():
    noise = make_problem(62, [f"g{j}" for j in range(2000)], gap=0)
    assert assess(QUICK, noise).errors.loc["Selected columns", "balanced_error"] > 0.4


def test_folds_keep_groups_whole():
    problem = make_problem(extra={"g": np.arange(90) // 6}, group="g")
    for train, test in make_folds(problem, 0):
        assert not set(train // 6) & set(test // 6)


def test_folds_test_only_later_moments():
    problem = make_problem(extra={"t": np.arange(90) % 7}, time="t")
    times = problem.frame["t"][problem.X.index].to_numpy()
    assert all(times[train].max() < times[test].min() for train, test in make_folds(problem, 0))


def test_an_early_fold_with_one_class_falls_back_on_the_constant():
    problem = make_problem(extra={"t": np.arange(90) % 3}, time="t")
    assert assess(QUICK, problem).errors["columns"]["Selected columns"] < 1


def test_names_stay_text_in_the_page_and_its_plots(tmp_path):
    problem = make_problem()
    Report(problem, fit_selector(QUICK, problem), tmp_path / "<script>.csv").save(tmp_path)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert not re.search("<script|<i>|https?:", page)
    images = [base64.b64decode(text) for text in re.findall('base64,([^"]+)', page)]
    texts = [set(ElementTree.fromstring(image).itertext()) for image in images]
    assert [set(NAMES) <= text for text in texts] == [False, True, True, True]
    assert "_$b^$" in texts[-1]
