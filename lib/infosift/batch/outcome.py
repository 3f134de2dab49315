"""What became of one notebook in `infosift reproduce`, and the scoreboard over several."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from infosift.batch.drift import Comparison, read_results
from infosift.study.verdicts import VERDICTS


@dataclass
class Outcome:
    """A notebook's run. `comparison` is None where there was nothing to compare with."""

    notebook: str
    seconds: float = 0.0
    verdicts: dict[str, int] = field(default_factory=dict)
    missing_datasets: dict[str, str] = field(default_factory=dict)  # with the reason for each
    comparison: Comparison | None = None
    updated: bool = False
    error: str | None = None

    @property
    def ok(self) -> bool:
        return not self.error and not (self.comparison and self.comparison.differences)

    @property
    def status(self) -> str:
        if self.error:
            return "FAILED"
        if self.updated:
            return "updated"
        if self.comparison is None:
            return "not compared"
        if self.comparison.differences:
            return "DIFFERENT"
        return "match, in part" if self.missing_datasets else "match"

    @property
    def notes(self) -> list[str]:
        """What the reader should know beyond the status: errors, drift, and gaps."""
        notes = [self.error] if self.error else []
        if self.missing_datasets:
            notes.append(f"not run, for lack of the data: {', '.join(self.missing_datasets)}")
            notes += [f"{name}: {reason}" for name, reason in self.missing_datasets.items()]
        if self.comparison:
            notes += self.comparison.differences
            if self.comparison.unverified:
                notes.append(f"not checked in full: {', '.join(self.comparison.unverified)}")
        return notes


def count_verdicts(folder: Path) -> dict[str, int]:
    """How many published numbers got each verdict; empty for a notebook with no ledger."""
    if not (folder / "ledger.csv").exists():
        return {}
    verdicts = read_results(folder / "ledger.csv")["verdict"]
    return {verdict: int((verdicts == verdict).sum()) for verdict in VERDICTS}


def scoreboard(outcomes: list[Outcome]) -> pd.DataFrame:
    """One row a notebook, and their total: verdict counts, time, and state of the results."""
    rows = {o.notebook: {**o.verdicts, "seconds": round(o.seconds)} for o in outcomes}
    board = pd.DataFrame.from_dict(rows, orient="index").reindex(columns=[*VERDICTS, "seconds"])
    board = board.reindex(list(rows)).dropna(axis="columns", how="all")
    if len(board) > 1:
        board.loc["total"] = board.sum()
    board = board.map(lambda count: "" if pd.isna(count) else f"{count:.0f}")
    board["committed results"] = pd.Series({o.notebook: o.status for o in outcomes})
    return board.fillna("")
