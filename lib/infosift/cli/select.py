"""`infosift select`: rank the columns of a user's table, and report on the choice."""

import sys
from pathlib import Path
from typing import Any

import click
import pandas as pd

from infosift.cli.main import UserPath, tell
from infosift.datasets import resource_path
from infosift.files import InputError, ReadOptions
from infosift.report.analyze import analyze
from infosift.report.results import FILES, results_folder
from infosift.report.roles import PreparedTable

NOTEBOOK = "your_data.ipynb"
OUTPUTS = (*FILES, NOTEBOOK)
SHOWN_ROWS = 30
SHOWN_WIDTH = 48


def _columns_option(name: str, text: str) -> Any:
    return click.option(name, metavar="COLUMN", multiple=True, help=f"{text} Repeatable.")


@click.command()
@click.argument("table", type=UserPath())
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--out",
    type=UserPath(file_okay=False),
    help="Folder for the results.  [default: runs/<table's name>]",
)
@click.option("--no-report", is_flag=True, help="Only print the ranking and write ranking.csv.")
@click.option(
    "--task",
    type=click.Choice(["auto", "classification", "regression"]),
    default="auto",
    help="Whether a numeric target is a class or a quantity.",
)
@_columns_option("--keep", "Always select this column.")
@_columns_option("--drop", "Ignore this column.")
@_columns_option("--numeric", "Read this column as numbers, and never as an identifier.")
@_columns_option("--categorical", "Read this column as categories, and never as an identifier.")
@click.option("--group", metavar="COLUMN", help="Never split rows that share this column's value.")
@click.option("--time", metavar="COLUMN", help="Test only on rows that are later by this column.")
@click.option("--missing", metavar="TEXT", multiple=True, help="Also means missing. Repeatable.")
@click.option("--separator", metavar="CHARACTER", help="Between fields; 'tab' for a tab.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark.")
@click.option(
    "--date-order", type=click.Choice(["day-first", "month-first"]), help="Of 01/02/2024."
)
@click.option("--encoding", metavar="NAME", help="Of a text file, such as cp1252.")
@click.option("--sheet", metavar="NAME", help="Of a workbook.")
@click.option("--header-row", type=click.IntRange(1), metavar="ROW", help="Holds the column names.")
@click.option(
    "--skip-row", "skip_rows", type=int, metavar="ROW", multiple=True, help="Ignore. Repeatable."
)
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", default=0, help="Shuffles the folds."
)
def select(table: Path, target: str, out: Path | None, no_report: bool, **options: Any) -> None:
    """Rank and select the columns of TABLE: CSV, Excel, Parquet, ARFF, Stata, SPSS or SAS.

    Writes ranking.csv, bins.csv, reduced.csv, report.html, and a notebook that repeats the run.
    """
    out = out or Path("runs") / table.stem
    names = OUTPUTS[:1] if no_report else OUTPUTS
    given: dict = {k: list(v) if isinstance(v, tuple) else v for k, v in options.items() if v}
    try:
        folder = results_folder(out, names, table)
        if table.is_file() and (size := table.stat().st_size) > 1e7:
            tell(f"Reading {size / 1e6:,.0f} MB, and selecting ...")
        report = analyze(table, target, **given)
        _show_columns(report.data)
        _show_table(report.ranking)
        _say(report.verdict())
        earlier = [name for name in OUTPUTS if name not in names and (out / name).exists()]
        with folder.writing() as draft:
            report.write(draft, names[: len(FILES)])
            if not no_report:
                _say(report.assessment.summary())
                _write_notebook(draft, table, out, target=target, **given)
    except InputError as error:
        raise click.ClickException(_printable(str(error))) from error
    _say(f"\nWrote {', '.join(names)} in {out}")
    if removed := [name for name in earlier if not (out / name).exists()]:
        _say(f"Removed an earlier run's {', '.join(removed)}")


def _write_notebook(draft: Path, table: Path, out: Path, **given: Any) -> None:
    from infosift.batch.parameter_cells import write_with_parameters  # slow to import

    given["read_options"] = {name: given.pop(name) for name in vars(ReadOptions()) if name in given}
    given |= {"table": str(table.absolute()), "output_dir": str(out.absolute())}
    write_with_parameters(resource_path("notebooks", NOTEBOOK), draft / NOTEBOOK, given)


def _show_columns(data: PreparedTable) -> None:
    columns = data.columns
    _say(data.summary())
    if len(columns) > SHOWN_ROWS:  # Show the few that a user may want to correct.
        counts = columns["type"].value_counts()
        _say("Column types: " + ", ".join(f"{n:,} {kind}" for kind, n in counts.items()) + ".")
        columns = columns[(columns["role"] != "candidate") | (columns["type"] != counts.index[0])]
    _show_table(columns)
    _say(*(f"Note: {note}" for note in data.notes[:SHOWN_ROWS]))
    if hidden := data.notes[SHOWN_ROWS:]:
        _say(f"... and {len(hidden):,} more notes")


def _show_table(table: pd.DataFrame) -> None:
    rows = table.head(SHOWN_ROWS).map(lambda v: _printable(v) if isinstance(v, str) else v)
    names = [n if len(n) <= SHOWN_WIDTH else f"{n[:30]}...{n[-15:]}" for n in rows.pop("column")]
    text = rows.set_axis(names).rename_axis(columns="column").to_string(float_format="%.4f")
    _say("", *text.splitlines())
    if len(table) > SHOWN_ROWS:
        _say(f"... and {len(table) - SHOWN_ROWS:,} more")
    _say("")


def _say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        click.echo(line.encode(encoding, "backslashreplace").decode(encoding))


def _printable(text: str) -> str:
    """One line, with no control character that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
