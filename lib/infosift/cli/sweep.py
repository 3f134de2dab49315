"""`infosift sweep`: one run of a notebook for each combination in a grid of parameters."""

from pathlib import Path

import click
from tqdm import tqdm

from infosift.cli.execution import expected_results, find_notebook, read_notebook
from infosift.cli.executors import run_locally, run_on_dask
from infosift.cli.gather import gather, is_reusable, job_folder, read_record, store
from infosift.cli.grid import read_grid
from infosift.cli.jobs import Job
from infosift.cli.parameters import parameter_defaults
from infosift.cli.provenance import describe_run
from infosift.files.folders import ResultsFolder, scratch_folder
from infosift.study.resources import runs_folder


@click.command()
@click.argument("name", metavar="NOTEBOOK")
@click.argument("grid", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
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
    notebook = read_notebook(path)
    jobs = [
        Job(path.name, notebook, parameters, describe_run(notebook, parameters), cell_timeout)
        for parameters in read_grid(grid, parameter_defaults(notebook))
    ]
    out = out or runs_folder() / "sweeps" / f"{path.stem}-{grid.stem}"
    results = expected_results(path)
    ResultsFolder(out, "sweep").require_free(["jobs.csv"])
    ResultsFolder(out / "tables", "tables").require_free(
        [name for name in results if name.endswith(".csv")]
    )
    for job in jobs:
        ResultsFolder(job_folder(out, job), "notebook").require_free(
            [path.name, "run.json", *results]
        )
    with scratch_folder(out):  # Before any work, in case the folder cannot be written.
        pending = [job for job in jobs if not is_reusable(out, job)]
    n_reused = len(jobs) - len(pending)
    click.echo(f"{len(jobs)} jobs: {n_reused} reused, {len(pending)} to run")

    if pending:
        finished = run_on_dask(pending, scheduler) if scheduler else run_locally(pending, n_at_once)
        try:
            for job, result in tqdm(finished, path.stem, len(jobs), unit="job", initial=n_reused):
                store(out, job, result)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. The same command resumes this sweep.", err=True)
            raise SystemExit(130) from None

    tables = gather(out, jobs)
    n_failed = _report_failures(out, jobs)
    click.echo(f"{len(jobs) - n_failed} done, {n_failed} failed: {out / 'jobs.csv'}")
    if tables:
        click.echo(f"Gathered in {tables[0].parent}: {', '.join(t.name for t in tables)}")
    if n_failed:
        raise SystemExit(1)


def _report_failures(out: Path, jobs: list[Job]) -> int:
    """Say which jobs failed or lacked a dataset, and return how many failed."""
    n_failed = 0
    for job in jobs:
        record = read_record(out, job)
        if record["error"]:
            n_failed += 1
            click.echo(f"FAILED {job.parameters}: {record['error']} (see {job_folder(out, job)})")
        elif record["missing_datasets"]:
            click.echo(f"{job.parameters} ran without {', '.join(record['missing_datasets'])}")
    return n_failed
