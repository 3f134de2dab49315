"""Text files as R and Orange write them, and tables with their variables in rows."""

import pytest

from infosift import InputError, analyze


def cells(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


# One data frame in R's ways. Its first `said` is the text "NA", and its last is missing.
R_ROWS = '"dose"_"said"_"ok"\n"7"_1.5_"NA"_TRUE\n"3"_NA_"a \\"b\\", c"_NA\n"5"_2_NA_FALSE\n'
R_CSV = '""_' + R_ROWS.replace("\\", '"')
R_EXPORTS = {
    "write.csv": R_CSV.replace("_", ","),
    "write.csv2": R_CSV.replace("_", ";").replace(".", ","),
    "write.table": R_ROWS.replace("_", " "),
    "write.table with tabs": R_ROWS.replace("_", "\t"),
    "write.table with commas": R_ROWS.replace("_", ","),
}


@pytest.mark.parametrize("target", [None, "ok"])
@pytest.mark.parametrize("form", R_EXPORTS)
def test_r_exports(read, form, target):
    assert cells(read(R_EXPORTS[form], target).frame) == {
        "column_1": [7, 3, 5],
        "dose": [1.5, None, 2],
        "said": ["NA", 'a "b", c', None],
        "ok": ["true", None, "false"],
    }


@pytest.mark.parametrize("separator", " \t,")
def test_r_row_names_without_quotes(read, separator):
    frame = read("dose cured\nrat 1.5 yes\ncat 2 NA\nbat 3 no\n".replace(" ", separator)).frame
    assert cells(frame.iloc[:2]) == {
        "column_1": ["rat", "cat"],
        "dose": [1.5, 2],
        "cured": ["yes", None],
    }


def test_a_bare_na_among_bare_text_is_a_category_with_a_note(read):
    table = read('"country","x"\nNA,1\nZA,2\n')
    assert table.frame["country"].tolist() == ["NA", "ZA"]
    assert "--missing" in table.notes[0]


def test_a_backslash_before_a_closing_quote_is_no_escape(read):
    assert read('"dir","x"\n"C:\\a\\",1\n"D:\\",2\n').frame["dir"].tolist() == ["C:\\a\\", "D:\\"]


def test_an_extra_field_is_not_always_a_row_name(read):
    assert cells(read("x,y\n1,a,\n2,b,\n3,a,\n").frame) == {"x": [1, 2, 3], "y": ["a", "b", "a"]}
    with pytest.raises(InputError, match="Row 2 has 3 fields"):
        read("x,y\n7,5,a\n2,25,b\n4,5,a\n")


def test_columns_lined_up_with_spaces_are_not_guessed(read):
    with pytest.raises(InputError, match="one column"):
        read("a  y\n 1 10\n10  1\n", "y")


ORANGE_ROWS = "".join(f"{i % 3}\t{i * 7 % 11}.5\tp{i % 2}\t{'ny?'[i % 3]}\n" for i in range(30))


@pytest.mark.parametrize(
    "header",
    [
        "grade\tdose\tward\tcured\nd\tc\td\td\n\t\tm\tc\n",
        "grade\tdose\tward\tcured\n0 1 2\tcontinuous\tstring\tn y\n\tunit=mg\tmeta\tclass\n",
        "grade\tdose\tward\tcured\ndiscrete\t\t\t\n\t\tignore\n",
        "D#grade\tC#dose\tmS#ward\tcD#cured\n",
    ],
)
def test_orange_declares_types_and_roles(tmp_path, header):
    (tmp_path / "t.tab").write_text(header + ORANGE_ROWS)
    data = analyze(tmp_path / "t.tab", "cured").data
    assert data.columns[["column", "type", "distinct"]].to_numpy().tolist() == [
        ["grade", "category", 3],
        ["dose", "number", 11],
        ["ward", "category", 2],
        ["cured", "category", 2],
    ]
    assert list(data.X) == ["grade", "dose"] and len(data.frame) == 30


def test_single_letters_may_be_data(read):
    assert len(read("cap,stalk\nc,s\nw,c\nx,y\n").frame) == 3


@pytest.mark.parametrize("corner", ["gene,", ",", ""])
@pytest.mark.parametrize("status", [["no", "yes", "no", "yes"], [0.5, 1.5, 2.5, 3.5]])
@pytest.mark.parametrize("position", [0, 3, 20])
def test_variables_in_rows_are_transposed(read, corner, status, position):
    lines = [f"g{g},{g}.1,{g}.2,{g}.3,{g}.4" for g in range(20)]
    lines.insert(position, ",".join(map(str, ["status", *status])))
    table = read("\n".join([f"{corner}a,b,c,d", *lines]), "Status")
    assert table.frame.shape == (4, 22) and "transposed" in table.notes[-1]
    assert table.frame.iloc[:, 0].tolist() == [*"abcd"]
    assert table.frame["status"].tolist() == status
    assert table.frame["g7"].tolist() == [7.1, 7.2, 7.3, 7.4]


def test_a_description_of_the_genes_is_no_sample(read):
    frame = read("gene,about,a,b,c\ng1,kinase,1,2,3\nstatus,,no,yes,no\n", "status").frame
    assert frame["g1"].tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("status,no,yes,no\ng1,1,2,3\n", "transpose"),
        ("gene,a,b,c\ng1,1,2,3\ng1,1,2,3\nstatus,no,yes,no\n", "transposed. Duplicate header 'g1'"),
        ("gene,a,b,c\ng1,1,2x,3\nstatus,no,yes,no\n", "Row 'g1', column 3: '2x'"),
    ],
)
def test_faults_in_a_transposed_table(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content, "status")
