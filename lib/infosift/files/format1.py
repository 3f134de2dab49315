"""Which files are results in a folder of format 1, which keeps no list of them."""

import csv
import json
from contextlib import suppress
from pathlib import Path

# The writer of each file, and what the file always holds, quotes aside.
SIGNATURES = {
    "index.html": ("reproduce", b"<title>infosift scoreboard</title>"),
    "*.failed.ipynb": ("reproduce", b".running-"),
    "jobs.csv": ("sweep", b"job,status,seconds,missing_datasets,error"),
    "ranking.csv": ("select", b"column,rank,score,selected"),
    "bins.csv": ("select", b"column,bin,interval,lower,upper,count"),
    "report.html": ("select", b": infosift report</title>"),
    "your_data.ipynb": ("select", b".running-"),
}
# The last file of a notebook that was run by hand, and how it begins.
LAST_BY_HAND = {
    "ledger.csv": b"paper,table,dataset,method,quantity,published,ours,verdict,cause",
    "errors.csv": b"model,columns,error,standard_error",
}
# Stands as the writer of files that are known only by their age. They are never removed.
UNSURE = "unsure"


def format1_files(folder: Path) -> dict[str, list[str]]:
    """Each writer's files in the folder of a run, a job, a sweep or a selection."""
    files: dict[str, list[str]] = {}
    if listed := _listed_by_run(folder):
        files["notebook"] = [*listed, "run.json", f"{folder.name}.html"]
        # A subfolder is listed by name alone.
        files[UNSURE] = _no_newer_than(folder / "run.json", [f"{name}/**/*" for name in listed])
        return files
    for name, header in LAST_BY_HAND.items():
        if (folder / name).is_file() and (folder / name).read_bytes().startswith(header):
            files[UNSURE] = _no_newer_than(folder / name, ["*.csv", "*.png"])
    for pattern, (writer, signature) in SIGNATURES.items():
        for path in filter(Path.is_file, folder.glob(pattern)):
            if signature in path.read_bytes().replace(b'"', b""):
                files.setdefault(writer, []).append(path.name)
    if "report.html" in files.get("select", []):
        files["select"].append("reduced.csv")
    if "sweep" in files:
        with (folder / "jobs.csv").open(encoding="utf-8", newline="") as file:
            jobs = [job["job"] for job in csv.DictReader(file) if job["status"] == "done"]
        listed = [name for job in jobs for name in _listed_by_run(folder / "jobs" / job)]
        files["sweep"] += [f"tables/{name}" for name in listed if name.endswith(".csv")]
    return files


def is_format1_scratch(path: Path) -> bool:
    """Whether this is a scratch folder with no lock: empty, or named by a notebook in it."""
    if not path.is_dir() or path.is_symlink():
        return False
    notebooks = filter(Path.is_file, path.glob("*.ipynb"))
    return not any(path.iterdir()) or any(path.name.encode() in n.read_bytes() for n in notebooks)


def _no_newer_than(last: Path, patterns: list[str]) -> list[str]:
    """The matching files that were there when a run wrote its last one."""
    ended = last.stat().st_mtime + 1
    found = filter(Path.is_file, (path for each in patterns for path in last.parent.glob(each)))
    return [p.relative_to(last.parent).as_posix() for p in found if p.stat().st_mtime <= ended]


def _listed_by_run(folder: Path) -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        if "notebook_code" in (record := json.loads((folder / "run.json").read_bytes())):
            return record["files"]
    return []
