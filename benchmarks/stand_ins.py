"""Baselines for methods that no other library has: the nearest thing in scikit-learn or SciPy.

They do comparable work, but do not give the same answer.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from inputs import Case
from scipy import spatial, stats
from sklearn.feature_selection import RFECV, SelectKBest, SequentialFeatureSelector
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer, MinMaxScaler, SplineTransformer
from timing import Timed, best_time

import infosift as sift


def select_k_best_transform(case: Case) -> Timed:
    model = SelectKBest().fit(case.floats, case.y)
    return best_time(lambda: model.transform(case.floats))


def wrapper(classifier: Any) -> Any:
    return sift.DynamicWrapper(sift.EqualFrequency(), classifier, max_bits=4)


def wrapper_loop(case: Case) -> list[float]:
    binned = [sift.EqualFrequency(2**bits).fit_transform(case.floats) for bits in range(1, 5)]
    columns = (x[:, None] for table in (case.floats, *binned) for x in table.T)
    return [GaussianNB().fit(x, case.y).score(x, case.y) for x in columns]


def _forward(case: Case, score: Callable[[np.ndarray], float]) -> list[int]:
    points, order = stats.zscore(case.floats), []
    while len(order) < 3:
        free = [j for j in range(case.n_columns) if j not in order]
        order.append(max(free, key=lambda j: score(points[:, [*order, j]])))
    return order


def forward_mi(case: Case) -> list[int]:
    def log_radii(points: np.ndarray) -> float:
        return np.log(spatial.KDTree(points).query(points, [7])[0]).sum()

    def score(points: np.ndarray) -> float:
        classes = (points[case.y == label] for label in range(case.n_classes))
        return log_radii(points) - sum(map(log_radii, classes))

    return _forward(case, score)


def rough_set(case: Case) -> list[int]:
    def score(points: np.ndarray) -> float:
        near = NearestNeighbors(n_neighbors=len(points) // 4).fit(points).kneighbors()[1]
        return np.mean((case.y[near] == case.y[:, None]).mean(axis=1) >= 0.9)

    return _forward(case, score)


def sequential(case: Case) -> Any:
    return SequentialFeatureSelector(GaussianNB(), n_features_to_select=3).fit(case.floats, case.y)


def rfecv(case: Case) -> Any:
    return RFECV(LogisticRegression(), step=0.05).fit(case.floats, case.y)


def _pipeline(*steps: Any) -> Callable[[Case], np.ndarray]:
    return lambda case: make_pipeline(*steps).fit(case.floats, case.y).predict(case.floats)


def _parzen(case: Case) -> np.ndarray:
    def log_joint(rows: np.ndarray) -> np.ndarray:
        densities = (stats.gaussian_kde(x[rows])(x) for x in case.floats.T)
        return np.log(rows.mean()) + sum(np.log(density + 1e-300) for density in densities)

    return np.argmax([log_joint(case.y == label) for label in range(case.n_classes)], axis=0)


_uniform_bins = KBinsDiscretizer(10, encode="ordinal", strategy="uniform")
CLASSIFIERS = [
    (sift.ParzenNaiveBayes, "SciPy's gaussian_kde", _parzen),
    (sift.HEOMNeighbors, "KNeighborsClassifier", _pipeline(MinMaxScaler(), KNeighborsClassifier())),
    (sift.HistogramNaiveBayes, "CategoricalNB", _pipeline(_uniform_bins, CategoricalNB())),
    (
        sift.AdditiveClassifier,
        "ridge on splines",
        _pipeline(SplineTransformer(), RidgeClassifier()),
    ),
    (sift.AdditiveRegressor, "ridge on splines", _pipeline(SplineTransformer(), Ridge())),
]
