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


def format1_files(folder: Path) -> dict[str, list[str]]:
    """Each writer's files in the folder of a run, a job, a sweep, its tables or a selection."""
    files: dict[str, list[str]] = {}
    if listed := _listed_by_run(folder):
        files["notebook"] = [*listed, "run.json", f"{folder.name}.html"]
        # A subfolder is listed by name alone. Its results are the files that were there when the
        # run ended; as that is less sure, no writer owns them, and they are never removed.
        ended = (folder / "run.json").stat().st_mtime + 1
        inside = (path for name in listed for path in (folder / name).glob("**/*"))
        earlier = (path for path in inside if path.is_file() and path.stat().st_mtime <= ended)
        files["subfolders"] = [path.relative_to(folder).as_posix() for path in earlier]
    for pattern, (writer, signature) in SIGNATURES.items():
        for path in filter(Path.is_file, folder.glob(pattern)):
            if signature in path.read_bytes().replace(b'"', b""):
                files.setdefault(writer, []).append(path.name)
    if "report.html" in files.get("select", []):
        files["select"].append("reduced.csv")
    if folder.name == "tables" and "sweep" in format1_files(folder.parent):
        with (folder.parent / "jobs.csv").open(encoding="utf-8", newline="") as file:
            jobs = [job["job"] for job in csv.DictReader(file) if job["status"] == "done"]
        listed = [name for job in jobs for name in _listed_by_run(folder.parent / "jobs" / job)]
        files["tables"] = [name for name in listed if name.endswith(".csv")]
    return files


def _listed_by_run(folder: Path) -> list[str]:
    with suppress(OSError, ValueError, TypeError):
        if "notebook_code" in (record := json.loads((folder / "run.json").read_bytes())):
            return record["files"]
    return []
