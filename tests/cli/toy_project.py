"""A project with one small notebook, which stands in for a paper's in the tests of the commands."""

from pathlib import Path

import nbformat
from click.testing import CliRunner, Result

from infosift.cli.main import main

PARAMETERS = """\
datasets = ["wine", "sonar"]
seed = 0
scale = 1.0
shuffle = True
note = ""
output_dir = None
"""

# The shown value and the written one are separate, so that a test can change either alone.
EXPERIMENT = """\
import os, pathlib, time

if seed < 0:
    raise ValueError("the seed is negative")
gate = pathlib.Path(os.environ.get("TOY_GATE", "no gate"))
if seed == 2 and gate.is_dir():
    (gate / f"{os.getppid()}-{os.getpid()}").touch()
    while gate.is_dir():
        time.sleep(0.05)
text = pathlib.Path(note).read_text() if note.endswith(".txt") else note
rows = [f"{name},error_pct,{len(name) * scale + seed},exact,{text}" for name in datasets]
rows.append(f"all,seconds,{time.time()},not_comparable,")
ledger = "\\n".join(["dataset,quantity,ours,verdict,cause", *rows])
pathlib.Path(output_dir, "ledger.csv").write_text(ledger)
6 * 7
"""


def write_notebook(path: Path, experiment: str = EXPERIMENT) -> Path:
    cells = [
        nbformat.v4.new_markdown_cell("# Toy\nSee [the other one](other.ipynb)."),
        nbformat.v4.new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]}),
        nbformat.v4.new_code_cell(experiment),
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def infosift(*arguments: object) -> Result:
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def replace_in(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
