"""Where a sweep's jobs run: on this machine's processes, or on a Dask cluster."""

import asyncio
import os
import sys
import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from joblib import Parallel, cpu_count, delayed

from infosift.batch.jobs import Job, run_job
from infosift.batch.provenance import input_files
from infosift.files import InputError

if TYPE_CHECKING:
    from distributed import Client, Future

# A job with its files, or with the exception that kept it from running at all.
Finished = tuple[Job, dict[str, bytes] | Exception]

CORE_LIMITS = ("LOKY_MAX_CPU_COUNT", "NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
CONNECT_SECONDS = 10
SILENT_SECONDS = 30


def run_locally(jobs: list[Job], n_at_once: int | None) -> Generator[Finished]:
    """Yield jobs as they finish. Each is a kernel process; a thread here only waits on it."""
    n_at_once = min(n_at_once or cpu_count(), len(jobs))
    # Kernels inherit these, so they share the cores and draw no bars over the sweep's own.
    wanted = dict.fromkeys(CORE_LIMITS, str(max(1, cpu_count() // n_at_once)))
    added = {k: v for k, v in (wanted | {"TQDM_DISABLE": "1"}).items() if k not in os.environ}
    os.environ.update(added)
    pool = Parallel(n_at_once, backend="threading", batch_size=1, return_as="generator_unordered")
    try:
        with warnings.catch_warnings():
            # A sweep that stops early gives its own reason.
            warnings.filterwarnings("ignore", r"\d+ tasks ", module="joblib")
            yield from pool(delayed(_attempt)(job) for job in jobs)
    finally:
        for variable in added:
            del os.environ[variable]


def run_on_dask(jobs: list[Job], scheduler: str) -> Generator[Finished]:
    """Yield jobs as they finish. The scheduler hands a dead worker's jobs to the others."""
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask: install infosift with its `dask` extra."
        ) from error
    try:
        asyncio.run(_greet(scheduler))
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = str(error) or f"no answer in {CONNECT_SECONDS} s"
        raise ConnectionError(f"No Dask scheduler at {scheduler}: {cause}") from error
    try:
        if not client.nthreads():
            print(f"Waiting for a worker to join {scheduler}", file=sys.stderr)
        yield from _collect(client, _submit(client, jobs))
    except (OSError, CancelledError, RuntimeError) as error:  # the last, from a closed client
        raise ConnectionError(
            f"Lost the Dask scheduler at {scheduler}. Finished jobs are saved, and the same "
            "command resumes the sweep."
        ) from error
    finally:
        client.close()


async def _greet(scheduler: str) -> None:
    """A client's own timeout does not cover a port that accepts a connection and says nothing."""
    from distributed import Security, rpc

    settings = Security().get_connection_args("client")
    async with asyncio.timeout(CONNECT_SECONDS), rpc(scheduler, connection_args=settings) as remote:
        await remote.identity()


def _submit(client: Client, jobs: list[Job]) -> dict[Future, Job]:
    # Each file is a task of its own. Unlike scattered data, it outlives the worker that holds it.
    @cache
    def send(path: Path) -> Future:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(bytes, path.read_bytes(), pure=False)

    futures = {}
    for job in jobs:
        inputs = input_files(job.description["parameters"])
        attachments = {name: send(path.resolve()) for name, path in inputs.items()}
        futures[client.submit(run_job, job, attachments, pure=False)] = job
    return futures


def _collect(client: Client, futures: dict[Future, Job]) -> Iterator[Finished]:
    finished: SimpleQueue[Future] = SimpleQueue()
    ping = client.scheduler.identity
    for future in futures:
        future.add_done_callback(finished.put)
    while futures:
        try:
            future = finished.get(timeout=1)
        except Empty:  # Dask waits for ever on a scheduler that has only gone silent.
            client.sync(ping, callback_timeout=SILENT_SECONDS)
            continue
        yield futures.pop(future), future.exception() or future.result()


def _attempt(job: Job) -> Finished:
    try:
        return job, run_job(job)
    except Exception as error:
        return job, error
