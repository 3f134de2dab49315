"""What the selectors that count codes share."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin, clone

from infosift.columns import Table, TableLike, Task, Vector, read_table
from infosift.discretize.auto_bins import AutoBins
from infosift.discretize.base import Discretizer
from infosift.information.counting import (
    MEASURES,
    Chance,
    Codes,
    Reference,
    binned_codes,
    exact_codes,
)
from infosift.information.counting.automatic import target_variable
from infosift.select.base import Selector

type Coding = str | TransformerMixin | None
type Measure = str | Callable[[np.ndarray, np.ndarray], float]


class Problem:
    """A table as codes, its target, and the positions that must be selected."""

    def __init__(self, table: Table, codes: Codes, kept: list[int]) -> None:
        self.table, self.codes, self.kept = table, codes, kept
        self.target = codes.reference(target_variable(table))
        self.constant = codes.levels_in_use == 1

    @cached_property
    def chance(self) -> Chance:
        """What independent variables would seem to share with the columns."""
        return Chance(self.codes)

    @cached_property
    def chance_relevance(self) -> np.ndarray:
        """The mean of each column's information about a shuffled target."""
        return self.chance.information(self.chance.against(self.target), self.codes.all_columns)

    def relevance(self, measure: Measure = "mutual_information") -> np.ndarray:
        """A measure of each column with the target."""
        return self.compare(measure, self.target, self.codes.all_columns)

    def compare(self, measure: Measure, other: Reference, columns: np.ndarray) -> np.ndarray:
        """A measure of the columns with a variable: a name, or a function of two code vectors."""
        if callable(measure):
            vectors = (self.codes.column(j).codes for j in columns)
            return np.array([measure(vector, other.variable.codes) for vector in vectors], float)
        return MEASURES[measure](self.codes, other, columns)


class CountingSelector(Selector):
    """A selector that scores discrete codes. A subclass supplies `_choose`.

    It may have the parameters `discretizer` and `keep`, as in `InformationGain`. A continuous
    target is counted in the bins of `AutoBins`.

    Examples
    --------
    >>> from infosift import CountingSelector, load_dataset
    >>> class Best(CountingSelector):
    ...     def _choose(self, problem):
    ...         return [problem.relevance().argmax()], problem.relevance()
    >>> Best().fit(*load_dataset("wine")).order_
    array([6])
    """

    discretizer: Coding = "auto"
    keep: Any = None

    @property
    def required_task(self) -> Task:
        return (
            self.discretizer.required_task if isinstance(self.discretizer, Discretizer) else "auto"
        )

    def _choose(self, problem: Problem) -> tuple[Any, np.ndarray]:
        """The selected positions and every column's score."""
        raise NotImplementedError

    def fit(
        self, X: TableLike, y: Vector | None = None, sample_weight: Vector | None = None
    ) -> Self:
        """Choose the columns. Whole-number weights count as repeated rows."""
        return self.fit_table(self._read_fit(X, y, sample_weight, self.discretizer is None))

    def _select(self, table: Table) -> tuple[Any, np.ndarray]:
        kept = table.positions(self.keep, "keep")
        return self._choose(Problem(table, self._encode(table), kept))

    def _corrects(self, asked: bool | str) -> bool:
        """Settle a `chance_correction` parameter, and record it."""
        if asked not in ("auto", True, False):
            raise ValueError(f'chance_correction must be True, False or "auto", not {asked!r}.')
        automatic = isinstance(self.discretizer_, AutoBins)
        self.chance_correction_ = automatic if asked == "auto" else bool(asked)
        return self.chance_correction_

    def _encode(self, table: Table) -> Codes:
        given = self.discretizer
        if given is None:
            self.discretizer_: Any = None
            return exact_codes(table)
        if given != "auto" and (not hasattr(given, "fit_transform") or isinstance(given, type)):
            raise ValueError(
                f'discretizer must be "auto", None or a transformer such as MDLP(), not {given!r}.'
            )
        self.discretizer_ = coder = AutoBins() if given == "auto" else clone(given)
        if isinstance(coder, Discretizer) and coder.gives_bins:
            if hasattr(self, "feature_names_in_"):
                coder.feature_names_in_ = self.feature_names_in_
            return binned_codes(table, coder.fit_table(table).fitted_bins())
        weights = table.weights and {"sample_weight": table.weights.counts * table.row_unit}
        bins = read_table(coder.fit_transform(table.values, table.target.as_y(), **weights or {}))
        if bins.values.shape != table.values.shape:
            raise ValueError(
                f"The discretizer must give one column of codes for each of the {table.n_columns} "
                f'columns, but gave {bins.n_columns}. KBinsDiscretizer needs encode="ordinal".'
            )
        bins.weights = table.weights
        return exact_codes(bins)
