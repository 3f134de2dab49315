"""`analyze`, from a file or a frame to the saved report."""

import html

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from sklearn.linear_model import LinearRegression

from infosift import InputError, analyze

N = 300


@pytest.fixture
def houses():
    random = np.random.default_rng(0)
    size, town = random.normal(size=N).round(3), random.choice(["north", "south"], N)
    price = 3 * size + 2 * (town == "north") + random.normal(size=N)
    columns = {"noise": random.random(N).round(3), "size": size, "town": town}
    return pd.DataFrame(columns).assign(price=price.round(3))


def test_the_report_of_a_quantity(houses, tmp_path):
    report = analyze(houses, "price")
    report.save(tmp_path)
    assert report.ranking.query("selected")["column"].tolist() == ["size", "town"]
    selected, everything, constant = report.assessment.errors["error"]
    assert [selected, everything] == pytest.approx([1, 1], abs=0.12)  # the noise's deviation
    assert constant == pytest.approx(houses["price"].std(), rel=0.02)
    means = pd.read_csv(tmp_path / "bins.csv").query("column == 'town'")["mean_target"]
    assert means.tolist() == pytest.approx(houses.groupby("town")["price"].mean().tolist())
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "reduced.csv"), houses.iloc[:, 1:])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert f"a root mean squared error of <strong>{selected:.4g}<" in page
    assert "Misclassified" not in page


def test_groups_expose_a_column_that_only_recognises_the_patient(tmp_path):
    random, patient = np.random.default_rng(0), np.repeat(np.arange(30), 10)
    visits = pd.DataFrame({"patient": patient, "tag": [f"t{p}" for p in patient]})
    visits["ill"] = random.permutation(np.arange(30) % 2)[patient]
    leaky, grouped = (
        analyze(visits, "ill", drop=["patient"]),
        analyze(visits, "ill", group="patient"),
    )
    assert leaky.assessment.errors["error"].iloc[0] == 0
    assert grouped.assessment.errors["error"].min() > 0.4 and not grouped.ranking["selected"].any()
    grouped.save(tmp_path)
    assert list(pd.read_csv(tmp_path / "reduced.csv")) == ["patient", "ill"]
    assert "Rows with the same “patient” stay on one side" in grouped.page


def test_time_exposes_a_column_that_only_recognises_the_day(tmp_path):
    random, day = np.random.default_rng(0), np.random.default_rng(1).permutation(N) % 30
    sales = pd.DataFrame({"day": pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D")})
    sales = sales.assign(tag=[f"t{d}" for d in day], sold=random.normal(size=30)[day])
    leaky, later = analyze(sales, "sold", drop=["day"]), analyze(sales, "sold", time="day")
    assert leaky.assessment.errors["error"].iloc[0] < 0.1
    assert later.assessment.errors["error"].min() > 0.5
    later.save(tmp_path)
    written = pd.read_csv(tmp_path / "reduced.csv", parse_dates=["day"])
    assert written["day"].tolist() == sales["day"].tolist()  # in the table's order
    assert "Test rows are always later, by “day”" in later.page


def test_a_file_and_every_kind_of_frame_give_one_answer(houses, tmp_path):
    houses.loc[::9, "town"] = None
    houses.to_csv(tmp_path / "houses.csv", index=False)
    expected, before = analyze(tmp_path / "houses.csv", "PRICE").ranking, houses.copy()
    shuffled_index = houses.set_axis(np.arange(N) % 7)
    for frame in (
        houses,
        shuffled_index,
        houses.astype(object),
        pl.from_pandas(houses),
        pa.table(houses),
        pa.table(shuffled_index),
    ):
        pd.testing.assert_frame_equal(analyze(frame, "price").ranking, expected)
    pd.testing.assert_frame_equal(houses, before)


def test_a_column_may_be_called_0_and_one_name_needs_no_list(houses):
    frame = houses.set_axis([1, 2, "ab", 4], axis=1)
    frame[0] = np.arange(N) // 10
    roles = analyze(frame, 4, group=0, keep=1, drop="ab").data.columns.set_index("column")["role"]
    assert roles.to_dict() == {"1": "kept", "2": "candidate", "4": "target", "0": "group"}


def test_intervals_periods_and_huge_integers_are_read(houses):
    frame = houses.assign(
        price=pd.qcut(houses["price"], 3),
        size=pd.cut(houses["size"].mask(houses.index == 0), 4),
        month=pd.period_range("2000-01", periods=N, freq="M"),
        huge=[2**70, 2**70 + 1] * (N // 2),
    )
    columns = analyze(frame, "price").data.columns.set_index("column")
    assert columns.loc[["price", "size", "month", "huge"]].to_numpy()[:, :3].tolist() == [
        ["category", 3, 0],
        ["category", 4, 1],
        ["date", N, 0],
        ["category", 2, 0],
    ]


def test_a_notebook_shows_the_page_and_no_stray_figure(houses):
    style, figures = dict(plt.rcParams), plt.get_fignums()
    report = analyze(houses, "price")
    assert html.escape(report.page) in report._repr_html_()
    assert plt.get_fignums() == figures and plt.rcParams["font.size"] == style["font.size"]


def test_saving_never_replaces_a_users_file(houses, tmp_path):
    (tmp_path / "bins.csv").write_text("mine")
    with pytest.raises(InputError, match=r"bins\.csv is in the way"):
        analyze(houses, "price").save(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "prize"}, "Did you mean 'price'"),
        ({"target": ""}, "Name the target"),
        ({"target": pd.Series([0, 1])}, "Name the target"),
        ({"table": [[1, 2]]}, "a path or a data frame"),
        ({"target": "town", "estimator": LinearRegression()}, "is for regression"),
        ({"dorp": ["size"]}, "'dorp'. Did you mean 'drop'"),
    ],
)
def test_bad_input_is_a_typed_error(houses, options, message):
    with pytest.raises(InputError, match=message):
        analyze(**{"table": houses, "target": "price"} | options)
