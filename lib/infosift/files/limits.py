"""Size limits, checked before the memory is spent."""

from pathlib import Path

from infosift.files.options import InputError

MAX_CELLS = 250_000_000
MAX_COLUMNS = 100_000
# Some formats pass through one Python object a cell, so they get a lower limit.
MAX_UNSTREAMED_BYTES = 250_000_000
# A few bytes of a sparse file can stand for any number of cells, all of which are then stored.
MAX_SPARSE_CELLS = 50_000_000
# Measurements pack about 3 to 1, and a mostly empty table up to about 100 to 1.
MAX_PACKING, ALWAYS_UNPACKED_BYTES, MAX_UNPACKED_BYTES = 200, 100_000_000, 10_000_000_000


def check_shape(n_rows: int, n_columns: int, *, sparse: bool = False) -> None:
    """Refuse a table with too many columns or cells."""
    if n_columns > MAX_COLUMNS:
        raise InputError(f"The table has {n_columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if n_rows * n_columns > (limit := MAX_SPARSE_CELLS if sparse else MAX_CELLS):
        raise InputError(
            f"The table has about {n_rows:,} rows of {n_columns:,} columns; the limit is "
            f"{limit:,} cells{' for a sparse file' * sparse}. Use a sample of the rows."
        )


def check_unstreamed_size(path: Path) -> None:
    """Refuse a large file in a format that must be parsed whole."""
    if (size := path.stat().st_size) > MAX_UNSTREAMED_BYTES:
        raise InputError(
            f"{path.name} is {size / 1e6:,.0f} MB; the limit for this format is "
            f"{MAX_UNSTREAMED_BYTES / 1e6:,.0f} MB. Save it as CSV or Parquet."
        )


def check_unpacked_size(path: Path, unpacked: float) -> None:
    """Refuse a compressed file that grows out of all proportion, or past any table in the limit."""
    in_proportion = max(ALWAYS_UNPACKED_BYTES, MAX_PACKING * path.stat().st_size)
    if unpacked > (limit := min(in_proportion, MAX_UNPACKED_BYTES)):
        raise InputError(
            f"{path.name} unpacks to about {unpacked / 1e6:,.0f} MB; the limit for a file of its "
            f"size is {limit / 1e6:,.0f} MB. If it is a real table, pass it as a plain CSV file."
        )
