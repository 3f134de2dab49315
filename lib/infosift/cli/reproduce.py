"""`infosift reproduce`: run notebooks, and compare their results with the committed ones."""

from pathlib import Path

import click

from infosift.batch import reproduce as batch
from infosift.batch.outcome import HOW_TO_GET_DATA, scoreboard
from infosift.cli.main import tell
from infosift.datasets import runs_folder
from infosift.study.scoreboard import PAPERS


@click.command()
@click.argument("names", metavar="[NOTEBOOK]...", nargs=-1)
@click.option(
    "-p",
    "settings",
    type=(str, str),
    multiple=True,
    metavar="NAME VALUE",
    help="Set a parameter in the notebooks that have it, such as: -p datasets wine,sonar",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Where to write a folder for each notebook.  [default: runs]",
)
@click.option("--update", is_flag=True, help="Rewrite notebooks/ and figures/ from this run.")
def reproduce(
    names: tuple[str, ...], settings: tuple[tuple[str, str], ...], out: Path | None, update: bool
) -> None:
    """Run notebooks (default: the five papers), and check their results.

    With default parameters, every table, figure's data and ledger is compared with the
    committed one, and the exit code is 1 if any differs.
    """
    out = out or runs_folder()
    outcomes = batch.reproduce(names or PAPERS, dict(settings), out, update, tell)
    click.echo(f"\n{scoreboard(outcomes).to_string()}\n")
    for outcome in outcomes:
        for note in outcome.notes:
            click.echo(f"{outcome.notebook}: {note}")
    if any(outcome.missing_datasets for outcome in outcomes):
        click.echo(HOW_TO_GET_DATA)
    if any(outcome.comparison and outcome.comparison.differences for outcome in outcomes):
        click.echo("If the change is intended, commit it with: infosift reproduce NAME --update")
    click.echo(f"Read the results at {out / 'index.html'}")
    if not all(outcome.ok for outcome in outcomes):
        raise SystemExit(1)
