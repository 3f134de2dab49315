"""The data and the protocol of Doquire and Verleysen (2011)."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import clone

from infosift.columns import read_sample
from infosift.select.base import Selector
from infosift.select.hybrid import HybridMI
from infosift.select.rough_set import Dependency, NeighborhoodRoughSet
from infosift.select.subset_scorer import SubsetScorer
from infosift.study.datasets import Dataset
from infosift.study.evaluation import map_parallel

TOY_ROWS = 100
TOY_RULES = {
    "Toy (two tails)": lambda x3: (x3 < 0.15) | (x3 > 0.85),
    "Toy (middle band)": lambda x3: (x3 > 0.4) & (x3 < 0.7),
}
ERROR_DECIMALS = 9  # errors that differ only by the order of summation are ties


def complete_rows(X: pd.DataFrame, y: pd.Series) -> Dataset:
    """Drop the rows that have a missing value, as the paper does."""
    complete = X.notna().all(axis="columns")
    return X[complete], y[complete]


def toy_samples(name: str, n_samples: int, seed: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    """Draw a problem of Section 4.1: two coins, two uniform columns, and labels from the third."""
    rng = np.random.default_rng(seed)
    shape = (n_samples, TOY_ROWS, 2)
    tables = np.concatenate([rng.integers(2, size=shape), rng.random(shape)], axis=2)
    return [(X, np.where(TOY_RULES[name](X[:, 2]), 1, -1)) for X in tables]


def times_x3_first(selector: Selector, samples: list[tuple[np.ndarray, np.ndarray]]) -> int:
    """In how many toy samples a selector picks the one relevant column first."""
    selector = clone(selector).set_params(n_features_to_select=1, categorical_features=[0, 1])
    return sum(int(selector.fit(X, y).order_[0] == 2) for X, y in samples)


def x3_agreement(selector: NeighborhoodRoughSet, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each row of a toy sample, the share of its neighbours in X3 that have its label."""
    dependency = Dependency(read_sample(X, y), selector.n_neighbors, selector.purity)
    return dependency.agreement(np.array([2]))


def error_curves(
    selectors: Mapping[str, Selector],
    classifiers: Mapping[str, Any],
    X: pd.DataFrame,
    y: pd.Series,
    cv: Any,
    inner_cv: Any,
    description: str = "folds",
) -> pd.DataFrame:
    """Rank all columns on each training fold, and test each classifier on every prefix.

    A `HybridMI` merges its lists with the classifier that is then tested, by `inner_cv`. There is
    a row for each fold, classifier, method and ``n_features``, with the ``feature`` that was added
    last, ``error_pct`` on the test fold, and ``inner_error_pct`` by `inner_cv` on the training one.
    """
    run = partial(_curves_of_fold, selectors, classifiers, X, y, inner_cv)
    folds = map_parallel(run, cv.split(X, y), description)
    return pd.DataFrame([{"fold": fold, **row} for fold, rows in enumerate(folds) for row in rows])


def _curves_of_fold(
    selectors: Mapping[str, Selector],
    classifiers: Mapping[str, Any],
    X: pd.DataFrame,
    y: pd.Series,
    inner_cv: Any,
    fold: tuple[np.ndarray, np.ndarray],
) -> list[dict[str, Any]]:
    X_train, y_train = X.iloc[fold[0]], y.iloc[fold[0]]
    whole, training = read_sample(X, y), read_sample(X_train, y_train)
    inner_folds = list(inner_cv.split(X_train, y_train))
    rows = []
    for method, unfitted in selectors.items():
        selector = clone(unfitted).set_params(n_features_to_select=X.shape[1])
        if not isinstance(selector, HybridMI):
            selector.fit(X_train, y_train)
        for name, classifier in classifiers.items():
            if isinstance(selector, HybridMI):
                selector.set_params(estimator=classifier, cv=inner_folds).fit(X_train, y_train)
                inner = selector.step_scores_
            else:
                inner = _prefix_scores(SubsetScorer(training, classifier, inner_folds), selector)
            outer = _prefix_scores(SubsetScorer(whole, classifier, [fold]), selector)
            rows += [
                {
                    "classifier": name,
                    "method": method,
                    "n_features": step + 1,
                    "feature": X.columns[column],
                    "error_pct": 100 * (1 - outer[step]),
                    "inner_error_pct": 100 * (1 - inner[step]),
                }
                for step, column in enumerate(selector.order_)
            ]
    return rows


def _prefix_scores(score: SubsetScorer, selector: Selector) -> np.ndarray:
    order = selector.order_.tolist()
    return np.array([score(order[: step + 1]) for step in range(len(order))])


def at_best_size(curves: pd.DataFrame, leak_free: bool) -> pd.DataFrame:
    """Keep one size of each curve, the smallest on a tie. `curves` also has a ``dataset`` column.

    The paper reads off the size with the lowest mean test error. With `leak_free`, each fold takes
    the size with the lowest error inside its training rows instead.
    """
    curve = ["dataset", "classifier", "method"]
    guide = curves["inner_error_pct"]
    if not leak_free:
        guide = curves.groupby([*curve, "n_features"])["error_pct"].transform("mean")
    guided = curves.assign(guide=guide.round(ERROR_DECIMALS))
    return curves.loc[guided.groupby([*curve, "fold"], sort=False)["guide"].idxmin()]


def comparisons_needed(ranking: pd.Series, X: pd.DataFrame) -> int:
    """How many steps of a merged ranking of column names came before one list ran out."""
    is_categorical = (X.dtypes[ranking] == "category").to_numpy()
    return int(np.flatnonzero(is_categorical != is_categorical[-1]).max(initial=-1)) + 1


def fold_summary(values: pd.Series, n_splits: int) -> pd.Series:
    """The ``mean`` over folds, its standard error ``se``, and a 95% interval ``low`` to ``high``.

    Training folds overlap, so the variance has the correction of Nadeau and Bengio (2003).
    """
    mean = round(values.mean(), ERROR_DECIMALS) + 0.0
    se = round(values.std() * np.sqrt(1 / len(values) + 1 / (n_splits - 1)), ERROR_DECIMALS)
    margin = stats.t.ppf(0.975, len(values) - 1) * se
    return pd.Series({"mean": mean, "se": se, "low": mean - margin, "high": mean + margin})
