"""The rankings that a contest's methods must beat: chance, and scikit-learn's."""

import warnings
import zlib
from typing import Any

import numpy as np
from sklearn.feature_selection import f_classif, mutual_info_classif
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC

from infosift.columns import Table
from infosift.select.base import Selector, best_first, selection_size


class TopScores(Selector):
    """`SelectKBest` with an `order_`, so that one fit serves every size."""

    def __init__(self, score_func: Any, n_features_to_select: float | None = None) -> None:
        self.score_func = score_func
        self.n_features_to_select = n_features_to_select

    def _select(self, table: Table) -> tuple[np.ndarray, np.ndarray]:
        assert table.target is not None
        scores = self.score_func(table.dense().T, table.target.labels)
        size = selection_size(self.n_features_to_select, table.n_columns)
        return best_first(scores, [], size), scores


def baseline_selectors() -> dict[str, Any]:
    """The usual entries of a contest, by name.

    They are the majority class, all features, random features, and scikit-learn's ``f_classif``,
    ``mutual_info_classif`` and L1 selection (``LinearSVC`` with C = 0.1 on z-scores).
    """
    return {
        "Majority class": "drop",
        "All features": "passthrough",
        "Random": TopScores(_random_scores),
        "f_classif": TopScores(_f_scores),
        "mutual_info_classif": TopScores(_neighbour_scores),
        "L1": TopScores(_l1_scores),
    }


def _random_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    # Seeded by the rows, so that each fold draws anew and each run draws alike.
    return np.random.default_rng(zlib.crc32(X.tobytes())).permutation(X.shape[1]).astype(float)


def _f_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # a constant column has no F statistic
        return np.where(np.ptp(X, axis=0) > 0, np.nan_to_num(f_classif(X, y)[0]), 0)


def _neighbour_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return mutual_info_classif(X, y, random_state=0)


def _l1_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The size of each weight. Columns with none follow by F statistic, not by position."""
    model = LinearSVC(penalty="l1", C=0.1, tol=1e-2, random_state=0)
    weights = np.abs(model.fit(scale(X), y).coef_).sum(axis=0)
    return np.where(weights > 0, weights, -1 / (1 + _f_scores(X, y)))
