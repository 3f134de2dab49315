"""The data and the protocol of Doquire and Verleysen (2011)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import clone

from infosift.columns import read_sample
from infosift.datasets import Dataset, load_labelled
from infosift.evaluation.evaluate import class_folds
from infosift.evaluation.progress import map_parallel
from infosift.models import Fold, Trial, cross_validate
from infosift.models.subset_scores import for_any_columns, subset_scores
from infosift.select import Selector
from infosift.select.hybrid import HybridMI
from infosift.select.rough_set import Dependency, NeighborhoodRoughSet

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


def load(names: str | Iterable[str]) -> dict[str, Dataset]:
    """The complete rows of each dataset, under the paper's labels."""
    return {label: complete_rows(X, y) for label, (X, y) in load_labelled(names).items()}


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
    whole = read_sample(X, y, task="classification")

    def trials(fold: Fold) -> Iterator[Trial]:
        X_train, y_train = X.iloc[fold.train], fold.y_train
        training, splits = read_sample(X_train, y_train), list(inner_cv.split(X_train, y_train))
        inner = [Fold(None, training.target, a, b, training) for a, b in splits]
        for method, unfitted in selectors.items():
            selector = clone(unfitted).set_params(n_features_to_select=X.shape[1])
            if not (merges := isinstance(selector, HybridMI)):
                selector.fit(X_train, y_train)
            for name, model in classifiers.items():
                if merges:
                    selector.set_params(estimator=model, cv=splits).fit(X_train, y_train)
                prefixes = [selector.order_[: step + 1].tolist() for step in range(X.shape[1])]
                scores = selector.step_scores_
                if not merges:
                    scores = subset_scores(for_any_columns(model, training), inner, prefixes)
                outer = replace(fold, table=whole).predict(for_any_columns(model, whole), prefixes)
                for columns, score, predicted in zip(prefixes, scores, outer, strict=True):
                    names = {
                        "classifier": name,
                        "method": method,
                        "feature": X.columns[columns[-1]],
                    }
                    measures = {"n_features": len(columns), "inner_error_pct": 100 * (1 - score)}
                    yield names | measures, predicted

    mapper = partial(map_parallel, description=description)
    rows = pd.DataFrame(cross_validate(trials, class_folds(X, y, cv), mapper))
    return rows.assign(error_pct=100 * rows.pop("n_errors") / rows.pop("n_test"))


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
