"""One discrete variable."""

from typing import NamedTuple

import numpy as np
import pandas as pd


class Variable(NamedTuple):
    """A code for each row, int32 unless narrowed, from 0 to `levels - 1`."""

    codes: np.ndarray
    levels: int

    def join(self, other: "Variable") -> "Variable":
        """The variable with one level for each pair of levels; never more than the rows."""
        levels = self.levels * other.levels
        if levels <= len(self.codes):
            return Variable(self.codes * np.int32(other.levels) + other.codes, levels)
        codes, pairs = pd.factorize(self.codes.astype(np.int64) * other.levels + other.codes)
        return Variable(codes.astype(np.int32), len(pairs))
