"""A built wheel holds all that the commands read, and finds it away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]

USE = """
import infosift
from infosift.batch.execution import find_notebook
from infosift.study.ledger import published_numbers

print(find_notebook("your_data"), infosift.load_dataset("wine")[0].shape, len(published_numbers()))
"""


@pytest.mark.end_to_end
def test_the_wheel_works_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site packages"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
        shipped = set(archive.namelist())
    for pattern in ("notebooks/*.ipynb", "figures/*/*.csv", "lib/infosift/**/*.j2"):
        needed = {path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern)}
        assert {"infosift/" + name.removeprefix("lib/infosift/") for name in needed} <= shipped
    assert not [name for name in shipped if name.endswith(".png")]

    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, env=environment)
    assert printed.decode().strip() == f"{site}/infosift/notebooks/your_data.ipynb (178, 13) 969"
