"""The oddities of Ferreira and Figueiredo's MATLAB tools, built on the ASU repository.

None of this is the textbook method. It is what their published numbers turn out to need.
"""

from dataclasses import KW_ONLY
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from infosift.columns import Columns, estimator_class
from infosift.discretize.mdlp import MDLP
from infosift.select import Coding, CountingSelector, Problem, best_first, selection_size
from infosift.select.fcbf import FCBF
from infosift.select.forward import forward_search


class RawIfUncutMDLP(MDLP):
    """MDLP on numeric columns, except that a column with no cut keeps its raw values."""

    gives_bins = False

    def transform(self, X: Any) -> Any:
        """Bin numbers for the columns that were cut, and X's own values for the rest."""
        if sparse.issparse(X):
            return super().transform(X) + X @ sparse.diags_array(1.0 * (self.n_bins_ == 1))
        return np.where(self.n_bins_ > 1, super().transform(X), np.asarray(X, np.float64))


class Rounding(TransformerMixin, BaseEstimator):
    """How their mutual information reads a column: rounded, with halves away from zero.

    As a selector's ``discretizer`` it leaves bin numbers alone. A raw column gets a level for
    each whole number, so one in (-0.5, 0.5) becomes constant.
    """

    def fit(self, X: Any, y: Any = None) -> Rounding:
        """There is nothing to learn."""
        return self

    def transform(self, X: Any) -> np.ndarray:
        """The nearest whole numbers."""
        values = np.asarray(X, np.float64)
        return np.trunc(values + np.copysign(0.5, values))


def asu_fcbf() -> FCBF:
    """FCBF as the papers ran it, on the output of `RawIfUncutMDLP`."""
    return FCBF(discretizer=Rounding())


@estimator_class
class FaultyMRMR(CountingSelector):
    """The ASU repository's quotient mRMR, whose steps after the first read the wrong relevance.

    Column j is scored with minus the j-th largest relevance in place of its own. The numerator
    is then negative, so dividing by redundancy rewards it. The divisor is the summed redundancy
    over the final size, plus 0.01. Ties go to the more relevant column.
    """

    n_features_to_select: float | None = None
    _: KW_ONLY
    discretizer: Coding = None
    keep: Columns | None = None

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        codes, relevance = problem.codes, problem.relevance()
        size = selection_size(self.n_features_to_select, codes.n_columns, len(problem.kept))
        # The search runs over ranks, so that its ties go the toolbox's way.
        ranking = best_first(relevance, problem.kept)
        misread, redundancy = np.sort(-relevance)[ranking], np.zeros(codes.n_columns)

        def criterion(selected: list[int], ranks: np.ndarray) -> np.ndarray:
            if not selected:
                return relevance[ranking[ranks]]
            newest = codes.column_reference(ranking[selected[-1]])
            redundancy[ranks] += codes.mutual_information(newest, ranking[ranks])
            return misread[ranks] / (redundancy[ranks] / size + 0.01)

        kept = list(range(len(problem.kept)))
        order, self.step_scores_ = forward_search(criterion, codes.n_columns, size, kept)
        return ranking[order].tolist(), relevance
