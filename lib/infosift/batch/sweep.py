"""One run of a notebook for each combination in a grid of parameters."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from infosift.batch.execution import expected_results, read_notebook
from infosift.batch.executors import run_locally, run_on_dask
from infosift.batch.gather import gather, is_reusable, job_folder, store
from infosift.batch.grid import read_grid
from infosift.batch.jobs import Job
from infosift.batch.parameter_cells import parameter_defaults
from infosift.batch.provenance import RECORD, describe_run, input_files
from infosift.evaluation.progress import track
from infosift.files import ResultsFolder, recover


def sweep(
    path: Path,
    grid: Path,
    out: Path,
    where: int | str | None,
    cell_timeout: int | None,
    tell: Callable[[str], None],
) -> tuple[list[Job], list[Path]]:
    """Run the jobs that `out` lacks, and return all the jobs and the gathered tables.

    `where` is a Dask scheduler's address, or how many jobs run at once on this machine.
    """
    notebook, results = read_notebook(path), expected_results(path)
    jobs = [
        Job(path.name, notebook, parameters, describe_run(notebook, parameters), cell_timeout)
        for parameters in read_grid(grid, parameter_defaults(notebook))
    ]
    tables = [f"tables/{name}" for name in results if name.endswith(".csv")]
    inputs = {path for job in jobs for path in input_files(job.description["parameters"]).values()}
    ResultsFolder(out, "sweep", inputs).require_free(["jobs.csv", *tables])
    recover(out / "jobs")  # where format 1 kept its scratch folders
    pending = [job for job in jobs if not is_reusable(out, job)]
    for folder in (ResultsFolder(job_folder(out, job), "notebook") for job in pending):
        folder.require_free([path.name, RECORD, *results])
    n_reused = len(jobs) - len(pending)
    tell(f"{len(jobs)} jobs: {n_reused} reused, {len(pending)} to run")
    if pending:
        done = (
            run_on_dask(pending, where) if isinstance(where, str) else run_locally(pending, where)
        )
        with closing(done):
            for job, result in track(done, path.stem, len(pending)):
                store(out, job, result)
    return jobs, gather(out, jobs)
