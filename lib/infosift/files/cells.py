"""Giving each column of a grid a type: number, date or category."""

import re
from typing import NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.dates import date_readings, with_centuries
from infosift.files.grid import Grid
from infosift.files.header import HEAD_ROWS
from infosift.files.names import tidy
from infosift.files.numbers import (
    MISSING_MARKERS,
    find_decimal_mark,
    is_number,
    long_integers,
    parse_numbers,
)
from infosift.files.options import InputError, ReadOptions
from infosift.files.spelling import as_text, is_period

_FEW_LEVELS = 10
_TRUTH_VALUES = {"true", "false"}
_PADDED = r"^0\d+$"  # as a number, it would lose its zeros
_EXACT = 2**53  # From here on, a float does not hold every whole number.
# Such as 5 kg, USD 5, R$ 5, 08:30 or 2012-13, but not a code such as P001.
_NEARLY_A_NUMBER = (
    r"^[<>~(]? ?(\pL{0,2}[$[:^ascii:]] ?|[A-Z]{3} )?-?\d[\d.,:/ -]*[\pL\pS\p{No}/)]*$"
)


class ColumnTyper:
    """Types the columns of one grid, adding to its notes what a user should check."""

    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self.grid = grid
        self.options = options
        self.blanks = pa.array([*grid.blanks, *options.missing], pa.string())
        texts = (column for column in grid.columns.values() if pa.types.is_string(column.type))
        self.decimal = options.decimal or grid.decimal or find_decimal_mark(texts)
        if self.decimal == "," and not options.decimal:
            grid.notes.append("Numbers are read with a decimal comma.")
        # --missing -999 also means -999.0.
        codes = self.blanks.filter(is_number(self.blanks, self.decimal or "."))
        self.missing_numbers = np.asarray(parse_numbers(codes, self.decimal or "."))

    def convert(self, name: str, column: pa.ChunkedArray, forced: str | None) -> pd.Series:
        """Return the typed column. `forced` is "number", "category" or None."""
        kind = column.type
        declared = self.grid.types.get(name, "category" if pa.types.is_dictionary(kind) else None)
        wanted = forced or declared
        if wanted != "category" and (stored := self._stored(name, column)) is not None:
            return stored
        if pa.types.is_nested(kind):
            raise InputError(
                f"Column {name!r} holds {kind}, not plain values. Pass --drop {name!r}."
            )
        text = as_text(column)
        if declared == "label" and forced != "number":
            return _categories(_without(text, self.blanks), verbatim=True)
        text = _without(pc.utf8_trim_whitespace(text), self.blanks)
        if wanted == "category":
            return _categories(text)
        if pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind):
            return self._parsed(name, text, text.cast(pa.float64()), ".", forced)
        return self._infer(name, text, must_be_number=wanted == "number")

    def _stored(self, name: str, column: pa.ChunkedArray) -> pd.Series | None:
        """A column whose stored type needs no detour through text."""
        kind = column.type
        if is_period(kind):
            return column.to_pandas().dt.to_timestamp()
        if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
            return pd.to_datetime(column.to_pandas(), utc=True).dt.tz_localize(None)
        if pa.types.is_duration(kind):
            return column.to_pandas().dt.total_seconds()
        if pa.types.is_integer(kind) and not self.options.missing:
            return _integers(column)
        if pa.types.is_floating(kind) and not self.options.missing:
            return self._floats(name, column.cast(pa.float64()).to_numpy())
        return None

    def _infer(self, name: str, text: pa.ChunkedArray, must_be_number: bool) -> pd.Series:
        values = _without(text, MISSING_MARKERS)
        if values.null_count == len(values) and not must_be_number:
            return _categories(text)
        numbers = parse_numbers(values, self.decimal or ".")
        if not must_be_number and (code := _first_code(values, numbers)) is not None:
            self._note(name, f"holds codes such as {code!r}, read as categories (see --numeric)")
            return _categories(text)
        if numbers is not None:
            self._check_decimal_is_known(name, values)
            forced = "number" if must_be_number else None
            return self._parsed(name, values, numbers, self.decimal or ".", forced)

        distinct = values.unique().drop_null()
        fits = is_number(distinct, self.decimal or ".")
        odd = distinct.filter(pc.invert(fits))
        numeric = pc.or_(is_number(distinct, "."), is_number(distinct, ","))
        if must_be_number or pc.mean(numeric).as_py() >= 0.5:
            # Levels such as 0, 1, 2, 3+ recur, which a slip of the hand does not.
            recur = pc.sum(pc.is_in(values, odd)).as_py() >= 3 * len(odd)
            if must_be_number or len(distinct) > _FEW_LEVELS or not recur:
                self._refuse_value(name, values, odd[0].as_py(), "numbers")
            self._note(name, f"mixes numbers with {odd[0].as_py()!r}, so it is read as categories")
        elif (dates := self._dates(name, values, distinct)) is not None:
            return dates
        elif pc.mean(pc.match_substring_regex(distinct, _NEARLY_A_NUMBER)).as_py() > 0.5:
            self._note(name, f"has values such as {odd[0].as_py()!r}, so it is read as categories")
        elif len(distinct) <= 2 and {*pc.utf8_lower(distinct).to_pylist()} <= _TRUTH_VALUES:
            return _categories(values)
        elif not self.grid.null_text and pc.index(text, "NA").as_py() >= 0:
            self._note(name, "has 'NA' among its text, read as a category (see --missing)")
        return _categories(text)

    def _parsed(
        self,
        name: str,
        text: pa.ChunkedArray,
        numbers: pa.ChunkedArray,
        decimal: str,
        forced: str | None,
    ) -> pd.Series:
        """The numbers that the text spells, given the nearest floats."""
        values = numbers.to_numpy()
        is_code = np.isin(values, self.missing_numbers) if len(self.missing_numbers) else False
        if (long := np.abs(values) >= _EXACT).any():
            text = pc.if_else(is_code & ~long, None, text)
            exact = long_integers(text, decimal)
            if exact is not None and pa.types.is_integer(exact.type):
                return _integers(exact)
            if exact is not None and not forced:
                self._note(
                    name, "has whole numbers past 64 bits, read as categories (see --numeric)"
                )
                return _categories(text)
        return self._floats(name, np.where(is_code, np.nan, values) if np.any(is_code) else values)

    def _floats(self, name: str, values: np.ndarray) -> pd.Series:
        if (infinite := np.isinf(values)).any():
            self._note(name, f"has {infinite.sum():,} infinite values, read as missing")
            values = np.where(infinite, np.nan, values)
        if np.all(values == np.trunc(values)) and np.all(np.abs(values) <= _EXACT):
            return pd.Series(values.astype(np.int64))
        return pd.Series(values, copy=True)

    def _dates(self, name: str, values: pa.ChunkedArray, distinct: pa.Array) -> pd.Series | None:
        texts = distinct.to_pandas()
        readings = date_readings(texts, self.options.date_order)
        if not readings:
            return None
        dates = readings[0].dates
        if (failed := dates.isna()).any():
            self._refuse_value(name, values, texts[failed].iloc[0], "dates")
        if len(readings) > 1:
            example = texts[dates != readings[1].dates].iloc[0]
            raise InputError(
                f"{self._place(name, values, example)}: {example!r} may have the day or the month "
                "first. Pass --date-order day-first or --date-order month-first."
            )
        if "%y" in readings[0].layout:
            if (dates := with_centuries(dates)) is None:
                raise InputError(
                    f"Column {name!r} has two-digit years, as in {texts[0]!r}, whose centuries "
                    f"are unclear. Save them with four digits, or pass --drop {name!r}."
                )
            self._note(name, f"has two-digit years, read as {dates.min():%Y} to {dates.max():%Y}")
        if not re.search("%d|ISO", readings[0].layout):
            self._note(name, f"has months such as {texts[0]!r}, read as their first days")
        return pa.array(dates).take(pc.index_in(values, distinct)).to_pandas()

    def _check_decimal_is_known(self, name: str, values: pa.ChunkedArray) -> None:
        if self.decimal is not None:
            return
        # Semicolons come from countries where 1.234 is a thousand and more.
        marks = "[.,]" if self.grid.separator == ";" else ","
        marked = values.filter(pc.match_substring_regex(values, marks))
        if len(marked) and pc.all(is_number(marked, ",")).as_py():
            example = marked[0].as_py()
            raise InputError(
                f"{self._place(name, values, example)}: the mark in {example!r} may be a decimal "
                "mark or separate thousands. Pass --decimal . or --decimal , to name the former."
            )

    def _refuse_value(self, name: str, values: pa.ChunkedArray, value: str, kind: str) -> NoReturn:
        remedy = f"--missing {value[:40]!r}, --categorical {name!r} or --drop {name!r}"
        if any(is_number(pa.array([value]), mark)[0].as_py() for mark in ".,"):
            remedy = f"--decimal (the mark in use is {self.decimal or '.'!r})"
        elif pc.index(values, value).as_py() in (0, len(values) - 1) and not self.grid.transposed:
            remedy = f"--skip-row for a row of units or remarks, or {remedy}"
        raise InputError(
            f"{self._place(name, values, value)}: {value[:40]!r} does not fit among the {kind}. "
            f"Correct it, or pass {remedy}."
        )

    def _place(self, name: str, values: pa.ChunkedArray, value: str) -> str:
        number = self.grid.row_numbers[pc.index(values, value).as_py()]
        if self.grid.transposed:
            return f"Row {name!r}, column {number}"
        return f"Row {number}, column {name!r}"

    def _note(self, name: str, remark: str) -> None:
        self.grid.notes.append(f"Column {name!r} {remark}.")


def _without(text: pa.ChunkedArray, markers: pa.Array) -> pa.ChunkedArray:
    marked = pc.is_in(text, markers)
    return pc.if_else(marked, None, text) if pc.any(marked).as_py() else text


def _first_code(values: pa.ChunkedArray, numbers: pa.ChunkedArray | None) -> str | None:
    """The first value such as 007, unless the column also holds fractions."""
    top = values[:HEAD_ROWS]
    if numbers is not None and pc.any(pc.match_substring_regex(top, r"[.,eE]")).as_py():
        return None
    codes = values.filter(pc.match_substring_regex(values, _PADDED))
    return codes[0].as_py() if len(codes) else None


def _integers(column: pa.ChunkedArray) -> pd.Series:
    """With gaps, they are floats, like any other numbers, unless that would round them."""
    if not column.null_count or all(
        abs(end or 0) < _EXACT for end in pc.min_max(column).as_py().values()
    ):
        return column.to_pandas()
    nullable = pd.UInt64Dtype() if column.type == pa.uint64() else pd.Int64Dtype()
    return column.to_pandas(types_mapper=lambda _: nullable)


def _categories(text: pa.ChunkedArray, verbatim: bool = False) -> pd.Series:
    distinct = text.unique().drop_null()
    labels = distinct.to_pylist()
    if not verbatim:
        labels = [tidy(label) for label in labels]
        if {label.lower() for label in labels} <= _TRUTH_VALUES:
            labels = [label.lower() for label in labels]
    levels = pd.Categorical(pd.Index(labels, dtype="str"))
    positions = pc.index_in(text, distinct).fill_null(-1).to_numpy()
    return pd.Series(levels.take(positions, allow_fill=True))
