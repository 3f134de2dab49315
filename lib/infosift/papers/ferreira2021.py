"""The data and the evaluation of Ferreira and Figueiredo (2021), on the fitness filter."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from infosift.classify.svm import fit_svm
from infosift.kernels.svm import ON_THE_PLANE
from infosift.study.datasets import dataset_label, load_datasets
from infosift.study.evaluation import map_folds

# The paper's errors are those of KEEL's copies of these two.
KEEL_COPIES = {"heart": "heart_keel", "sonar": "sonar_keel"}

Numbers = tuple[pd.DataFrame, pd.Series]


def load(names: str | Iterable[str]) -> dict[str, Numbers]:
    """The datasets under the paper's labels, with all columns numeric and 0 for a missing value."""
    names = [names] if isinstance(names, str) else names
    loaded = load_datasets([KEEL_COPIES.get(name, name) for name in names], numeric=True)
    return {dataset_label(name): (X.fillna(0), y) for name, (X, y) in loaded.items()}


@dataclass(frozen=True)
class Fold:
    """The training rows of a fold, after its discretizer. Selectors never see the test rows."""

    X: np.ndarray
    y: np.ndarray

    @property
    def columns(self) -> np.ndarray:
        """The positions of all the columns."""
        return np.arange(self.X.shape[1])

    def select(self, selector: Any, among: np.ndarray | None = None) -> np.ndarray:
        """Fit `selector` to the columns `among`, and return its positions in X, best first."""
        among = self.columns if among is None else np.sort(among)
        return among[selector.fit(self.X[:, among], self.y).order_] if len(among) else among


Choice = Callable[[Fold], Mapping[str, np.ndarray]]


def evaluate_subsets(
    choose: Choice,
    data: Mapping[str, Numbers],
    discretizer: Any,
    cv: Any,
    C: float = 1.0,
) -> pd.DataFrame:
    """Test WEKA's linear SVM on each named subset of columns that `choose` gives for a fold.

    It equals `evaluate` on a pipeline for each subset. But a fold is discretized once, one
    selector's result can feed another, and methods that agree share an SVM.

    Returns a row for each dataset and method: the mean ``n_features``, ``error_pct``, and the
    ``least_error_pct`` and ``most_error_pct`` that sending the test rows that lie exactly on a
    plane to its other side can give. An empty subset predicts the largest class.
    """
    if not C > 0:
        raise ValueError(f"C must be positive, not {C!r}.")
    rows = {}
    for dataset, (X, y) in data.items():
        labels = np.unique(y, return_inverse=True)[1]
        test = partial(_test_subsets, choose, discretizer, C)
        folds = map_folds(test, np.asarray(X, np.float64), labels, cv, dataset)
        for method in folds[0]:
            size, n_test, *errors = np.sum([fold[method] for fold in folds], axis=0)
            rows[dataset, method] = [size / len(folds), *(100 * n / n_test for n in errors)]
    index = pd.MultiIndex.from_tuples(rows, names=["dataset", "method"])
    columns = ["n_features", "error_pct", "least_error_pct", "most_error_pct"]
    return pd.DataFrame(list(rows.values()), index, columns)


def _test_subsets(
    choose: Choice,
    discretizer: Any,
    C: float,
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
) -> dict[str, tuple[int, ...]]:
    values = np.vstack([X_train, X_test])
    if discretizer is not None:
        values = clone(discretizer).fit(X_train, y_train).transform(values)
    train, test = np.split(values, [len(X_train)])
    outcomes: dict[bytes, tuple[int, ...]] = {}
    results = {}
    for method, chosen in choose(Fold(train, y_train)).items():
        columns = np.sort(chosen)
        if (key := columns.tobytes()) not in outcomes:
            planes = fit_svm(train.take(columns, axis=1), y_train, C, min_max=True)
            other_side = planes._replace(intercepts=planes.intercepts + 2 * ON_THE_PLANE)
            wrong, also = (svm.predict(test[:, columns]) != y_test for svm in (planes, other_side))
            counts = map(np.count_nonzero, (wrong, wrong & also, wrong | also))
            outcomes[key] = (len(columns), len(y_test), *map(int, counts))
        results[method] = outcomes[key]
    return results
