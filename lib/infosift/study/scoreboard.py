"""The five papers' results side by side."""

from pathlib import Path

import pandas as pd

from infosift.datasets import resource_path
from infosift.files.options import as_path

PAPERS = {
    "doquire2011_hybrid": "2011: hybrid MI",
    "ferreira2012_dwd": "2012: U-LBG and DWD",
    "kalpana2017_igmbd": "2017: median split",
    "ferreira2021_fitness_filter": "2021: fitness filter",
    "ferreira2024_mids": "2024: MIDS",
}


def read_papers(name: str, folder: str | Path | None = None) -> pd.DataFrame:
    """Stack each paper's ``<name>.csv``, with its short title in the column ``paper``.

    ``folder`` is the output of ``infosift reproduce``. By default the committed results are read.
    """
    root = resource_path("figures") if folder is None else as_path(folder)
    tables = [
        pd.read_csv(root / notebook / f"{name}.csv").assign(paper=title)
        for notebook, title in PAPERS.items()
    ]
    return pd.concat(tables, ignore_index=True)
