"""A paper's claims in words, each with a computed outcome."""

import numpy as np
import pandas as pd

Outcome = bool | np.bool_ | None


class Claims:
    """Collects the rows of ``claims.csv``: claim, paper_protocol, leak_free, evidence."""

    def __init__(self) -> None:
        self._rows: dict[str, tuple[str, str, str, str]] = {}

    def add(
        self,
        claim: str,
        holds: Outcome,
        evidence: str,
        *,
        leak_free: Outcome | str = "not_tested",
    ) -> None:
        """Add a claim, or replace it when a cell is run again.

        ``holds`` is the outcome under the paper's protocol, and ``leak_free`` the outcome
        under a leak-free one where the two differ. None means that the data were not run.
        ``evidence`` gives the numbers behind the outcomes.
        """
        self._rows[claim] = (claim, _word(holds), _word(leak_free), evidence)

    def to_frame(self) -> pd.DataFrame:
        """Return the claims; outcomes are holds, fails, not_run or not_tested."""
        columns = ["claim", "paper_protocol", "leak_free", "evidence"]
        return pd.DataFrame(list(self._rows.values()), columns=columns)


def _word(outcome: Outcome | str) -> str:
    if outcome is None or (isinstance(outcome, str) and outcome == "not_tested"):
        return outcome or "not_run"
    if not isinstance(outcome, bool | np.bool_):
        raise TypeError(f"A claim's outcome is True, False or None, not {type(outcome).__name__}.")
    return "holds" if outcome else "fails"
