"""Entropy and mutual information of continuous variables, from nearest neighbours."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns import Table, Target, read_sample, read_table
from infosift.columns.read import as_columns, as_container
from infosift.information.coding import auto_codes, target_variable
from infosift.information.neighbour_estimators import kozachenko_leonenko
from infosift.information.neighbour_problem import FOR_NUMBERS, NeighbourProblem, read_ks


def knn_mutual_information(
    X: Any, y: Any, k: int | Iterable[int] = 3, *, estimator: str = "auto"
) -> float:
    """Estimate I(X; y) in bits from nearest neighbours.

    Parameters
    ----------
    X : array-like of shape (rows,) or (rows, columns)
        One variable; several columns count jointly. Each is scaled to unit variance. Missing is a
        value of its own, and categories lie far apart.
    y : array-like of shape (rows,)
        Continuous if it holds floats, and class labels otherwise. Floats that `read_target` takes
        for classes, such as 0.0 and 1.0, are labels too.
    k : int or iterable of int, default=3
        Which neighbour sets the scale; the estimates for several are averaged. A class with too
        few rows uses all that it has. Larger values give less noise and more bias.
    estimator : {"auto", "ross", "gomez_verdejo", "kraskov1", "kraskov2"}, default="auto"
        For labels, Ross (2014) or Gomez-Verdejo, Verleysen and Fleury (2009). For a continuous y,
        the first or second estimator of Kraskov, Stoegbauer and Grassberger (2004). "auto" is
        "ross" or "kraskov2", which were the more accurate; scikit-learn has "ross" and "kraskov1".

    Returns
    -------
    float
        At least 0, and at most the entropy of the labels. Ties are averaged over rather than
        broken by noise, so every run gives the same result. ``docs/neighbour-estimators.md`` has
        the formulas.
    """
    table, target = _read(as_columns(X, "X"), y)
    if target.continuous and np.asarray(y).dtype.kind in "iu" and estimator not in FOR_NUMBERS:
        target = Target(np.asarray(y).ravel(), continuous=False)
    problem = NeighbourProblem(table, target, k, estimator)
    return float(problem.clip(problem.joint(np.arange(table.n_columns))))


def information_scores(
    X: Any, y: Any, k: int | Iterable[int] = 3, *, estimator: str = "auto"
) -> np.ndarray:
    """The mutual information of each column with y, in bits: a `score_func` for `SelectKBest`.

    Columns of floats or dates are scored as by `knn_mutual_information`, whose parameters these
    are. Integers, booleans, text and categories are counted, on the selectors' automatic codes,
    under which an identifier scores no better than noise. X may be sparse or have missing values.
    y may be class labels or continuous, as `read_target` decides.
    """
    X = as_container(X)
    table, target = _read(X, y)
    dtypes = X.dtypes if isinstance(X, pd.DataFrame) else [X.dtype]
    counted = table.categorical | np.array([dtype.kind in "iub" for dtype in dtypes])
    scores = np.empty(table.n_columns)
    if not counted.all():
        problem = NeighbourProblem(table, target, k, estimator)
        scores[~counted] = problem.clip(problem.each(np.flatnonzero(~counted)))
    if counted.any():
        codes = auto_codes(table if counted.all() else table.take(np.flatnonzero(counted)))
        reference = codes.reference(target_variable(table))
        scores[counted] = codes.mutual_information(reference, codes.all_columns)
    return scores


def knn_entropy(X: Any, k: int | Iterable[int] = 3) -> float:
    """Estimate differential entropy in bits (Kozachenko and Leonenko, 1987).

    H = psi(n) - psi(k) + ln c + d mean(ln r), where r is a row's Euclidean distance to its k-th
    neighbour and c the volume of the unit ball in d dimensions. Unlike mutual information it
    depends on the units: doubling a column adds one bit. X and k are as in
    `knn_mutual_information`, but X must be numeric and complete.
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


def _read(X: Any, y: Any) -> tuple[Table, Target]:
    table = read_sample(X, y)
    if table.target is None:
        raise ValueError("y is None, but mutual information needs a target.")
    return table, table.target
