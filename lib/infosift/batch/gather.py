"""A sweep's folder: each job's files under `jobs/`, and their tables gathered beside it."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from infosift.batch.drift import read_results
from infosift.batch.jobs import Job
from infosift.batch.provenance import RECORD, write_record
from infosift.datasets import dataset_label
from infosift.datasets.load import unavailable_datasets
from infosift.files import ResultsFolder, draft_for, locked, publish


def job_folder(out: Path, job: Job) -> Path:
    """Where a job's notebook, results and record are kept."""
    return out / "jobs" / job.key


def read_record(out: Path, job: Job) -> dict[str, Any]:
    """The job's `run.json`, whose `error` is None only if the job ran to its end."""
    try:
        return json.loads((job_folder(out, job) / RECORD).read_bytes())
    except FileNotFoundError, NotADirectoryError, ValueError:
        return {"error": "not run"}


def is_reusable(out: Path, job: Job) -> bool:
    """Whether this very job has succeeded, and still has all its files and no more data."""
    record = read_record(out, job)
    if record["error"] or not all((job_folder(out, job) / f).exists() for f in record["files"]):
        return False
    return list(unavailable_datasets(record["missing_datasets"])) == record["missing_datasets"]


def store(out: Path, job: Job, result: dict[str, bytes] | Exception) -> None:
    """Save a finished job. Its folder appears in one step, so a kill leaves no half of one."""
    with draft_for(out) as draft:
        (own := job_folder(draft, job)).mkdir(parents=True)
        if isinstance(result, Exception):
            write_record(own, job.description, {}, error=f"{type(result).__name__}: {result}")
        else:
            for name, content in result.items():
                (own / name).parent.mkdir(parents=True, exist_ok=True)
                (own / name).write_bytes(content)
        publish(draft, [ResultsFolder(job_folder(out, job), "notebook")])


def gather(out: Path, jobs: list[Job]) -> list[Path]:
    """Write `jobs.csv`, and stack each table of the successful jobs under `tables/`."""
    statuses = []
    parts = defaultdict(list)
    with locked(out):  # Another sweep may be storing the same jobs.
        for job in jobs:
            record = read_record(out, job)
            statuses.append(_with_parameters(_status(job, record), job))
            for name in [] if record["error"] else record["files"]:
                if name.endswith(".csv") and "/" not in name:
                    rows = _rows_asked_for(job_folder(out, job) / name, job)
                    parts[f"tables/{name}"].append(_with_parameters(rows, job))

    with ResultsFolder(out, "sweep").writing() as draft:
        (draft / "tables").mkdir()
        for name, tables in {**parts, "jobs.csv": statuses}.items():
            pd.concat(tables).to_csv(draft / name, index=False, lineterminator="\n")
    return [out / name for name in parts]


def _status(job: Job, record: dict[str, Any]) -> pd.DataFrame:
    status = {
        "job": job.key,
        "status": "failed" if record["error"] else "done",
        "seconds": record.get("seconds"),
        "missing_datasets": _text(record.get("missing_datasets", [])),
        "error": record["error"],
    }
    return pd.DataFrame([status])


def _rows_asked_for(path: Path, job: Job) -> pd.DataFrame:
    """A ledger lists the whole paper, of which a job may have been given a few datasets."""
    table = read_results(path)
    if path.name != "ledger.csv" or "datasets" not in job.parameters:
        return table
    asked = table["dataset"].isin([dataset_label(name) for name in job.parameters["datasets"]])
    return table[asked | (table["verdict"] != "not_run")]


def _with_parameters(table: pd.DataFrame, job: Job) -> pd.DataFrame:
    columns = {
        f"parameter_{name}" if name in table else name: _text(value)
        for name, value in job.parameters.items()
    }
    return table.assign(**columns)[[*columns, *table]]


def _text(value: Any) -> str:
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
