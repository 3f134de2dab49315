"""Files as people save them give the clean file's table, or one line that names the cause."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infosift.files import InputError, ReadOptions, limits, read_file, write_csv

CLEAN = """size,weight,city,seen,label
1200,1.5,Zürich,2024-01-31,yes
35,,São Paulo,2024-02-01,no
7,-2250.25,Málaga,2024-03-02,yes
"""
EXPECTED = pd.DataFrame(
    {
        "size": [1200, 35, 7],
        "weight": [1.5, np.nan, -2250.25],
        "city": pd.Categorical(["Zürich", "São Paulo", "Málaga"]),
        "seen": pd.to_datetime(["2024-01-31", "2024-02-01", "2024-03-02"]),
        "label": pd.Categorical(["yes", "no", "yes"]),
    }
)
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


SAME_TABLE = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("2250", "2.250"),
    "thousands commas": CLEAN.replace("1200", '"1,200"'),
    "currency": CLEAN.replace("1.5", "$1.50").replace("-2250.25", '"-$2,250.25"'),
    "accounting": CLEAN.replace("1.5", "₹1.50").replace("-2250.25", '"(₹2,250.25)"'),
    "dash": CLEAN.replace(",,", ",\u2013,"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("ü", "u\u0308"),
    "padding": CLEAN.replace("Paulo", "Paulo\0\0"),
    "blank rows": CLEAN.replace("no\n", "no\n\n  \n,,,,\n") + "\n",
    "title": "Survey, spring\n\n" + CLEAN,
    "padded title": "Survey,,,,\n,,,,\n" + CLEAN,
    "group names": "body,body,place,time,outcome\n" + CLEAN,
    "totals": CLEAN + "Total,3,,,\n",
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "spaces": CLEAN.replace(",", " , "),
    "question mark": CLEAN.replace(",,", ",?,"),
    "NA": CLEAN.replace(",,", ",NA,"),
    "day first": CLEAN.replace("2024-01-31", "31/01/2024")
    .replace("2024-02-01", "01/02/2024")
    .replace("2024-03-02", "02/03/2024"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_other_forms_give_the_clean_table(read, form):
    pd.testing.assert_frame_equal(read(SAME_TABLE[form], "label").frame, EXPECTED)


def test_euro_signs_in_a_windows_file(read):
    assert read("x;y\n5 €;a\n6 €;b\n".encode("cp1252")).frame["x"].tolist() == [5, 6]


def test_parquet(tmp_path):
    EXPECTED.astype({"city": "str"}).to_parquet(tmp_path / "t.parquet")
    pd.testing.assert_frame_equal(read_file(tmp_path / "t.parquet").frame, EXPECTED)


def test_the_sheet_with_the_target_is_read(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.XLSX", engine="openpyxl") as book:
        pd.DataFrame({"about": ["a survey"]}).to_excel(book, sheet_name="Notes", index=False)
        EXPECTED.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    table = read_file(tmp_path / "t.XLSX", "label")
    pd.testing.assert_frame_equal(table.frame, EXPECTED)
    assert "Sheet 'Data'" in table.notes[-1]


@pytest.mark.parametrize("decimal", [None, ","])
def test_stored_numbers_keep_their_value_beside_typed_decimal_commas(tmp_path, decimal):
    frame = pd.DataFrame({"stored": [1.125, 2.375], "mixed": ["1,5", 2.125]})
    frame.to_excel(tmp_path / "t.xlsx", index=False)
    table = read_file(tmp_path / "t.xlsx", options=ReadOptions(decimal=decimal))
    assert table.frame.to_dict("list") == {"stored": [1.125, 2.375], "mixed": [1.5, 2.125]}


@pytest.mark.parametrize("n_rows", [150, 200, 600])
def test_a_late_decimal_comma_does_not_change_stored_numbers(tmp_path, n_rows):
    frame = pd.DataFrame({"a": "p", "b": "q", "stored": 1.125, "mixed": [1] * n_rows}, dtype=object)
    frame.loc[n_rows - 1, "mixed"] = "1,5"
    frame.to_excel(tmp_path / "t.xlsx", index=False)
    assert read_file(tmp_path / "t.xlsx").frame.iloc[-1].tolist() == ["p", "q", 1.125, 1.5]


@pytest.mark.parametrize(
    "layout",
    ["%d.%m.%y", "%d-%b-%y", "%m/%d/%y", "%m/%d/%y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%b %d %Y"],
)
def test_date_layouts(read, layout):
    step = "37h" if "%M" in layout else "2D"
    dates = pd.date_range("2024-05-01 12:30" if "%M" in layout else "2024-05-01", None, 30, step)
    frame = read("x,y\n" + "".join(f"{date:{layout}},a\n" for date in dates)).frame
    assert frame["x"].tolist() == dates.tolist()


@pytest.mark.parametrize("value", ["5 kg", "80 m²", "USD 5.50", "R$ 5", "Ł5", "08:30", "2012-13"])
def test_nearly_a_number_is_never_a_category_in_silence(read, value):
    [note] = read(f"x,code\n{value},P001\n").notes
    assert repr(value) in note


def test_a_missing_code_matches_however_the_number_is_spelled(read):
    frame = read("x,y\n-999.0,a\n-999,b\n1.5,a\n", missing=["-999"]).frame
    assert frame["x"].isna().tolist() == [True, True, False]


def test_text_that_looks_missing_or_numeric_stays_text(read):
    frame = read("code,zip,x\nNA,01234,1\nNone,99999,2\n007,?,3\n").frame
    assert frame["code"].tolist() == ["NA", "None", "007"]
    assert list(frame["zip"].cat.categories) == ["01234", "99999"]


def test_recurring_levels_among_numbers_become_categories_with_a_note(read):
    table = read("children,y\n" + "0,a\n1,b\n3+,a\n" * 3)
    assert list(table.frame["children"].cat.categories) == ["0", "1", "3+"]
    assert "'3+'" in table.notes[0]


@pytest.mark.parametrize(
    ("content", "message", "options", "first"),
    [
        ("x,y\n1,a\n\n2,b\n4x,a\n", "Row 5, column 'x': '4x'", {"missing": ["4x"]}, 1),
        ("x,y\nkg,\n1,a\n2,b\n", "Row 2.*--skip-row", {"skip_rows": [2]}, 1),
        ("x,y\n1,a\n \n2,b,c\n3,a\n", "Row 4 has 3 fields", {"skip_rows": [4]}, 1),
        ("x;y\n1.234;a\n987;b\n", "Row 2.*--decimal", {"decimal": ","}, 1234),
        ('x,y\n"1,234",a\n987,b\n', "Row 2.*--decimal", {"decimal": ","}, 1.234),
        ("x,y\n1,a\nlow,b\n2,a\n", "--categorical 'x'", {"categorical": ["x"]}, "1"),
        ("x y\n1 a\n2 b\n", "--separator", {"separator": " "}, 1),
        (
            "x,y\n01/02/2024,a\n03/04/2024,b\n",
            "--date-order",
            {"date_order": "day-first"},
            pd.Timestamp("2024-02-01"),
        ),
    ],
)
def test_ambiguity_names_an_option_that_settles_it(read, content, message, options, first):
    with pytest.raises(InputError, match=message):
        read(content)
    assert read(content, **options).frame["x"][0] == first


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "t.csv", "empty"),
        ("\n \n", "t.csv", "empty"),
        ("a,label\n", "t.csv", "no rows"),
        (b"\x1f\x8b\x08\0,\0\n", "t.csv", "not text"),
        ("a,a,label\n1,2,3\n", "t.csv", "Duplicate header 'a' in columns 1 and 2"),
        ("a,lable\n1,2\n", "t.csv", "Did you mean 'lable'"),
        ("a;label\n1,5;x\n2,5;y\n3.5;x\n", "t.csv", "Row 4.*--decimal"),
        (CLEAN.replace("yes", '"yes', 1), "t.csv", "Row 2 opens a quote"),
        (CLEAN.replace("03-02", "13-45"), "t.csv", "Row 4.*among the dates"),
        (CLEAN, "t.xlsx", "Cannot read"),
        (CLEAN, "t.parquet", "Cannot read"),
        (CLEAN, "t.arff", "Cannot read"),
    ],
)
def test_faults_get_one_line(read, content, name, message):
    with pytest.raises(InputError, match=message) as caught:
        read(content, "label", name)
    assert "\n" not in str(caught.value)


def test_size_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 10)
    with pytest.raises(InputError, match="the limit is 10 cells"):
        read(CLEAN)


def test_formulas_are_written_as_text(tmp_path):
    frame = pd.DataFrame({"=1+1": pd.Categorical(["@x", "-5", "-a", None]), "n": [-1, 2, 3, 4]})
    write_csv(frame, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text() == "'=1+1,n\n'@x,-1\n-5,2\n'-a,3\n,4\n"


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=8))
def test_numbers_survive_writing_and_reading(tmp_path_factory, values):
    path = tmp_path_factory.mktemp("round") / "t.csv"
    write_csv(pd.DataFrame({"x": values, "y": "a"}), path)
    assert read_file(path).frame["x"].tolist() == values


def test_commas_quotes_and_dates_survive_writing(tmp_path):
    frame = EXPECTED.assign(city=pd.Categorical(['a, "b"', "c\nd", None]))
    frame.loc[1, "seen"] = pd.NaT
    write_csv(frame, tmp_path / "t.csv")
    pd.testing.assert_frame_equal(read_file(tmp_path / "t.csv").frame, frame)


@pytest.mark.parametrize(
    ("encoding", "name", "values"),
    [
        ("cp1252", "area m²", [1.5, 2.5]),
        ("cp1252", "Größe", [1.5, 2.5]),
        ("cp1251", "город", ["Москва", "Казань", "Пермь"]),
        ("cp932", "都市", ["東京", "大阪", "京都"]),
        ("cp932", "都市", ["とうきょう\uff5e", "おおさか"]),
        ("cp1250", "miasto", ["Łódź", "Gdańsk", "Wrocław"]),
        ("gbk", "城市", ["北京", "上海", "广州"]),
        ("cp949", "도시", ["서울", "부산"]),
        ("utf-16", "Größe", [1.5, 2.5]),
        ("utf-16-le", "Größe", [1.5, 2.5]),
        ("utf-32", "Größe", [1.5, 2.5]),
    ],
)
def test_encodings(read, encoding, name, values):
    text = pd.DataFrame({"id": range(500), name: np.resize(values, 500), "y": "a"}).to_csv()
    pd.testing.assert_frame_equal(read(text.encode(encoding)).frame, read(text).frame)


def test_the_first_accent_may_come_late(read):
    text = "x,city\n" + "1,Newcastle upon Tyne\n" * 30_000 + "2,Zürich\n3,Málaga\n"
    assert read(text.encode("cp1252")).frame["city"].iloc[-2:].tolist() == ["Zürich", "Málaga"]


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_a_wrong_encoding_is_named(read, encoding):
    with pytest.raises(InputError, match=f"not {encoding} throughout"):
        read(CLEAN.encode("cp1252"), encoding=encoding)


def test_one_value_needs_no_list(read):
    options = {"missing": "-999", "skip_rows": 12, "drop": "notes", "categorical": "code"}
    frame = read("x,code,notes\n" + "-999,1,a\n9,2,b\n" * 5 + "units,,\n", **options).frame
    assert frame.fillna({"x": 0}).to_dict("list") == {"x": [0, 9] * 5, "code": ["1", "2"] * 5}


@pytest.mark.parametrize("options", [{"decimal": ";"}, {"date_order": "dmy"}, {"skip_rows": "a"}])
def test_a_senseless_option_is_refused(options):
    with pytest.raises(InputError, match=repr(*options.values())):
        ReadOptions(**options)
