"""The replayed toolbox oddities do what their docstrings say."""

import numpy as np
from sklearn.metrics import mutual_info_score

from infosift import MDLP, MRMR, load_dataset
from infosift.papers.asu import FaultyMRMR, RawIfUncutMDLP, Rounding, asu_fcbf


def test_an_uncut_column_keeps_its_values_and_a_cut_one_becomes_bins():
    X, y = np.c_[np.arange(20) / 7, np.arange(20) % 2 * 5.5], np.arange(20) % 2
    discretizer = RawIfUncutMDLP().fit(X, y)
    assert discretizer.transform([[0.3, 9.0], [-4.5, 1.0]]).tolist() == [[0.3, 1], [-4.5, 0]]


def test_halves_round_away_from_zero():
    rounded = Rounding().fit_transform([[-1.5, -0.4, 0.5, 2.5, 3.0]])
    assert rounded.tolist() == [[-2, 0, 1, 3, 3]]


def test_fcbf_cannot_see_a_column_that_rounds_to_a_constant():
    y = np.arange(40) % 2
    assert asu_fcbf().fit(np.c_[0.4 * y, y * (np.arange(40) > 9)], y).order_.tolist() == [1]


def test_faulty_mrmr_equals_its_slow_twin_and_not_mrmr():
    X, y = load_dataset("wine")
    codes = np.asarray(MDLP().fit_transform(X, y))

    def bits(a, b):
        return mutual_info_score(a, b) / np.log(2)

    relevance = [bits(column, y) for column in codes.T]
    falling, order = sorted(relevance, reverse=True), [int(np.argmax(relevance))]
    while len(order) < 5:
        scores = {
            j: -falling[j] / (sum(bits(codes[:, j], codes[:, s]) for s in order) / 5 + 0.01)
            for j in range(13)
            if j not in order
        }
        order.append(max(scores, key=scores.get))
    assert FaultyMRMR(5).fit(codes, y).order_.tolist() == order
    assert set(MRMR(5, scheme="quotient", discretizer=None).fit(codes, y).order_) != set(order)


def test_faulty_mrmr_breaks_ties_by_relevance():
    y = np.arange(40) % 2
    weak, fair, blank = y * (np.arange(40) > 29), y * (np.arange(40) > 9), np.zeros(40)
    # Positions 3 and 4 both read the zero relevance of a blank column.
    assert FaultyMRMR(2).fit(np.c_[y, blank, blank, weak, fair], y).order_.tolist() == [0, 4]
