"""Write a notebook's tables, figures, ledger and claims, each whole or not at all."""

from contextlib import AbstractContextManager
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from infosift.datasets import runs_folder
from infosift.files import ResultsFolder, replacing
from infosift.study.claims import Claims
from infosift.study.ledger import Ledger
from infosift.study.verdicts import is_timing


class Results:
    """The output folder of one notebook: ``output_dir``, or ``runs/<notebook>`` if that is None."""

    def __init__(self, notebook: str, output_dir: str | Path | None = None) -> None:
        self.folder = runs_folder() / notebook if output_dir is None else Path(output_dir)
        self._shared_with_reproduce = output_dir is None

    def table(self, name: str, table: pd.DataFrame) -> pd.DataFrame:
        """Write ``<name>.csv``, and return the table without its timings, for display.

        The index is written unless it only numbers the rows. Column levels are joined by
        spaces, so every file has one header line.
        """
        flat = table.set_axis([_joined(column) for column in table.columns], axis="columns")
        numbered = table.index.name is None and table.index.dtype.kind == "i"
        with self._writing(f"{name}.csv") as draft:
            flat.to_csv(draft, index=not numbered, float_format="%.10g", lineterminator="\n")
        return table.loc[:, [not is_timing(column) for column in flat.columns]]

    def figure(self, name: str, figure: Figure, data: pd.DataFrame) -> None:
        """Write ``<name>.png``, and the numbers that it draws as ``<name>.csv``."""
        with self._writing(f"{name}.png") as draft:
            figure.savefig(draft, dpi=200, bbox_inches="tight", metadata={"Software": None})
            self.table(name, data)

    def ledger(self, ledger: Ledger) -> pd.DataFrame:
        """Write ``ledger.csv``, and return its verdict counts."""
        self.table("ledger", ledger.to_frame(printed=True))
        return ledger.summary()

    def claims(self, claims: Claims) -> pd.DataFrame:
        """Write ``claims.csv``, and return it."""
        return self.table("claims", claims.to_frame())

    def _writing(self, name: str) -> AbstractContextManager[Path]:
        if self._shared_with_reproduce:  # which would otherwise take the file for the user's
            ResultsFolder(self.folder, "notebook").record([name])
        return replacing(self.folder / name)


def _joined(column: object) -> str:
    return " ".join(map(str, column)).strip() if isinstance(column, tuple) else str(column)
