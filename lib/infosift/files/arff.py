"""ARFF files, as WEKA reads them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.arff_dates import java_dates
from infosift.files.arff_tokens import CLOSE, MISSING, OPEN, Token, tokens
from infosift.files.encoding import choose_encoding, wrong_encoding
from infosift.files.grid import Grid, split_rows, stored_grid
from infosift.files.limits import check_shape, check_unstreamed_size
from infosift.files.options import InputError, ReadOptions

_KINDS = dict.fromkeys(("numeric", "real", "integer"), "number")
_KINDS |= {kind: kind for kind in ("string", "date", "relational")}
_BATCH_CELLS, _BATCH_ROWS = 1_000_000, 200
_JAVA_SUFFIXES = pa.array([*"dDfF"])  # as in 2.5f
Lines = Iterator[tuple[int, str]]


@dataclass
class Attribute:
    """A declared column: a number, nominal, string, date or relational."""

    name: str
    kind: str
    values: list[str] = field(default_factory=list)
    date_format: str = "yyyy-MM-dd'T'HH:mm:ss"


def read_arff(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read a dense or sparse ARFF file. Nominal attributes are categories, even numeric ones."""
    check_unstreamed_size(path)
    encoding, notes = choose_encoding(path, options.encoding)
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise wrong_encoding(encoding) from None
    lines = _lines(text)
    attributes = _read_header(lines, path)
    check_shape(0, len(attributes))
    check_shape(sum(1 for _ in re.finditer(r"\n[ \t,]*\{", text)), len(attributes), sparse=True)
    columns = _read_columns(_rows(lines, attributes, options, notes), len(attributes))

    grid = stored_grid([attribute.name for attribute in attributes], columns, options)
    grid.decimal, grid.blanks, grid.null_text, grid.notes = ".", (), "?", notes
    for name, attribute in zip(list(grid.columns), attributes, strict=True):
        _settle(grid, name, attribute, options)
    return grid


def _lines(text: str) -> Lines:
    number, counted = 1, 0
    for found in re.finditer(r"^[ \t,]*[^ \t,%\n].*", text, re.MULTILINE):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        yield number, found[0]


def _read_header(lines: Lines, path: Path) -> list[Attribute]:
    attributes: list[Attribute] = []
    depth = 0  # The attributes inside a relational one are not columns.
    for number, line in lines:
        keyword, *rest = tokens(line) or ["@relation"]
        match str(keyword).lower(), rest:
            case "@relation", _:
                pass
            case "@data", []:
                return attributes
            case "@end", _ if depth:
                depth -= 1
            case "@attribute", [str(name), *declared] if found := _attribute(name, declared):
                attributes += [found] * (not depth)
                depth += found.kind == "relational"
            case _:
                raise InputError(
                    f"Cannot read {path.name!r}: line {number} is not ARFF: {line[:60]!r}."
                )
    raise InputError(f"Cannot read {path.name!r}: it has no @data line.")


def _attribute(name: str, declared: list[Token]) -> Attribute | None:
    """WEKA ignores what follows the type, such as a range."""
    if declared[:1] == [OPEN] and CLOSE in declared:
        values = declared[1 : declared.index(CLOSE)]
        return Attribute(name, "nominal", [v if isinstance(v, str) else "?" for v in values])
    match declared:
        case [str(kind), str(pattern), *_] if kind.lower() == "date":
            return Attribute(name, "date", date_format=pattern)
        case [str(kind), *_] if kind.lower() in _KINDS:
            return Attribute(name, _KINDS[kind.lower()])
    return None


def _rows(
    lines: Lines, attributes: list[Attribute], options: ReadOptions, notes: list[str]
) -> Iterator[list]:
    """Each row's values, with those that a sparse row leaves out."""
    # A value that is left out is 0, which for a nominal attribute is its first value.
    zeros = [a.values[0] if a.values else "0" if a.kind == "number" else "" for a in attributes]
    skipped, row = set(options.skip_rows), 0
    weights = "The weights of the rows are ignored."
    for number, line in lines:
        if not (values := tokens(line)):
            continue
        if (row := row + 1) in skipped:
            yield [MISSING] * len(zeros)
            continue
        if len(values) > 3 and values[-3] is OPEN and values[-1] is CLOSE:
            del values[-3:]
            notes += [weights] * (weights not in notes)
        try:
            yield _sparse(values, zeros) if values[0] is OPEN else _dense(values, len(zeros), line)
        except ValueError as fault:
            raise InputError(
                f"Row {row} of the data, in line {number}, {fault}: {line[:60]!r}. Correct it, or "
                f"pass --skip-row {row}."
            ) from None


def _dense(values: list[Token], width: int, line: str) -> list[Token]:
    if ("{" in line or "}" in line) and (OPEN in values or CLOSE in values):
        raise ValueError("has a brace without quotes")
    if len(values) != width:
        raise ValueError(f"has {len(values)} values for {width} attributes")
    return values


def _sparse(values: list[Token], zeros: list[str]) -> list[Token]:
    pairs, last = values[1:-1], -1
    if values[-1] is not CLOSE or len(pairs) % 2 or OPEN in pairs or CLOSE in pairs:
        raise ValueError("is not pairs of an index and a value between braces")
    row: list[Token] = [*zeros]
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        if not (isinstance(index, str) and index.isdecimal() and last < int(index) < len(row)):
            raise ValueError(f"needs rising indices from 0 to {len(row) - 1}")
        row[last := int(index)] = value
    return row


def _read_columns(rows: Iterator[list], width: int) -> list[pa.ChunkedArray]:
    batches, height = [], max(_BATCH_ROWS, _BATCH_CELLS // max(width, 1))
    while width and (cells := list(chain.from_iterable(islice(rows, height)))):
        batches.append(split_rows(pa.array(cells, pa.string()), width))
    return [pa.chunked_array([batch[i] for batch in batches], pa.string()) for i in range(width)]


def _settle(grid: Grid, name: str, attribute: Attribute, options: ReadOptions) -> None:
    """Give a column of text its declared type."""
    column = grid.columns[name]
    grid.types[name] = "number" if attribute.kind == "number" else "label"
    if attribute.kind == "number":
        if pc.any(pc.is_in(pc.utf8_slice_codeunits(column, -1), _JAVA_SUFFIXES)).as_py():
            grid.typed[name] = column
            grid.columns[name] = pc.replace_substring_regex(column, r"([\d.])[dDfF]$", r"\1")
    elif attribute.kind == "relational":
        grid.set_aside[name] = "each of its cells is a table"
    elif attribute.kind == "nominal":
        unknown = set(column.unique().to_pylist()) - {None, *attribute.values, *options.missing}
        if unknown:
            _refuse(grid, name, unknown, "is not among the declared values")
    elif attribute.kind == "date":
        texts = column.to_pandas()
        texts = texts.mask(texts.isin(options.missing))
        dates = java_dates(texts, attribute.date_format)
        dates = dates.mask(texts == "", pd.Timestamp("1970"))  # left out of a sparse row
        if (failed := texts[dates.isna()].dropna()).size:
            _refuse(grid, name, set(failed), f"is not a date as {attribute.date_format!r}")
        grid.typed[name], grid.columns[name] = column, pa.chunked_array([pa.array(dates)])


def _refuse(grid: Grid, name: str, values: set[str], fault: str) -> None:
    column = grid.columns[name]
    row = pc.index(pc.is_in(column, pa.array(list(values))), True).as_py()
    value = column[row].as_py()[:40]
    raise InputError(
        f"Row {grid.row_numbers[row]}, column {name!r}: {value!r} {fault}. Correct it, or pass "
        f"--missing {value!r}."
    )
