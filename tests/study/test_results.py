"""Writing results, and drawing them."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from infosift import study


def test_timings_are_written_but_not_shown(tmp_path):
    table = pd.DataFrame({"error": [0.5], "seconds_fit": [2.0]}, pd.Index(["a"], name="dataset"))
    assert list(study.Results("any", tmp_path).table("t", table)) == ["error"]
    assert (tmp_path / "t.csv").read_text() == "dataset,error,seconds_fit\na,0.5,2\n"
    assert study.Results("any").folder.parts[-2:] == ("runs", "any")


def test_a_failed_write_leaves_the_earlier_file(tmp_path):
    class Unprintable:
        def __str__(self):
            raise RuntimeError("half way")

    results = study.Results("any", tmp_path)
    results.table("t", pd.DataFrame({"a": [1]}))
    with pytest.raises(RuntimeError, match="half way"):
        results.table("t", pd.DataFrame({"b": [2, Unprintable()]}))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"t.csv": "a\n1\n"}


def test_a_figure_comes_with_the_numbers_that_it_draws(tmp_path):
    ours = pd.DataFrame({"m": [1.0, 2.0]}, pd.Index(["a", "b"], name="dataset"))
    figure = Figure(figsize=(2, 1))
    ax = figure.subplots()
    drawn = study.bars_with_published(ax, ours.rename_axis(columns="method"), ours[::-1] + 2)
    assert [bar.get_height() for bar in ax.patches] == [1, 2]
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [[0, 3], [1, 4]], atol=1e-12)
    study.Results("any", tmp_path).figure("f", figure, drawn)
    assert (tmp_path / "f.csv").read_text() == "dataset,method,ours,published\na,m,1,3\nb,m,2,4\n"
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")
