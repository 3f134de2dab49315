"""Size limits, checked before the memory is spent."""

from pathlib import Path

from infosift.files.options import InputError

MAX_CELLS = 250_000_000
MAX_COLUMNS = 100_000
# Workbooks and ARFF files pass through one Python object a cell, so they get a lower limit.
MAX_UNSTREAMED_BYTES = 250_000_000


def check_shape(n_rows: int, n_columns: int) -> None:
    """Refuse a table with too many columns or cells."""
    if n_columns > MAX_COLUMNS:
        raise InputError(f"The table has {n_columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if n_rows * n_columns > MAX_CELLS:
        raise InputError(
            f"The table has about {n_rows:,} rows of {n_columns:,} columns; the limit is "
            f"{MAX_CELLS:,} cells. Use a sample of the rows."
        )


def check_unstreamed_size(path: Path) -> None:
    """Refuse a large file in a format that must be parsed whole."""
    if (size := path.stat().st_size) > MAX_UNSTREAMED_BYTES:
        raise InputError(
            f"{path.name} is {size / 1e6:,.0f} MB; the limit for this format is "
            f"{MAX_UNSTREAMED_BYTES / 1e6:,.0f} MB. Save it as CSV or Parquet."
        )
