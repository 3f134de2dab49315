"""Where a sweep's jobs run: on this machine's processes, or on a Dask cluster."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import as_completed
from dataclasses import replace
from functools import cache
from pathlib import Path

from joblib import Parallel, cpu_count, delayed

from infosift.batch.jobs import Job, run_job
from infosift.batch.provenance import input_files
from infosift.files import InputError

# A job with its files, or with the exception that kept it from running at all.
Finished = tuple[Job, dict[str, bytes] | Exception]

CORE_LIMITS = ("LOKY_MAX_CPU_COUNT", "NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
CONNECT_SECONDS = 10


def run_locally(jobs: list[Job], n_at_once: int | None) -> Iterator[Finished]:
    """Yield jobs as they finish. Each is a kernel process; a thread here only waits on it."""
    n_at_once = min(n_at_once or cpu_count(), len(jobs))
    # Kernels inherit these, so they share the cores and draw no bars over the sweep's own.
    wanted = dict.fromkeys(CORE_LIMITS, str(max(1, cpu_count() // n_at_once)))
    added = {k: v for k, v in (wanted | {"TQDM_DISABLE": "1"}).items() if k not in os.environ}
    os.environ.update(added)
    pool = Parallel(n_at_once, backend="threading", batch_size=1, return_as="generator_unordered")
    try:
        yield from pool(delayed(_attempt)(job) for job in jobs)
    finally:
        for variable in added:
            del os.environ[variable]


def run_on_dask(jobs: list[Job], scheduler: str) -> Iterator[Finished]:
    """Yield jobs as they finish. The scheduler hands a dead worker's jobs to the others."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask: install infosift with its `dask` extra."
        ) from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"No Dask scheduler at {scheduler}: {error}") from error
    with client:
        if not client.nthreads():
            print(f"Waiting for a worker to join {scheduler}", file=sys.stderr)
        executor = client.get_executor(pure=False)
        read = cache(Path.read_bytes)
        futures = {}
        for job in jobs:
            attachments = {name: read(path) for name, path in input_files(job.parameters).items()}
            futures[executor.submit(run_job, replace(job, attachments=attachments))] = job
        for future in as_completed(futures):
            job = futures.pop(future)
            try:
                yield job, future.result()
            except Exception as error:
                yield job, error


def _attempt(job: Job) -> Finished:
    try:
        return job, run_job(job)
    except Exception as error:
        return job, error
