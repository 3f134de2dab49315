"""Whether a rival's answer is ours. A rival timed on the first columns is compared on those."""

from collections.abc import Callable
from typing import Any

import numpy as np
from inputs import Case

from infosift import mutual_information

Check = Callable[[Case, Any, Any], bool]


def same_numbers(tolerance: float = 1e-9) -> Check:
    def check(case: Case, ours: Any, theirs: Any) -> bool:
        ours = np.atleast_1d(getattr(ours, "scores_", ours))[..., : case.n_columns]
        return bool(np.allclose(ours, theirs, rtol=0, atol=tolerance))

    return check


def same_pairs(case: Case, ours: np.ndarray, theirs: np.ndarray) -> bool:
    return bool(np.allclose(np.triu(ours, 1), np.triu(theirs.reshape(ours.shape), 1), atol=1e-7))


def same_order(case: Case, ours: Any, theirs: np.ndarray) -> bool:
    return np.array_equal(ours.order_, theirs)


def same_steps(case: Case, ours: Any, theirs: np.ndarray) -> bool:
    """The same picks and scores, up to the first tie that the two break differently."""
    order, steps = theirs
    differing = np.flatnonzero(ours.order_[: len(order)] != order)
    stop = differing[0] + 1 if len(differing) else len(order)
    return bool(np.allclose(ours.step_scores_[:stop], steps[:stop], rtol=0, atol=1e-9))


def same_survivors(case: Case, ours: Any, theirs: np.ndarray) -> bool:
    """FCBF's survivors have the same relevances; Orange scales the others' by 1e-4."""
    survivors = np.sort(ours.scores_[(theirs > ours.scores_ / 2) & (ours.scores_ > 0)])
    mine = np.sort(ours.step_scores_)
    return survivors.shape == mine.shape and bool(np.allclose(survivors, mine))


def same_bins_by(measure: Callable[[np.ndarray, np.ndarray, Case], Any], tolerance: float) -> Check:
    """A measure of each column's bins agrees."""

    def check(case: Case, ours: Any, theirs: Any) -> bool:
        for x, *cuts in zip(case.floats.T[:200], ours.cut_points_, theirs, strict=False):
            first, second = (measure(x, np.searchsorted(points, x), case) for points in cuts)
            if np.abs(first - second).max() > tolerance:
                return False
        return True

    return check


def _explained_variance(x: np.ndarray, bins: np.ndarray, case: Case) -> np.ndarray:
    means = np.bincount(bins, x) / np.maximum(np.bincount(bins), 1)
    return means[bins].var() / max(x.var(), 1e-300) * np.ones(1)


def _shares(x: np.ndarray, bins: np.ndarray, case: Case) -> np.ndarray:
    return np.bincount(bins, minlength=16).cumsum() / len(x)


def _information(x: np.ndarray, bins: np.ndarray, case: Case) -> np.ndarray:
    return np.array([mutual_information(bins, case.y)])


same_bins = same_bins_by(lambda x, bins, case: bins, 0)
same_shares = same_bins_by(_shares, 0.05)  # quantiles have several definitions
similar_distortion = same_bins_by(_explained_variance, 0.03)  # LBG is local, ckmeans optimal
same_distortion = same_bins_by(_explained_variance, 1e-9)
same_information = same_bins_by(_information, 1e-9)  # an optimum need not be unique
