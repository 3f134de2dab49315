"""ARFF files. The expected values are those that WEKA 3.6.14 reads."""

import pandas as pd
import pytest

from infosift import InputError

T = pd.Timestamp


@pytest.fixture
def arff(read):
    def arff(kind, *rows, **options):
        head = f"% about\n@RELATION t\n@attribute 'x 1' {kind}\n\n@attribute y{{a,b}}\n@data\n"
        frame = read(head + "\n".join(rows), name="t.arff", **options).frame
        return [None if pd.isna(value) else value for value in frame["x 1"]]

    return arff


@pytest.mark.parametrize(
    ("kind", "rows", "expected"),
    [
        ("integer", ["0.25,a", "1.7,b", "?,a"], [0.25, 1.7, None]),
        ("INTEGER [0,9]", ["007,a", "12,b"], [7, 12]),
        ("real % in kg", ["+1e2 a", "'.5'\tb % why", "2.5f,,a,", "NaN,b"], [100, 0.5, 2.5, None]),
        ("numeric", ["1,a,{2}", "{1 b}, {0.5}", "{0 3}", "{}", "{0 ?}"], [1, 0, 3, 0, None]),
        ("{2, 1}", ["1,a", "{1 b}"], ["1", "2"]),
        ("{'?' NA TRUE true}", ["'?',a", "?,a", "NA,a", "TRUE,b"], ["?", None, "NA", "TRUE"]),
        ("{' a',a,'{%,}'}", ["' a',a", '"a",a', "'{%,}',a"], [" a", "a", "{%,}"]),
        ("string", [r"'it\'s\t\101',a", r"a\b,a", "é\u00a0x,a"], ["it's\tA", r"a\b", "é\u00a0x"]),
        ("string", ["1,a", "2,b"], ["1", "2"]),
        ("date", ["2024-01-02T03:04:05,a", "?,a"], [T("2024-01-02 03:04:05"), None]),
        ('date "yy/MM/dd"', ["24/01/02,a", "68/03/14,a"], [T("2024-01-02"), T("1968-03-14")]),
        ("date dd-MM-yyyy", ["01-02-2024,a", "{1 b}"], [T("2024-02-01"), T("1970")]),
        ("date 'MMM yyyy'", ["'Jan 2020',a", "'March 2021',a"], [T("2020-01"), T("2021-03")]),
        ("date 'h:mm a Z'", ["'3:05 PM +0200',a"], [T("1970-01-01 13:05")]),
    ],
)
def test_values(arff, kind, rows, expected):
    assert arff(kind, *rows) == expected


@pytest.mark.parametrize(
    ("kind", "row", "message"),
    [
        ("real", "1", "Row 2 of the data, in line 8, has 1 values for 2"),
        ("real", "1,a,b", "has 3 values"),
        ("real", "{1 a, 0 1}", "rising indices from 0 to 1"),
        ("real", "{2 1}", "rising indices"),
        ("real", "{0 1", "between braces"),
        ("real", "1,}", "a brace"),
        ("real", "x,a", "Row 2, column 'x 1': 'x'"),
        ("real", "1,c", "Row 2, column 'y': 'c' is not among the declared"),
        ("date yyyy-MM", "soon,a", "Row 2.*is not a date"),
    ],
)
def test_a_bad_row_is_named_and_can_be_skipped(arff, kind, row, message):
    with pytest.raises(InputError, match=message):
        arff(kind, "?,a", row)
    assert arff(kind, "?,a", row, skip_rows=2) == [None]


def test_an_unknown_type_names_its_line(arff):
    with pytest.raises(InputError, match=r"line 3 .*float"):
        arff("float", "1,a")


def test_a_relational_attribute_is_set_aside(read):
    bag = "@attribute bag relational\n@attribute f real\n@end bag\n"
    table = read(f"@relation r\n{bag}@attribute y real\n@data\n'1\\n2',5\n", name="t.arff")
    assert table.frame["y"].tolist() == [5] and list(table.set_aside) == ["bag"]


@pytest.mark.parametrize(
    ("n_rows", "n_columns", "limit"), [(12, 100_001, "100,000"), (10_000, 6_000, "50,000,000")]
)
def test_a_huge_sparse_shape_is_refused(read, n_rows, n_columns, limit):
    head = "".join(f"@attribute c{i} numeric\n" for i in range(n_columns))
    with pytest.raises(InputError, match=f"the limit is {limit}"):
        read(f"@relation r\n{head}@data\n" + "{0 1}\n" * n_rows, name="t.arff")
