"""One run of a notebook for each combination in a grid of parameters."""

from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from infosift.batch.execution import expected_results, read_notebook
from infosift.batch.executors import run_locally, run_on_dask
from infosift.batch.gather import gather, is_reusable, job_folder, store
from infosift.batch.grid import read_grid
from infosift.batch.jobs import Job
from infosift.batch.parameters import parameter_defaults
from infosift.batch.provenance import describe_run
from infosift.files import ResultsFolder, scratch_folder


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
    pending = [job for job in jobs if not is_reusable(out, job)]
    ResultsFolder(out, "sweep").require_free(["jobs.csv"])
    ResultsFolder(out / "tables", "tables").require_free(n for n in results if n.endswith(".csv"))
    for folder in (ResultsFolder(job_folder(out, job), "notebook") for job in pending):
        folder.require_free([path.name, "run.json", *results])
    n_reused = len(jobs) - len(pending)
    with scratch_folder(out):  # Before any work, in case the folder cannot be written.
        tell(f"{len(jobs)} jobs: {n_reused} reused, {len(pending)} to run")
    if pending:
        done = (
            run_on_dask(pending, where) if isinstance(where, str) else run_locally(pending, where)
        )
        for job, result in tqdm(done, path.stem, len(jobs), unit="job", initial=n_reused):
            store(out, job, result)
    return jobs, gather(out, jobs)
