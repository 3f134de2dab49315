"""Kalpana and Mani (2017): their data, their median threshold, and the checks of their Table 10."""

from collections.abc import Iterable, Mapping
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtri
from sklearn.base import clone

from infosift.columns import estimator_class
from infosift.datasets import Dataset, load_labelled
from infosift.kernels.cuts.chimerge import chi_square
from infosift.papers.weka import WekaNaiveBayes
from infosift.select import Coding, CountingSelector, Problem, best_first


def load_as_published(names: str | Iterable[str]) -> dict[str, Dataset]:
    """Load datasets as the paper's Table 9 counts them, keyed by its names for them."""
    prepared = {}
    for name, (X, y) in load_labelled(names, allow_none=True).items():
        if name == "BreastCancer":  # Its 11 attributes include the sample number.
            X, y = X.reset_index(), y.reset_index(drop=True)
        if name == "EEG":  # It has one row fewer than the file.
            X, y = X.iloc[:-1], y.iloc[:-1]
        # WEKA reads a CSV column of numbers as numeric, whatever the numbers stand for.
        coded = [c for c in X.select_dtypes("category") if X[c].cat.categories.dtype.kind == "i"]
        X = X.astype(dict.fromkeys(coded, float))
        prepared[name] = X.fillna(X.select_dtypes(float).mean()).copy(), y
    return prepared


@estimator_class
class AboveMedianGain(CountingSelector):
    """Keep the columns whose information gain is above the median gain, ``threshold_``.

    If no column is above it, as when there is only one, the best column is kept.
    """

    discretizer: Coding = "auto"

    def _choose(self, problem: Problem) -> tuple[Any, np.ndarray]:
        gains = problem.relevance()
        self.threshold_ = float(np.median(gains))
        return best_first(gains, [])[: max(1, np.sum(gains > self.threshold_))], gains


def merge_trace(values: pd.Series, y: pd.Series, alpha: float) -> pd.DataFrame:
    """Follow ChiMerge on one short column: a row for each look at the intervals."""
    counts = pd.crosstab(values, y)
    cumulative = np.pad(counts.to_numpy(float).cumsum(axis=0), ((1, 0), (0, 0)))
    critical = chdtri(counts.shape[1] - 1, alpha)
    edges, steps = list(range(len(counts) + 1)), []
    while True:
        triples = zip(edges, edges[1:], edges[2:], strict=False)
        statistics = np.round([chi_square(cumulative, *triple) for triple in triples], 9)
        groups = (" ".join(f"{v:g}" for v in counts.index[a:b]) for a, b in pairwise(edges))
        steps.append((" | ".join(groups), " ".join(f"{s:.2f}" for s in statistics)))
        if np.all(statistics > critical):
            return pd.DataFrame(steps, columns=["intervals", "chi_square"]).rename_axis("merges")
        del edges[statistics.argmin() + 1]


class HeldOutEvidence:
    """Naive Bayes's evidence from each column on each row, fitted without that row's fold.

    Evidence adds over columns, so one fit a fold gives the accuracy of every subset.
    """

    def __init__(self, X: pd.DataFrame, y: pd.Series, cv: Any) -> None:
        classes, self._labels = np.unique(y, return_inverse=True)
        self._X = X.to_numpy() if (X.dtypes == "float64").all() else X
        self._folds = list(cv.split(X, self._labels))
        self._prior = np.full((len(X), len(classes)), -np.inf)
        self._evidence = np.zeros((X.shape[1], *self._prior.shape))
        for train, test in self._folds:
            model = WekaNaiveBayes().fit(self._X.take(train, axis=0), self._labels[train])
            rows, seen = test[:, None], model.classes_
            self._prior[rows, seen] = model.log_prior_
            unseen = model.read_like(self._X.take(test, axis=0))
            self._evidence[:, rows, seen] = model.log_likelihoods(unseen)

    def accuracy(self, columns: Iterable[int]) -> float:
        """Return the cross-validated accuracy, in percent, of the columns at these positions."""
        return 100 * self._n_correct(columns, slice(None)) / len(self._labels)

    def accuracy_selecting_in_folds(self, selector: CountingSelector) -> float:
        """Return the accuracy when ``selector`` sees only each fold's training rows."""
        correct = 0
        for train, test in self._folds:
            fitted = clone(selector).fit(self._X.take(train, axis=0), self._labels[train])
            correct += self._n_correct(fitted.order_, test)
        return 100 * correct / len(self._labels)

    def subset_accuracies(self, size: int) -> Mapping[tuple[int, ...], float]:
        """Return the accuracy of every set of ``size`` positions."""
        subsets = combinations(range(len(self._evidence)), size)
        return {subset: self.accuracy(subset) for subset in subsets}

    def _n_correct(self, columns: Iterable[int], rows: Any) -> int:
        totals = self._prior[rows].copy()
        for column in sorted(columns):
            totals += self._evidence[column, rows]
        return int(np.count_nonzero(totals.argmax(axis=1) == self._labels[rows]))
