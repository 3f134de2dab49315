"""Merged cells, and cells far from the table."""

import zipfile

import openpyxl
import pytest

from infosift import InputError, read_file


def save_xlsx(path, rows, merged=(), **cells):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for span in merged:
        book.active.merge_cells(span)
    for address, value in cells.items():
        book.active[address] = value
    book.save(path)
    return path


def save_ods(path, rows):
    """Each row is its attributes and its cells, each of which is attributes and a text."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = ""
    for row, cells in rows:
        body += f"<table:table-row {row}>"
        for cell, text in cells:
            value = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
            body += f"<table:table-cell {cell}{value}</table:table-cell>"
        body += "</table:table-row>"
    table = (
        f'<office:spreadsheet><table:table table:name="S">{body}</table:table></office:spreadsheet>'
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<document {spaces}>{table}</document>")
    return path


def test_merged_cells_fill_their_range(tmp_path):
    rows = [[None, "site", "x", "z"], *([None, "ns"[i // 2], i, 9] for i in range(4))]
    path = save_xlsx(tmp_path / "t.xlsx", rows, ["B2:B3", "B4:B1000", "C2:D2"])
    expected = {"site": [*"nnss"], "x": [0, 1, 2, 3], "z": [0, 9, 9, 9]}
    assert read_file(path).frame.to_dict("list") == expected


@pytest.mark.parametrize("target", [None, "y", "size"])
def test_a_merged_title_and_a_header_of_two_rows(tmp_path, target):
    rows = [
        ["Survey"],
        ["site", "Body", None, "y"],
        [None, "size", "mass"],
        *[["n", 1, 2, "a"]] * 3,
    ]
    path = save_xlsx(tmp_path / "t.xlsx", rows, ["A1:D1", "A2:A3", "B2:C2", "D2:D3"])
    expected = [{"site": "n", "size": 1, "mass": 2, "y": "a"}] * 3
    assert read_file(path, target).frame.to_dict("records") == expected


def test_a_remark_across_the_table_is_no_class(tmp_path):
    path = save_xlsx(tmp_path / "t.xlsx", [["site", "y"], ["n", "a"], ["Source: us"]], ["A3:B3"])
    assert list(read_file(path).frame["y"].cat.categories) == ["a"]


ODS_ROWS = [
    ("", [("", "site"), ("", "y")]),
    ("", [('table:number-rows-spanned="2"', "north"), ("", "a")]),
    ("", [("", None), ("", "b")]),
    ('table:number-rows-repeated="1000000"', [('table:number-columns-repeated="1024"', None)]),
]


def test_merged_cells_in_open_document(tmp_path):
    assert read_file(save_ods(tmp_path / "t.ods", ODS_ROWS)).frame["site"].tolist() == ["north"] * 2


def test_a_far_cell_is_refused_before_the_sheet_is_loaded(tmp_path):
    stray = ("", [('table:number-columns-repeated="11"', None), ("", "oops")])
    for path in (
        save_xlsx(tmp_path / "t.xlsx", [["x", "y"], [1, "a"]], L1000004="oops"),
        save_ods(tmp_path / "t.ods", [*ODS_ROWS, stray]),
    ):
        with pytest.raises(InputError, match=r"row 1,000,004 and column 12,.*stray cell"):
            read_file(path, "y")


def test_far_formatting_and_other_sheets_do_no_harm(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "oops"
    sheet = book.create_sheet("Data")
    sheet.append(["x", "y"])
    sheet.append([1, "a"])
    sheet["XFD1048576"].number_format = "0.00"
    book.save(tmp_path / "t.xlsx")
    assert read_file(tmp_path / "t.xlsx", "y").frame.to_dict("list") == {"x": [1], "y": ["a"]}
