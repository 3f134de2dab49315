"""The rankings that a contest's methods must beat: chance, and scikit-learn's."""

import warnings
import zlib
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import f_classif, mutual_info_classif
from sklearn.preprocessing import scale
from sklearn.svm import LinearSVC

from infosift.columns import Table, estimator_class
from infosift.select import Selector, best_first, selection_size


@estimator_class
class TopScores(Selector):
    """`SelectKBest` with an `order_`, so that one fit serves every size."""

    score_func: Callable[[np.ndarray, np.ndarray], np.ndarray]
    n_features_to_select: float | None = None

    def _select(self, table: Table) -> tuple[np.ndarray, np.ndarray]:
        scores = self.score_func(table.dense().T, table.target.labels)
        size = selection_size(self.n_features_to_select, table.n_columns)
        return best_first(scores, [], size), scores


def baseline_selectors() -> dict[str, BaseEstimator | str]:
    """The usual entries of a contest, by name.

    They are the majority class, all features, random features, and scikit-learn's ``f_classif``,
    ``mutual_info_classif`` and L1 selection (``LinearSVC`` with C = 0.1 on z-scores).
    """
    return {
        "Majority class": "drop",
        "All features": "passthrough",
        "Random": TopScores(_random_scores),
        "f_classif": TopScores(_f_scores),
        "mutual_info_classif": TopScores(partial(mutual_info_classif, random_state=0)),
        "L1": TopScores(_l1_scores),
    }


def _random_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    # Seeded by the rows, so that each fold draws anew and each run draws alike.
    return np.random.default_rng(zlib.crc32(X.tobytes())).permutation(X.shape[1]).astype(float)


def _f_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # a constant column has no F statistic
        return np.where(np.ptp(X, axis=0) > 0, np.nan_to_num(f_classif(X, y)[0]), 0)


def _l1_scores(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The size of each weight. Columns with none follow by F statistic, not by position."""
    model = LinearSVC(penalty="l1", C=0.1, tol=1e-2, random_state=0)
    weights = np.abs(model.fit(scale(X), y).coef_).sum(axis=0)
    return np.where(weights > 0, weights, -1 / (1 + _f_scores(X, y)))
