"""The types and descriptions of the parameters that many public names share."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.model_selection import BaseCrossValidator


class SupportsArray(Protocol):
    """Anything that NumPy can read, such as a polars frame or series."""

    def __array__(self) -> np.ndarray: ...


type Vector = np.ndarray | pd.Series | SupportsArray | Sequence[object]
type TableLike = pd.DataFrame | sparse.sparray | sparse.spmatrix | Vector
type Columns = Iterable[str | int] | str | int
type Splits = int | BaseCrossValidator | Iterable[tuple[np.ndarray, np.ndarray]]
type Seed = int | np.random.RandomState | None

_GLOSSARY = """
X : array, data frame or sparse matrix
    Any table. It may hold text, dates and missing values.
y : array-like of shape (rows,)
    Classes or a quantity; its rows pair with those of X by position.
sample_weight : array-like of shape (rows,), optional
    Whole numbers count as repeated rows. Other weights are relative.
n_features_to_select : int or float, optional
    A count, or a share of the columns; 10 by default.
discretizer : "auto", transformer or None, default="auto"
    What turns the columns into codes: `AutoBins` for "auto", or a clone of a transformer such as
    `MDLP`. It is kept as `discretizer_`. With None the columns already are codes.
chance_correction : bool or "auto", default="auto"
    Whether information counts only as far as it exceeds its mean over all shuffles of the rows.
    "auto" means True with `AutoBins`, and otherwise False, which gives the textbook's criterion.
keep : list of names or positions, optional
    Columns that are selected first, whatever their scores, and that count in redundancy.
categorical_features : list of names or positions, or a boolean mask, optional
    Numeric columns to treat as categorical. Text, booleans and pandas categories always are.
max_samples : int or None, default=50000
    A larger table is fitted on a fixed random sample of this many rows; of fewer, down to 5,000,
    if they would hold over ten million cells. None uses every row.
ax : matplotlib Axes, optional
    Where to draw; by default in a new figure. It is returned.
"""
_ENTRIES = {entry.split()[0]: entry for entry in re.split(r"\n(?=\w)", _GLOSSARY.strip())}


def documented[T](thing: T) -> T:
    """Replace each docstring line such as ``Shared: X, y`` with those parameters' descriptions."""

    def describe(line: re.Match[str]) -> str:
        return textwrap.indent("\n".join(_ENTRIES[name] for name in line[2].split(", ")), line[1])

    thing.__doc__ = re.sub(r"(?m)^( *)Shared: (.+)$", describe, thing.__doc__ or "")
    return thing
