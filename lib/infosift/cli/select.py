"""`infosift select`: rank the columns of a user's table, and report on the choice."""

import sys
from pathlib import Path
from typing import Any

import click
import pandas as pd
from tabulate import tabulate

from infosift.files import InputError, write_csv
from infosift.files.folders import ResultsFolder
from infosift.report.load import load_problem
from infosift.report.outputs import OUTPUTS, check_input_is_safe
from infosift.report.roles import Problem
from infosift.study.resources import resource_path

SHOWN_ROWS = 30
SHOWN_WIDTH = 48


def _columns_option(name: str, text: str) -> Any:
    return click.option(name, metavar="COLUMN", multiple=True, help=f"{text} Repeatable.")


@click.command()
@click.argument("table", type=click.Path(path_type=Path))
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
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
def select(
    table: Path,
    target: str,
    out: Path | None,
    no_report: bool,
    task: str,
    keep: tuple[str, ...],
    group: str | None,
    time: str | None,
    seed: int,
    **read_options: Any,
) -> None:
    """Rank and select the columns of TABLE: a CSV, TSV, Excel, Parquet or ARFF file.

    Writes ranking.csv, bins.csv, reduced.csv, report.html and the executed notebook.
    """
    out = out or Path("runs") / table.stem
    given = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in read_options.items()
        if value
    }
    arguments: dict[str, Any] = {
        "table": str(table.absolute()),
        "target": target,
        "task": task,
        "keep": list(keep),
        "group": group,
        "time": time,
        "read_options": given,
    }
    try:
        check_input_is_safe(table, out)
        ResultsFolder(out, "select").require_free(OUTPUTS[:1] if no_report else OUTPUTS)
        if table.is_file() and (size := table.stat().st_size) > 1e8:
            click.echo(f"Reading {size / 1e6:,.0f} MB ...", err=True)
        problem = load_problem(**arguments)
    except InputError as error:
        raise click.ClickException(_printable(str(error))) from error
    _show_columns(problem)

    with ResultsFolder(out, "select").writing() as draft:
        if no_report:
            _rank(problem, seed, draft)
        else:
            del problem  # The notebook reads its own copy.
            _run_notebook({**arguments, "seed": seed}, draft)
        written = [name for name in OUTPUTS if (draft / name).exists()]
    _say(f"\nWrote {', '.join(written)} in {out}")
    if earlier := [name for name in OUTPUTS if name not in written and (out / name).exists()]:
        _say(f"From an earlier run, and not updated: {', '.join(earlier)}")


def _rank(problem: Problem, seed: int, folder: Path) -> None:
    # Each path loads its own slow imports, so that a fault in the file is reported at once.
    from infosift.report.selection import fit_selector, ranking_table, verdict
    from infosift.select.auto import AutoSelector

    selector = fit_selector(AutoSelector(random_state=seed), problem)
    ranking = ranking_table(selector)
    write_csv(ranking, folder / "ranking.csv")
    _show_table(ranking)
    _say(verdict(selector))


def _run_notebook(parameters: dict[str, Any], folder: Path) -> None:
    from infosift.cli.execution import NotebookFailed, execute_notebook, read_notebook

    notebook, executed = (
        read_notebook(resource_path("notebooks", OUTPUTS[-1])),
        folder / OUTPUTS[-1],
    )
    click.echo("Selecting, and building the report ...", err=True)
    try:
        execute_notebook(notebook, executed, parameters, progress="your_data")
    except NotebookFailed as error:
        raise click.ClickException(_printable(f"The report failed: {error}")) from error
    _show_table(pd.read_csv(folder / "ranking.csv", dtype={"column": str}, keep_default_na=False))
    for cell in read_notebook(executed).cells:
        if "summary" in cell.metadata.get("tags", []):
            printed = (output.text for output in cell.outputs if output.get("name") == "stdout")
            _say(*"".join(printed).splitlines())


def _show_columns(problem: Problem) -> None:
    columns = problem.columns
    _say(problem.summary())
    if len(columns) > SHOWN_ROWS:  # Show the few that a user may want to correct.
        counts = columns["type"].value_counts()
        _say("Column types: " + ", ".join(f"{n:,} {kind}" for kind, n in counts.items()) + ".")
        columns = columns[(columns["role"] != "candidate") | (columns["type"] != counts.index[0])]
    _show_table(columns)
    _say(*(f"Note: {note}" for note in problem.notes[:SHOWN_ROWS]))
    if hidden := problem.notes[SHOWN_ROWS:]:
        _say(f"... and {len(hidden):,} more notes")


def _show_table(table: pd.DataFrame) -> None:
    rows = table.head(SHOWN_ROWS).map(lambda v: _printable(v) if isinstance(v, str) else v)
    text = tabulate(
        rows,
        "keys",
        showindex=False,
        floatfmt=".4f",
        disable_numparse=[0],
        maxcolwidths=[SHOWN_WIDTH],
    )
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
