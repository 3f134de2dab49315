"""How much information chance alone gives each column, and whether it has more."""

import math

import numpy as np
import pandas as pd
from scipy import special

from infosift.information.counting.codes import Codes, Reference
from infosift.kernels.counting.chance import expected_by_size, sum_by_column


class Chance:
    """The mean information of each column with a variable whose rows are shuffled."""

    def __init__(self, codes: Codes) -> None:
        self._codes, self._n_rows = codes, float(round(codes.sample_size))
        self._bits = 1 / (2 * codes.sample_size * math.log(2))  # of a G statistic of 1
        # Levels of one size are alike, and quantile bins have very few sizes.
        self._size_of_level, counts = pd.factorize(codes.counts)
        self._sizes = self._rows(counts)

    def against(self, other: Reference) -> np.ndarray:
        """The part of the work that serves all the columns. Results may be subtracted."""
        return expected_by_size(self._sizes, np.sort(self._rows(other.counts)), self._n_rows)

    def information(self, against: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The chance level of some columns, in bits."""
        starts = self._codes.level_starts
        return sum_by_column(against, self._size_of_level, starts, columns) * self._bits

    def p_values(self, information: np.ndarray, by_chance: np.ndarray) -> np.ndarray:
        """The G-test, with its chance level as the degrees of freedom.

        With the usual degrees of freedom, or with Pearson's statistic, a rare class or a tail of
        small levels makes noise look significant.
        """
        freedom = np.maximum(by_chance / self._bits, 1)
        return special.chdtrc(freedom, information / self._bits)

    def _rows(self, counts: np.ndarray) -> np.ndarray:
        return np.rint(counts * self._codes.row_unit)
