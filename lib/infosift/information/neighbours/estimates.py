"""Entropy and mutual information of continuous variables, from nearest neighbours."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns import Table, TableLike, Vector, documented, read_sample, read_table
from infosift.columns.containers import as_columns, as_container
from infosift.information.counting import auto_codes, target_variable
from infosift.information.neighbours.formulas import kozachenko_leonenko
from infosift.information.neighbours.sample import NeighbourSample, read_ks, task_of


@documented
def knn_mutual_information(
    X: TableLike, y: Vector, k: int | Iterable[int] = 3, *, mi_estimator: str = "auto"
) -> float:
    """Estimate I(X; y) in bits from nearest neighbours.

    Parameters
    ----------
    X : array-like of shape (rows,) or (rows, columns)
        One variable; several columns count jointly. Each is scaled to unit variance. Missing is a
        value of its own, and categories lie far apart.
    Shared: y
    k : int or iterable of int, default=3
        Which neighbour sets the scale; the estimates for several are averaged. A class with too
        few rows uses all that it has. Larger values give less noise and more bias.
    mi_estimator : {"auto", "ross", "gomez_verdejo", "kraskov1", "kraskov2"}, default="auto"
        For labels, Ross (2014) or Gomez-Verdejo, Verleysen and Fleury (2009). For a continuous y,
        the first or second estimator of Kraskov, Stoegbauer and Grassberger (2004). "auto" is
        "ross" or "kraskov2", which were the more accurate; scikit-learn has "ross" and "kraskov1".

    Returns
    -------
    float
        At least 0, and at most the entropy of the labels. Ties are averaged over rather than
        broken by noise, so every run gives the same result. ``docs/neighbour-estimators.md`` has
        the formulas.

    Examples
    --------
    >>> from infosift import knn_mutual_information
    >>> round(knn_mutual_information([0, 1, 4, 6, 9, 10], list("aaabbb"), k=1), 2)
    0.65
    """
    table = _read(as_columns(X, "X"), y, mi_estimator)
    sample = NeighbourSample(table, k, mi_estimator)
    return float(sample.clip(sample.joint(np.arange(table.n_columns))))


@documented
def information_scores(
    X: TableLike, y: Vector, k: int | Iterable[int] = 3, *, mi_estimator: str = "auto"
) -> np.ndarray:
    """The mutual information of each column with y, in bits: a `score_func` for `SelectKBest`.

    Floats and dates are scored by nearest neighbours. Integers, booleans, text and categories are
    counted in the bins of `AutoBins`, under which an identifier scores no better than noise.

    Parameters
    ----------
    Shared: X, y
    k, mi_estimator
        As in `knn_mutual_information`.

    Examples
    --------
    >>> from infosift import information_scores, load_dataset
    >>> information_scores(*load_dataset("wine"))[:3].round(2)
    array([0.68, 0.4 , 0.1 ])
    """
    given = as_container(X)
    table = _read(given, y, mi_estimator)
    dtypes = given.dtypes if isinstance(given, pd.DataFrame) else [given.dtype]
    counted = table.categorical | np.array([dtype.kind in "iub" for dtype in dtypes])
    scores = np.empty(table.n_columns)
    if not counted.all():
        sample = NeighbourSample(table, k, mi_estimator)
        scores[~counted] = sample.clip(sample.each(np.flatnonzero(~counted)))
    if counted.any():
        codes = auto_codes(table if counted.all() else table.take(np.flatnonzero(counted)))
        reference = codes.reference(target_variable(table))
        scores[counted] = codes.mutual_information(reference, codes.all_columns)
    return scores


def knn_entropy(X: TableLike, k: int | Iterable[int] = 3) -> float:
    """Estimate differential entropy in bits (Kozachenko and Leonenko, 1987).

    H = psi(n) - psi(k) + ln c + d mean(ln r), where r is a row's Euclidean distance to its k-th
    neighbour and c the volume of the unit ball in d dimensions. Unlike mutual information it
    depends on the units: doubling a column adds one bit.

    Parameters
    ----------
    X, k
        As in `knn_mutual_information`, but X must be numeric and complete.

    Examples
    --------
    >>> from infosift import knn_entropy
    >>> round(knn_entropy([0, 1, 4, 6, 9, 10], k=1), 2)
    4.63
    """
    table = read_table(as_columns(X, "X"))
    points = table.dense()
    if (unusable := table.categorical | np.isnan(points).any(axis=1)).any():
        raise ValueError(
            f"Column {table.name(int(unusable.argmax()))!r} is categorical or has missing values, "
            "so it has no differential entropy."
        )
    if table.n_rows < 2:
        raise ValueError("X has one row, and so no neighbours.")
    nats = kozachenko_leonenko(points, read_ks(k))
    if nats == -math.inf:
        raise ValueError(
            "X repeats a value more than k times, so its differential entropy is minus infinity. "
            "Raise k, or use entropy() if X is discrete."
        )
    return nats / math.log(2)


def _read(X: Any, y: Any, mi_estimator: str) -> Table:
    if y is None:
        raise ValueError("y is None, but mutual information needs a target.")
    return read_sample(X, y, task=task_of(mi_estimator), method=f"The estimator {mi_estimator!r}")
