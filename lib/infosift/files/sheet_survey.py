"""What calamine does not tell of a workbook's sheets, read from their XML.

calamine stores the whole rectangle around a sheet's cells, at 32 bytes each, before it tells the
size. It also reads no merged cells from OpenDocument files.
"""

import re
import zipfile
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree

from infosift.files.limits import check_shape, check_unpacked_size
from infosift.files.options import InputError

Range = tuple[tuple[int, int], tuple[int, int]]  # top left and bottom right, from 0
MAX_EMPTY_AREA, MIN_FILLED_SHARE = 10_000_000, 0.02
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^<>/]*>\s*<(?!/)')
_BLOCK_BYTES = 1 << 22
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


class SheetSurvey:
    """Refuses sheets that are vast but nearly empty. `merges` is filled for OpenDocument only."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.parts: dict[str, str] = {}
        self.merges: dict[str, list[Range]] = {}
        if path.suffix.lower() == ".xls" or not zipfile.is_zipfile(path):
            return
        with zipfile.ZipFile(path) as archive:
            check_unpacked_size(path, sum(member.file_size for member in archive.infolist()))
            if "xl/workbook.xml" in archive.namelist():
                self.parts = _excel_parts(archive)
            elif "content.xml" in archive.namelist():  # calamine loads all its sheets at once
                self.merges = _survey_open_document(archive)

    def check(self, name: str) -> None:
        """Refuse a sheet that should not be loaded."""
        if name not in self.parts:
            return
        filled, height, letters = 0, 0, {b"A"}
        with zipfile.ZipFile(self.path) as archive, archive.open(self.parts[name]) as sheet:
            block = b""
            while more := sheet.read(_BLOCK_BYTES):
                block = block[-200:] + more  # A cell may straddle two blocks.
                if cells := _FILLED_CELL.findall(block):
                    filled, height = filled + len(cells), max(height, int(cells[-1][1]))
                    letters.update(dict(cells))
        _check_area(name, filled, height, max(map(_column_number, letters)))


def _check_area(name: str, filled: int, height: int, width: int) -> None:
    if height * width > max(MAX_EMPTY_AREA, filled / MIN_FILLED_SHARE):
        raise InputError(
            f"Sheet {name!r} reaches row {height:,} and column {width:,}, but has only about "
            f"{filled:,} filled cells; the limit for such a sheet is {MAX_EMPTY_AREA:,} cells. "
            "Delete any stray cell far from the table (Ctrl+End finds it), or save it as CSV."
        )
    check_shape(height, width)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _excel_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The member that holds each sheet."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    parts = {
        sheet.get("name", ""): str(targets.get(value, ""))[1:]
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    return {name: part for name, part in parts.items() if part in archive.namelist()}


def _survey_open_document(archive: zipfile.ZipFile) -> dict[str, list[Range]]:
    sheets: dict[str, list[Range]] = {}
    merges: list[Range] = []
    row = filled = height = width = 0
    for _, element in ElementTree.iterparse(archive.open("content.xml")):
        if element.tag == f"{_TABLE}table-row":
            column, n_rows = 0, _count(element, "rows-repeated")
            for cell in element:
                n_columns = _count(cell, "columns-repeated")
                if len(cell) or any(key.endswith("value-type") for key in cell.attrib):
                    filled += 1  # as written: a repeat costs no bytes, so it may be vast
                    height, width = row + n_rows, max(width, column + n_columns)
                    down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
                    if down * across > 1:
                        merges.append(((row, column), (row + down - 1, column + across - 1)))
                column += n_columns
            row += n_rows
            element.clear()
        elif element.tag == f"{_TABLE}table":
            name = element.get(f"{_TABLE}name", "")
            _check_area(name, filled, height, width)
            sheets[name], merges = merges, []
            row = filled = height = width = 0
    return sheets


def _count(element: ElementTree.Element, what: str) -> int:
    given = element.get(f"{_TABLE}number-{what}", "")
    return int(given) if given.isdecimal() else 1
