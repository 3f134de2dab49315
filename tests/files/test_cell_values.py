"""Long integers, two-digit years and months keep their meaning."""

import pandas as pd
import pytest

from infosift import InputError


@pytest.fixture
def column(read):
    def column(*texts, **options):
        return read("x\ty\n" + "".join(f"{text}\ta\n" for text in texts), **options).frame["x"]

    return column


@pytest.mark.parametrize("first", [2**53, 9400111899223197, -(2**62), 2**63 + 5])
@pytest.mark.parametrize("spelling", ["{}", "{:,}", "{}.0"])
def test_long_integers_are_exact(column, first, spelling):
    values = [first, first + 1, first - 1]
    texts = [spelling.format(value) for value in values]
    assert column(*texts).tolist() == values
    assert column(*texts, "NA", "-9.0", missing=-9).tolist() == [*values, pd.NA, pd.NA]


def test_integers_past_64_bits_are_categories_unless_forced(column):
    assert column(2**70, 2**70 + 1).tolist() == [str(2**70), str(2**70 + 1)]
    assert column(2**70, 1, numeric="x").tolist() == [2.0**70, 1]
    assert column("1e20", "0.5").tolist() == [1e20, 0.5]


@pytest.mark.parametrize("layout", ["%d/%m/%y", "%d.%m.%y", "%d-%m-%y", "%d%b%y", "%b-%y"])
@pytest.mark.parametrize("years", [(1955, 1971), (1935, 2005), (1995, 2024), (2020, 2045)])
def test_two_digit_years_get_their_centuries(column, layout, years):
    day = 25 if "%d" in layout else 1
    dates = [pd.Timestamp(year, 3, day) for year in range(years[0], years[1] + 1)]
    assert column(*(f"{date:{layout}}" for date in dates)).tolist() == dates


@pytest.mark.parametrize("years", [range(100), [30, 60, 95]])
def test_years_all_round_the_century_are_refused(column, years):
    with pytest.raises(InputError, match="centuries are unclear"):
        column(*(f"25/03/{year:02}" for year in years))


@pytest.mark.parametrize(
    "layout", ["%b-%Y", "%B %Y", "%Y-%m", "%m/%Y", "%Y/%m", "%Ym%m", "%Y %b", "%b%Y", "%d%b%Y"]
)
def test_months_are_dates(column, layout):
    months = pd.date_range("2017-05-01", periods=14, freq="MS")
    assert column(*months.strftime(layout)).tolist() == months.tolist()


@pytest.mark.parametrize(
    "texts",
    [("2010-11", "2011-12", "2012-13"), ("MARCH1", "SEPT10", "DEC1"), ("Mar 15", "Apr 14")],
)
def test_codes_that_resemble_months_stay_text(column, texts):
    assert column(*texts).tolist() == list(texts)
