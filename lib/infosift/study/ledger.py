"""Every number that a paper prints, beside ours, with a verdict assigned by code."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from infosift.datasets import catalogue, resource_path
from infosift.study.verdicts import VERDICTS, is_timing, judge

KEYS = ["table", "dataset", "method", "quantity"]
Key = tuple[str, ...]


def published_numbers() -> pd.DataFrame:
    """Return all the papers' numbers, as text: ``value`` keeps its printed decimals."""
    return pd.read_csv(resource_path("data", "published.csv"), dtype=str)


class Ledger:
    """Collects our numbers for one paper, such as ``"kalpana2017"``, and judges them.

    Rows are keyed by table, dataset, method and quantity, as in ``data/published.csv``.
    A row that is never recorded is ``not_run``. Methods that take ``**where`` choose rows by
    any of the four keys, each given as one value or a list.
    """

    def __init__(self, paper: str) -> None:
        numbers = published_numbers()
        papers = numbers["paper"].unique()
        if paper not in papers:
            raise ValueError(f"Unknown paper {paper!r}. Valid names: {', '.join(papers)}.")
        self.paper = paper
        self._printed = numbers[numbers["paper"] == paper].set_index(KEYS)["value"]
        self._ours: dict[Key, float] = {}
        self._unpublished: dict[Key, float] = {}  # ours, on datasets that a table lacks
        self._causes: dict[Key, str] = {}
        self._incomparable: dict[Key, str] = {}

    def record(
        self, table: int | str, dataset: str, method: str, quantity: str, ours: float
    ) -> None:
        """Record one of our numbers. It is an error if the paper prints no such number."""
        key = (str(table), dataset, method, quantity)
        if not self._keys(dict(zip(KEYS, key, strict=True))):
            raise ValueError(f"{self.paper} prints no number for {key}.")
        self._ours[key] = float(ours)

    def record_table(self, table: int | str, results: pd.DataFrame) -> None:
        """Record every number of a published table that ``results`` holds, and judge no other.

        ``results`` has ``dataset`` and ``method`` as columns or index levels, and a column
        for each quantity. A missing value is not recorded. A dataset that the table lacks is kept
        only for `compare`.
        """
        rows = results.reset_index().set_index(["dataset", "method"])
        if not rows.index.is_unique:
            raise ValueError("The results hold several rows for one dataset and method.")
        values = rows.to_dict("index")
        printed = self._keys({"table": table})
        others = rows.index.unique("dataset").difference([key[1] for key in printed], sort=False)
        unprinted = [(key[0], dataset, *key[2:]) for dataset in others for key in printed]
        for keys, recorded in (printed, self._ours), (unprinted, self._unpublished):
            for key in keys:
                ours = values.get(key[1:3], {}).get(key[3])
                if pd.notna(ours):
                    recorded[key] = float(ours)

    def explain(self, cause: str, *, confirmed: bool = True, **where: object) -> None:
        """Give the cause of the chosen rows, which shows on those that differ.

        Pass the outcome of the experiment that tests the cause as ``confirmed``: if it
        fails, the rows stay ``unexplained``.
        """
        keys = self._keys(where)
        if confirmed:
            self._causes.update(dict.fromkeys(keys, cause))

    def not_comparable(self, cause: str, **where: object) -> None:
        """Mark rows whose data cannot be had. Timings are marked without being asked.

        The rows of a dataset with no recorded number at all stay ``not_run``.
        """
        self._incomparable.update(dict.fromkeys(self._keys(where), cause))

    def published(self, table: int | str, quantity: str) -> pd.DataFrame:
        """Return the paper's numbers with a row a dataset and a column a method."""
        keys = self._keys({"table": table, "quantity": quantity})
        return _by_dataset(self._printed.loc[keys].astype(float).reset_index(), "value")

    def compare(self, table: int | str, quantity: str) -> pd.DataFrame:
        """Return a table for display, whose cells read ``ours (published) mark``.

        The mark is ``=`` for exact, ``~`` for close and ``!`` for differs. Datasets that the
        table lacks come last, with our numbers alone.
        """
        marks = {"exact": " =", "close": " ~", "differs": " !"}
        rows = self.to_frame(printed=True, table=table, quantity=quantity)
        cells = []
        for ours, printed, verdict in rows[["ours", "published", "verdict"]].to_numpy():
            decimals = len(printed.partition(".")[2]) or int(ours % 1 > 0)
            shown = "-" if np.isnan(ours) else f"{ours:.{decimals}f}"
            cells.append(f"{shown} ({printed}){marks.get(verdict, '')}")
        shown_cells = _by_dataset(rows.assign(cell=cells), "cell")
        for key, ours in self._unpublished.items():
            if (key[0], key[3]) == (str(table), quantity):
                shown_cells.loc[key[1], key[2]] = f"{round(ours, 2):g}"
        return shown_cells.fillna("")

    def to_frame(self, *, printed: bool = False, **where: object) -> pd.DataFrame:
        """Return the chosen rows. ``published`` is a number, or with ``printed`` the text."""
        sizes = catalogue().set_index("label")["n_rows"].to_dict()
        datasets_run = {key[1] for key in self._ours}
        texts = self._printed.to_dict()
        rows = []
        for key in self._keys(where):
            if key in self._incomparable and key[1] in datasets_run:
                outcome = "not_comparable", self._incomparable[key]
            else:
                outcome = self._outcome(key, texts[key], sizes.get(key[1]))
            published = texts[key] if printed else float(texts[key])
            rows.append((self.paper, *key, published, self._ours.get(key, np.nan), *outcome))
        return pd.DataFrame(rows, columns=["paper", *KEYS, "published", "ours", "verdict", "cause"])

    def summary(self) -> pd.DataFrame:
        """Count the verdicts of each table and quantity, and of the whole paper."""
        rows = self.to_frame()
        indicators = pd.DataFrame({verdict: rows["verdict"] == verdict for verdict in VERDICTS})
        counts = indicators.groupby([rows["table"], rows["quantity"]], sort=False).sum()
        total = indicators.sum().to_frame(("all", "all")).T.rename_axis(counts.index.names)
        return pd.concat([counts, total])

    def _outcome(self, key: Key, printed: str, n_rows: int | None) -> tuple[str, str]:
        if key not in self._ours:
            return "not_run", "not computed in this run"
        if is_timing(key[3]):
            return "not_comparable", "seconds on other hardware"
        verdict = judge(key[3], printed, self._ours[key], n_rows)
        return verdict, self._causes.get(key, "unexplained") if verdict == "differs" else ""

    def _keys(self, where: dict[str, object]) -> list[Key]:
        index = self._printed.index
        chosen = np.ones(len(index), dtype=bool)
        for field, wanted in where.items():
            if field not in KEYS:
                raise ValueError(f"Unknown ledger key {field!r}. Valid keys: {', '.join(KEYS)}.")
            several = (
                wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
            )
            values = [str(value) for value in several]
            level = index.get_level_values(field)
            if unknown := set(values).difference(level.unique()):
                raise ValueError(
                    f"{self.paper} has no {field} {min(unknown)!r}. "
                    f"Valid values: {', '.join(level.unique())}."
                )
            chosen &= level.isin(values)
        return list(index[chosen])


def _by_dataset(rows: pd.DataFrame, values: str) -> pd.DataFrame:
    """Pivot to datasets by methods, both in the paper's order."""
    wide = rows.pivot(index="dataset", columns="method", values=values)
    return wide.loc[rows["dataset"].unique(), rows["method"].unique()]
