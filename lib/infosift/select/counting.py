"""What the selectors that count codes share."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from infosift.columns import Table, read_table
from infosift.discretize.base import Discretizer
from infosift.information.codes import Codes, Reference
from infosift.information.coding import auto_codes, exact_codes, target_variable
from infosift.information.counting import MEASURES
from infosift.select.base import Selector


@dataclass
class Problem:
    """A table as codes, its target, and the positions that must be selected."""

    table: Table
    codes: Codes
    target: Reference
    kept: list[int]

    def relevance(self, measure: Any = "mutual_information") -> np.ndarray:
        """A measure of each column with the target."""
        return self.compare(measure, self.target, self.codes.all_columns)

    def compare(self, measure: Any, other: Reference, columns: np.ndarray) -> np.ndarray:
        """A measure of the columns with a variable: a name, or a function of two code vectors."""
        if callable(measure):
            vectors = (self.codes.column(j).codes for j in columns)
            return np.array([measure(vector, other.variable.codes) for vector in vectors], float)
        return MEASURES[measure](self.codes, other, columns)


class CountingSelector(Selector):
    """A selector that scores discrete codes.

    Parameters
    ----------
    discretizer : "auto", transformer or None
        How columns become codes. "auto" is safe on raw mixed data (see `auto_codes`). A transformer
        is cloned and fitted in `fit`. With None the columns already are codes, and the scores are
        exactly the textbook's. A continuous target is cut at its quantiles in every case.
    keep : list of names or positions, optional
        Columns that are selected first, whatever their scores, and that count in redundancy.
    """

    discretizer: Any
    keep: Any

    def _choose(self, problem: Problem) -> tuple[Any, np.ndarray]:
        """The selected positions and every column's score."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Choose the columns. Whole-number weights count as repeated rows."""
        return self._fit_table(self._read_fit(X, y, sample_weight, self.discretizer is None))

    def _select(self, table: Table) -> tuple[Any, np.ndarray]:
        kept = table.positions(self.keep, "keep")
        codes = self._encode(table)
        return self._choose(Problem(table, codes, codes.reference(target_variable(table)), kept))

    def _encode(self, table: Table) -> Codes:
        if self.discretizer is None:
            return exact_codes(table)
        if isinstance(self.discretizer, str) and self.discretizer == "auto":
            return auto_codes(table)
        if not hasattr(self.discretizer, "fit_transform") or isinstance(self.discretizer, type):
            raise ValueError(
                'discretizer must be "auto", None or a transformer such as MDLP(), not '
                f"{self.discretizer!r}."
            )
        self.discretizer_ = clone(self.discretizer)
        if isinstance(self.discretizer_, Discretizer) and self.discretizer_._gives_bins:
            return self.discretizer_._fit_codes(table)
        bins = read_table(self.discretizer_.fit_transform(*_raw(table), **_fit_weights(table)))
        if bins.values.shape != table.values.shape:
            raise ValueError(
                f"The discretizer must give one column of codes for each of the {table.n_columns} "
                f'columns, but gave {bins.n_columns}. KBinsDiscretizer needs encode="ordinal".'
            )
        bins.weights = table.weights
        return exact_codes(bins)


def _raw(table: Table) -> tuple[Any, Any]:
    return table.values, None if table.target is None else table.target.values


def _fit_weights(table: Table) -> dict[str, np.ndarray]:
    return {} if table.weights is None else {"sample_weight": table.weights.counts * table.row_unit}
