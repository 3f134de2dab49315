"""What `analyze` found: its tables, figures and page, and the folder that they go to."""

import html
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa

from infosift.datasets.resources import results_path
from infosift.discretize.base import Discretizer
from infosift.discretize.mdlp import MDLP
from infosift.discretize.unsupervised import EqualFrequency
from infosift.files import ResultsFolder, write_csv
from infosift.files.options import as_path
from infosift.report.assessment import Assessment, assess
from infosift.report.roles import PreparedTable
from infosift.select.auto.selector import AutoSelector

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FILES = ("ranking.csv", "bins.csv", "reduced.csv", "report.html")
BINNED_COLUMNS = 20


@dataclass(repr=False, eq=False)
class Report:
    """What `analyze` returns. A notebook shows it as a page. Each part is computed on first use.

    Parameters
    ----------
    data : PreparedTable
        The table as read, with `columns` (their types and roles) and `notes`.
    selector : AutoSelector
        Fitted to all the rows.
    source : Path or None
        The file, if the table came from one.
    typed : dict, optional
        The cells of the columns in `reduced` as they were typed, which go to reduced.csv.

    Examples
    --------
    >>> from infosift import analyze, load_dataset
    >>> X, y = load_dataset("wine")
    >>> analyze(X.assign(cultivar=y), "cultivar").save("results")
    """

    data: PreparedTable
    selector: AutoSelector
    source: Path | None
    typed: dict[str, pa.ChunkedArray] = field(default_factory=dict)

    @cached_property
    def ranking(self) -> pd.DataFrame:
        """Every column, best first. The score is its own information about the target, in bits."""
        fitted = self.selector
        columns = {"column": fitted.feature_names_in_, "rank": fitted.ranking_}
        table = pd.DataFrame(columns).assign(
            score=fitted.scores_.round(6), selected=fitted.get_support()
        )
        return table.sort_values("rank", ignore_index=True)

    @cached_property
    def assessment(self) -> Assessment:
        """The held-out `errors` and the `stability` of repeating the selection in five folds."""
        return assess(self.selector, self.data)

    @cached_property
    def discretizer(self) -> Discretizer:
        """Bins that describe the leading columns; the selection does not depend on them."""
        return (EqualFrequency(5) if self.data.regression else MDLP()).fit(
            self._binned, self.data.y
        )

    @cached_property
    def bins(self) -> pd.DataFrame:
        """The bin table of the selected columns, and of at least the top 20."""
        return self.discretizer.bin_table(self._binned, self.data.y)

    @property
    def reduced(self) -> pd.DataFrame:
        """Every row of the selected columns, between the group or time column and the target."""
        data, selected = self.data, self.ranking["column"][: self.selector.n_features_]
        names = [data.group, data.time, *selected, data.y.name]
        return data.frame[[name for name in names if name is not None]]

    @cached_property
    def figures(self) -> dict[str, Figure]:
        """The page's figures: "curve", "ranking", "redundancy" and "cuts"."""
        from infosift.report.page import draw  # Slow to import, and a ranking needs none of it.

        return draw(self.selector, self.discretizer, self._binned, self.data.y)

    def verdict(self) -> str:
        """The selector's answer in one sentence."""
        fitted = self.selector
        if not fitted.informative_:
            kept = "only the kept columns are" if fitted.n_features_ else "no column is"
            reason = "no set clearly beats a constant guess"
            return f"Nothing is informative: {reason}, so {kept} selected."
        return (
            f"Selected {fitted.n_features_:,} of {fitted.n_features_in_:,} columns, ranked by "
            f"{fitted.method_}: the smallest set within noise of the best."
        )

    @cached_property
    def page(self) -> str:
        """The report as HTML."""
        from infosift.report.page import render

        return render(self, self.figures)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write ranking.csv, bins.csv, reduced.csv and report.html. Your own files are kept."""
        with results_folder(folder, FILES, self.source).writing() as draft:
            self.write(draft, FILES)

    def write(self, draft: Path, names: Iterable[str]) -> None:
        """Write some of those files into an empty folder."""
        for path in (as_path(draft) / name for name in names):
            if path.suffix == ".csv":
                write_csv(
                    getattr(self, path.stem), path, self.typed if path.stem == "reduced" else {}
                )
            else:
                path.write_text(self.page, encoding="utf-8")

    @property
    def _binned(self) -> pd.DataFrame:
        return self.data.X[self.ranking["column"][: max(self.selector.n_features_, BINNED_COLUMNS)]]

    def __repr__(self) -> str:
        return f"{self.data.summary()} {self.verdict()}"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles apart from the notebook's.
        look = 'sandbox title="infosift report" style="width: 100%; height: 50rem; border: 0"'
        return f'<div><iframe {look} srcdoc="{html.escape(self.page)}"></iframe></div>'


def results_folder(
    path: str | os.PathLike[str], names: Sequence[str], source: Path | None
) -> ResultsFolder:
    """The folder, once these results are known to replace neither the input nor a user's file."""
    folder = ResultsFolder(results_path(path), "select", [as_path(source)] if source else [])
    folder.require_free(names)
    return folder
