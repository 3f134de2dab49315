"""The files of one run of `your_data`."""

from pathlib import Path

from infosift.files import InputError

OUTPUTS = ("ranking.csv", "bins.csv", "reduced.csv", "report.html", "your_data.ipynb")


def check_input_is_safe(table: str | Path, folder: Path) -> None:
    """Refuse an output folder in which a result would replace the input."""
    for output in (folder / name for name in OUTPUTS):
        if output.exists() and Path(table).exists() and output.samefile(table):
            raise InputError(f"The result {output} would overwrite the input. Pass another --out.")
