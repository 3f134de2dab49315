"""`infosift sweep`: one run of a notebook for each combination in a grid of parameters."""

from pathlib import Path

import click

from infosift.batch import sweep as batch
from infosift.batch.execution import find_notebook
from infosift.batch.gather import job_folder, read_record
from infosift.cli.main import UserPath
from infosift.datasets.resources import results_path, runs_folder


@click.command()
@click.argument("name", metavar="NOTEBOOK")
@click.argument("grid", type=UserPath(exists=True, dir_okay=False))
@click.option(
    "--out",
    type=UserPath(file_okay=False),
    help="The sweep's folder.  [default: runs/sweeps/NOTEBOOK-GRID]",
)
@click.option(
    "-j",
    "--jobs",
    "n_at_once",
    type=click.IntRange(min=1),
    help="How many jobs run at once on this machine.  [default: one a core]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@click.option(
    "--cell-timeout",
    type=click.IntRange(min=1),
    metavar="SECONDS",
    help="Fail a job if one cell takes longer.",
)
def sweep(
    name: str,
    grid: Path,
    out: Path | None,
    n_at_once: int | None,
    scheduler: str | None,
    cell_timeout: int | None,
) -> None:
    """Run a notebook for each combination of values in a YAML grid.

    The same command resumes an interrupted sweep, and retries the jobs that failed.
    The exit code is 1 if any job failed.
    """
    if scheduler and n_at_once:
        raise click.UsageError("With --scheduler, the workers decide how many jobs run at once.")
    path = find_notebook(name)
    out = results_path(out or runs_folder() / "sweeps" / f"{path.stem}-{grid.stem}")
    try:
        jobs, tables = batch.sweep(
            path, grid, out, scheduler or n_at_once, cell_timeout, click.echo
        )
    except KeyboardInterrupt:
        click.echo("\nInterrupted. The same command resumes this sweep.", err=True)
        raise SystemExit(130) from None
    n_failed = 0
    reasons: dict[str, str] = {}
    for job in jobs:
        record = read_record(out, job)
        if record["error"]:
            n_failed += 1
            click.echo(f"FAILED {job.parameters}: {record['error']} (see {job_folder(out, job)})")
        elif record["missing_datasets"]:
            click.echo(f"{job.parameters} ran without {', '.join(record['missing_datasets'])}")
            reasons |= record["why_missing"]
    for dataset, reason in reasons.items():
        click.echo(f"{dataset}: {reason}")
    click.echo(f"{len(jobs) - n_failed} done, {n_failed} failed: {out / 'jobs.csv'}")
    if tables:
        click.echo(f"Gathered in {tables[0].parent}: {', '.join(t.name for t in tables)}")
    if n_failed:
        raise SystemExit(1)
