"""The public plots draw what they are given."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from infosift import MDLP, MRMR, EqualWidth, load_dataset, plot_cuts, plot_ranking, plot_redundancy
from infosift.plot.selection import redundancy


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_ranking_bars_follow_the_selector():
    selector = MRMR(2).fit(*load_dataset("wine"))
    widths = [bar.get_width() for bar in plot_ranking(selector).patches]
    assert widths[:2] == selector.scores_[selector.order_].tolist()


def test_a_copy_is_fully_redundant_and_a_huge_matrix_is_refused():
    x = np.arange(36.0)
    assert redundancy(np.c_[x, -x, x % 2]).iloc[0].tolist() == pytest.approx([1, 1, 0], abs=0.01)
    with pytest.raises(ValueError, match="at most 100"):
        plot_redundancy(np.zeros((3, 101)))


def test_cuts_are_drawn_over_every_present_row():
    X, y = np.append(np.arange(40.0), np.nan)[:, None], np.arange(41) >= 20
    ax = plot_cuts(MDLP().fit(X, y), X, y, 0)
    assert [line[0, 0] for line in ax.collections[-1].get_segments()] == [19.5]
    assert ax.patches[-1].get_data().values.sum() == 40
    assert ax.get_xlabel() == "x0 (1 missing)"


def test_a_continuous_target_gets_its_mean_in_each_bin():
    x = np.arange(40) / 2
    ax = plot_cuts(EqualWidth(2).fit(x[:, None]), x[:, None], x, 0)
    assert [line[0, 1] for line in ax.collections[0].get_segments()] == [4.75, 14.75]
