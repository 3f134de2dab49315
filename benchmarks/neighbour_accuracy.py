"""The error of each neighbour estimator on distributions whose mutual information is known.

Prints the tables of docs/neighbour-estimators.md: bias / root mean squared error, in bits.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.feature_selection import mutual_info_classif, mutual_info_regression

from infosift import knn_mutual_information

N_ROWS, N_SAMPLES, CORRELATION, SHIFT = 500, 200, 0.8, 2.0
Sample = tuple[np.ndarray, np.ndarray]
Law = tuple[np.ndarray, np.ndarray, float]
Change = Callable[[np.ndarray, np.random.Generator], np.ndarray]


def with_labels(rng: np.random.Generator) -> Sample:
    y = rng.integers(2, size=N_ROWS)
    return SHIFT * y + rng.normal(size=N_ROWS), y


def with_numbers(rng: np.random.Generator) -> Sample:
    x, noise = rng.normal(size=(2, N_ROWS))
    return x, CORRELATION * x + np.sqrt(1 - CORRELATION**2) * noise


def true_information(centres: np.ndarray, weights: np.ndarray, sd: float, step: float) -> float:
    """I(x rounded to `step`; y), where x is normal about one of `centres`, which y decides."""
    edges = np.arange(-10, 12, step) + step / 2
    given_y = np.diff(stats.norm.cdf(edges, centres[:, None], sd))
    conditional = np.average(stats.entropy(given_y, base=2, axis=1), weights=weights)
    return float(stats.entropy(weights @ given_y, base=2) - conditional)


def report(draw: Callable, law: Law, estimators: list[str], peer: Callable) -> None:
    whole, rounded = true_information(*law, 0.005), true_information(*law, 1.0)
    cases: dict[str, tuple[Change, float]] = {
        "Normal": (lambda x, rng: x, whole),
        "Independent": (lambda x, rng: rng.permutation(x), 0.0),
        "Rounded to integers": (lambda x, rng: x.round(), rounded),
        "Half the rows set to 0": (lambda x, rng: x * rng.integers(2, size=N_ROWS), whole / 2),
        "Offset by 1e10": (lambda x, rng: x + 1e10, whole),
        "Heavy tail, exp(3x)": (lambda x, rng: np.exp(3 * x), whole),
        "With 1 noise column": (lambda x, rng: np.c_[x, rng.normal(size=(N_ROWS, 1))], whole),
        "With 4 noise columns": (lambda x, rng: np.c_[x, rng.normal(size=(N_ROWS, 4))], whole),
        "With 9 noise columns": (lambda x, rng: np.c_[x, rng.normal(size=(N_ROWS, 9))], whole),
    }
    rows = {}
    for case, (change, truth) in cases.items():
        rng, estimates = np.random.default_rng(0), []
        for seed in range(N_SAMPLES):
            x, y = draw(rng)
            x = change(x, rng)
            row = {name: knn_mutual_information(x, y, mi_estimator=name) for name in estimators}
            row["default, k=10"] = knn_mutual_information(x, y, k=10)
            if x.ndim == 1:
                row["scikit-learn"] = peer(x[:, None], y, random_state=seed)[0] / np.log(2)
            estimates.append(row)
        errors = pd.DataFrame(estimates) - truth
        cells = errors.apply(lambda e: f"{e.mean():+.3f} / {np.sqrt((e**2).mean()):.3f}")
        rows[case] = {"truth": f"{truth:.3f}", **cells}
    print(pd.DataFrame(rows).T.fillna("").to_string(), end="\n\n")


if __name__ == "__main__":
    classes = np.array([0, SHIFT]), np.ones(2), 1.0
    report(with_labels, classes, ["ross", "gomez_verdejo"], mutual_info_classif)
    y_values = np.linspace(-6, 6, 601)
    gaussian = CORRELATION * y_values, stats.norm.pdf(y_values), np.sqrt(1 - CORRELATION**2)
    report(with_numbers, gaussian, ["kraskov1", "kraskov2"], mutual_info_regression)
