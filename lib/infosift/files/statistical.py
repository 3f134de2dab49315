"""Stata, SPSS and SAS files, parsed by pyreadstat."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyreadstat

from infosift.files import limits
from infosift.files.grid import Grid, stored_grid
from infosift.files.header import holds_name
from infosift.files.options import ReadOptions
from infosift.files.spelling import as_text

# For the formats that show a number as a date: what it counts, in NumPy's units, and from when.
# pyreadstat converts only some of them, and wraps a duration around at 24 hours.
_STATA = {
    r"%-?t[cC](?![Hh]).*": ("ms", "1960"),
    r"%-?t?d.*": ("D", "1960"),
    r"%-?tm.*": ("M", "1960"),
    r"%-?tq.*": ("3M", "1960"),
    r"%-?th.*": ("6M", "1960"),
}
_SPSS = {r"([AEJS]?DATE|DATETIME|YMDHMS|MOYR|QYR|WKYR)[\d.]*": ("s", "1582-10-14")}
_SAS = {
    r"(DATETIME|DATEAMPM|MDYAMPM|DT[A-Z]+|NLDATM[A-Z]*|(E|B|IS)8601D[NTZ])[\d.]*": ("s", "1960"),
    r"(DATE|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQ)[BCDNPRS]?|MONYY|YYMON|JULIAN|(WEEK|WORD)DAT[EX]"
    r"|NLDATE[A-Z]*|(E|B|IS)8601DA)[\d.]*": ("D", "1960"),
}
FORMATS: dict[str, tuple[Callable, dict]] = {
    ".dta": (pyreadstat.read_dta, _STATA),
    ".sav": (pyreadstat.read_sav, _SPSS),
    ".zsav": (pyreadstat.read_sav, _SPSS),
    ".por": (pyreadstat.read_por, _SPSS),
    ".sas7bdat": (pyreadstat.read_sas7bdat, _SAS),
    ".xpt": (pyreadstat.read_xport, _SAS),
}
ERRORS = (pyreadstat.ReadstatError, pyreadstat.PyreadstatError)


def read_statistical(path: Path, target: str | None, options: ReadOptions) -> Grid:
    """Read the file with its dates and value labels. Codes that it declares missing are missing."""
    limits.check_unstreamed_size(path)
    read, calendars = FORMATS[path.suffix.lower()]
    given = (
        {"encoding": options.encoding} if options.encoding and read != pyreadstat.read_por else {}
    )
    _, about = read(path, metadataonly=True, output_format="dict", **given)
    width = max(about.number_columns, 1)
    limits.check_shape(about.number_rows or 0, width)
    most = limits.MAX_CELLS // width + 1  # Not every file says how many rows it has.
    data, about = read(
        path, row_limit=most, output_format="dict", disable_datetime_conversion=True, **given
    )
    columns = []
    for name in about.column_names:
        stored = about.readstat_variable_types[name]
        kind = {"string": pa.string(), "float": pa.float32()}.get(stored, pa.float64())
        column = pa.chunked_array([pa.array(data.pop(name), kind, from_pandas=True)])
        limits.check_shape(len(column), width)
        shown = about.original_variable_types[name] or ""
        counts = [count for pattern, count in calendars.items() if re.fullmatch(pattern, shown)]
        columns.append(_dates(column, *counts[0]) if counts and stored != "string" else column)
    grid = stored_grid(about.column_names, columns, options)

    label_sets = about.value_labels | _sas_catalogue(path)
    for name, variable in zip(list(grid.columns), about.column_names, strict=True):
        labels = label_sets.get(about.variable_to_label.get(variable))
        if labels and not holds_name(options.numeric, name):
            _apply_labels(grid, name, labels, options)
    return grid


def _dates(counts: pa.ChunkedArray, unit: str, start: str) -> pa.ChunkedArray:
    numbers = counts.cast(pa.float64()).to_numpy()
    if unit == "s":  # They may have fractions.
        numbers, unit = np.round(numbers * 1000), "ms"
    steps = np.floor(np.nan_to_num(numbers)).astype(np.int64).astype(f"timedelta64[{unit}]")
    dates = (np.datetime64(start) + steps).astype("datetime64[us]")
    return pa.chunked_array([pa.array(dates, mask=np.isnan(numbers))])


def _sas_catalogue(path: Path) -> dict:
    """SAS keeps value labels in a file beside the table."""
    beside = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    found = next(filter(Path.is_file, beside), None) if path.suffix.lower() == ".sas7bdat" else None
    return pyreadstat.read_sas7bcat(found, output_format="dict")[1].value_labels if found else {}


def _apply_labels(grid: Grid, name: str, labels: Mapping, options: ReadOptions) -> None:
    """Codes become their labels if all have one; an age of 99, "or older", stays a number."""
    column = grid.columns[name]
    codes = column.unique().drop_null()
    spelled = dict(
        zip(codes.to_pylist(), as_text(pa.chunked_array([codes])).to_pylist(), strict=True)
    )
    missing = {"", *options.missing}
    used = {
        code: labels.get(code)
        for code, text in spelled.items()
        if text not in missing and labels.get(code) not in options.missing
    }
    positions = pc.index_in(column, pa.array(list(used), codes.type))
    if all(used.values()):
        uses = Counter(used.values())
        texts = [t if uses[t] == 1 else f"{t} ({spelled[code]})" for code, t in used.items()]
        grid.columns[name] = pc.take(pa.array(texts, pa.string()), positions)
        grid.types[name] = "label"
    else:
        grid.columns[name] = pc.if_else(positions.is_valid(), column, None)
        if example := next((f"{spelled[c]} is {t!r}" for c, t in used.items() if t), None):
            grid.notes.append(
                f"Column {name!r} keeps its values, as only some have labels: {example} "
                "(see --missing and --categorical)."
            )
