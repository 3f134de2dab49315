"""Giving each column of a grid a type: number, date or category."""

from typing import NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from infosift.files.dates import date_readings
from infosift.files.grid import HEAD_ROWS, Grid
from infosift.files.names import tidy
from infosift.files.numbers import MISSING_MARKERS, find_decimal_mark, is_number, parse_numbers
from infosift.files.options import InputError, ReadOptions

_FEW_LEVELS = 10
_PADDED_OR_LONG = r"^(0\d+|\d{17,})$"  # as a number, it would lose its zeros or its last digits
# Such as 5 kg, USD 5, R$ 5, 08:30 or 2024-03, but not a code such as P001.
_NEARLY_A_NUMBER = (
    r"^[<>~(]? ?(\pL{0,2}[$[:^ascii:]] ?|[A-Z]{3} )?-?\d[\d.,:/ -]*[\pL\pS\p{No}/)]*$"
)


class ColumnTyper:
    """Types the columns of one grid, adding to its notes what a user should check."""

    def __init__(self, grid: Grid, options: ReadOptions) -> None:
        self.grid = grid
        self.options = options
        self.blanks = pa.array(["", "?", *options.missing])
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
        if pa.types.is_nested(kind) or pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
            raise InputError(
                f"Column {name!r} holds {kind}, not plain values. Pass --drop {name!r}."
            )
        if forced != "category":
            if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
                return pd.to_datetime(column.to_pandas(), utc=True).dt.tz_localize(None)
            if pa.types.is_duration(kind):
                return column.to_pandas().dt.total_seconds()
            if pa.types.is_integer(kind) and not column.null_count and not self.options.missing:
                return column.to_pandas()
            if pa.types.is_floating(kind) and not self.options.missing:
                return self._numbers(name, column.cast(pa.float64()))
        stored_as_number = pa.types.is_floating(kind) or pa.types.is_decimal(kind)
        text = column.cast(pa.string())
        if self.grid.separator is None:  # A delimited file's cells are trimmed already.
            text = pc.utf8_trim_whitespace(text)
        text = _without(text, self.blanks)
        if forced == "category" or (pa.types.is_dictionary(kind) and forced is None):
            return _categories(text)
        if stored_as_number:
            return self._numbers(name, text.cast(pa.float64()))
        return self._infer(name, text, must_be_number=forced == "number")

    def _infer(self, name: str, text: pa.ChunkedArray, must_be_number: bool) -> pd.Series:
        values = _without(text, MISSING_MARKERS)
        if values.null_count == len(values):
            return _categories(text)
        numbers = parse_numbers(values, self.decimal or ".")
        if not must_be_number and (code := _first_code(values, numbers)) is not None:
            self._note(name, f"holds codes such as {code!r}, read as categories (see --numeric)")
            return _categories(text)
        if numbers is not None:
            self._check_decimal_is_known(name, values)
            return self._numbers(name, numbers)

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
        return _categories(text)

    def _numbers(self, name: str, numbers: pa.ChunkedArray) -> pd.Series:
        values = numbers.to_numpy()
        if len(self.missing_numbers):
            values = np.where(np.isin(values, self.missing_numbers), np.nan, values)
        if (infinite := np.isinf(values)).any():
            self._note(name, f"has {infinite.sum():,} infinite values, read as missing")
            values = np.where(infinite, np.nan, values)
        if np.all(values == np.trunc(values)) and np.all(np.abs(values) <= 2**53):
            return pd.Series(values.astype(np.int64))
        return pd.Series(values, copy=True)

    def _dates(self, name: str, values: pa.ChunkedArray, distinct: pa.Array) -> pd.Series | None:
        texts = distinct.to_pandas()
        readings = date_readings(texts, self.options.date_order)
        if not readings:
            return None
        if (failed := readings[0].isna()).any():
            self._refuse_value(name, values, texts[failed].iloc[0], "dates")
        if len(readings) > 1:
            example = texts[readings[0] != readings[1]].iloc[0]
            raise InputError(
                f"{self._place(name, values, example)}: {example!r} may have the day or the month "
                "first. Pass --date-order day-first or --date-order month-first."
            )
        return pa.array(readings[0]).take(pc.index_in(values, distinct)).to_pandas()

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
        elif pc.index(values, value).as_py() in (0, len(values) - 1):
            remedy = f"--skip-row for a row of units or remarks, or {remedy}"
        raise InputError(
            f"{self._place(name, values, value)}: {value[:40]!r} does not fit among the {kind}. "
            f"Correct it, or pass {remedy}."
        )

    def _place(self, name: str, values: pa.ChunkedArray, value: str) -> str:
        return f"Row {self.grid.row_numbers[pc.index(values, value).as_py()]}, column {name!r}"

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
    codes = values.filter(pc.match_substring_regex(values, _PADDED_OR_LONG))
    return codes[0].as_py() if len(codes) else None


def _categories(text: pa.ChunkedArray) -> pd.Series:
    distinct = text.unique().drop_null()
    labels = [tidy(label) for label in distinct.to_pylist()]
    if {label.lower() for label in labels} <= {"true", "false"}:
        labels = [label.lower() for label in labels]
    levels = pd.Categorical(pd.Index(labels, dtype="str"))
    positions = pc.index_in(text, distinct).fill_null(-1).to_numpy()
    return pd.Series(levels.take(positions, allow_fill=True))
