"""A protocol fitted to a very large or very small dataset."""

import pandas as pd
import pytest

from infosift import load_dataset, study


def test_only_a_dataset_over_a_limit_is_cut_and_it_is_named(capsys):
    data = {"Wine": load_dataset("wine"), "Weather": load_dataset("weather")}
    cut = study.cut_to_size(data, 0, max_rows=14, max_columns=4)
    message = capsys.readouterr().out
    assert "14 of its 178 rows" in message and "4 of its 13 columns" in message
    assert "Weather" not in message
    pd.testing.assert_frame_equal(cut["Weather"][0], data["Weather"][0])

    (X, y), (all_X, all_y) = cut["Wine"], data["Wine"]
    assert X.shape == (14, 4) and X.index.is_unique and y.nunique() == 3
    assert X.equals(all_X.loc[X.index, X.columns]) and y.equals(all_y[X.index])
    assert study.cut_to_size(data, 0, max_rows=99, max_columns=4, max_cells=59)["Wine"][0].equals(X)
    with pytest.raises(ValueError, match="max_columns must be at least 1"):
        study.cut_to_size(data, 0, max_rows=14, max_columns=0)


def test_folds_are_fewer_only_if_no_class_can_fill_them(capsys):
    play = load_dataset("weather")[1]
    assert study.possible_folds("Weather", play, 9) == 9 and not capsys.readouterr().out
    assert study.possible_folds("Weather", play, 10) == 9
    assert "Weather gets 9 folds, not 10" in capsys.readouterr().out
