"""WEKA's fold order and naive Bayes, which a paper's accuracies need to match to the digit."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
from scipy.special import ndtr, softmax
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import check_scalar

from infosift.columns import Table, read_target
from infosift.models.base import Classifier

DEFAULT_PRECISION = 0.01  # Of a column with fewer than two distinct values.
LEAST_LIKELIHOOD = 1e-75


class JavaRandom:
    """The linear congruential generator that ``java.util.Random`` specifies."""

    MULTIPLIER = 0x5DEECE66D

    def __init__(self, seed: int) -> None:
        self._state = (int(seed) ^ self.MULTIPLIER) % 2**48

    def next_int(self, bound: int) -> int:
        """Return the next number from 0 to ``bound - 1``, as ``nextInt(bound)`` does."""
        while True:
            self._state = (self._state * self.MULTIPLIER + 11) % 2**48
            bits = self._state >> 17
            if bound & (bound - 1) == 0:
                return bits * bound >> 31
            if bits - bits % bound + bound <= 2**31:  # Else it would favour small numbers.
                return bits % bound


class WekaFolds(BaseCrossValidator):
    """WEKA's stratified cross-validation: shuffle, group by class, then deal the rows in turn.

    The WEKA Explorer's defaults are 10 folds and seed 1.
    """

    def __init__(self, n_splits: int = 10, random_state: int = 1) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds."""
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Any, Any]]:
        """Yield each fold's training positions, sorted, and test positions, in WEKA's order."""
        if y is None:
            raise ValueError("WekaFolds stratifies by class, so it needs y.")
        labels = read_target(y, "classification", "WekaFolds").labels.tolist()
        check_scalar(self.n_splits, "n_splits", Integral, min_val=2, max_val=len(labels))
        order = np.array(_grouped(_shuffled(len(labels), self.random_state), labels))
        for fold in range(self.n_splits):
            test = order[fold :: self.n_splits]
            yield np.delete(np.arange(len(labels)), test), test


def _shuffled(n_rows: int, seed: int) -> list[int]:
    random, order = JavaRandom(seed), list(range(n_rows))
    for last in range(n_rows - 1, 0, -1):
        other = random.next_int(last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def _grouped(order: list[int], labels: list[int]) -> list[int]:
    """Bring each class together by swaps. A stable sort would give other folds."""
    end = 0
    while end < len(order):
        label = labels[order[end]]
        for position in range(end, len(order)):
            if labels[order[position]] == label:
                order[end], order[position] = order[position], order[end]
                end += 1
    return order


class WekaNaiveBayes(Classifier):
    """WEKA's ``NaiveBayes`` with its default options (John and Langley, 1995).

    A numeric column is rounded to its precision, the mean gap between its distinct training
    values. A value's likelihood is the mass that the class's normal distribution gives to that
    rounding interval, with a deviation of at least a sixth of the precision. Categories and
    classes are counted, starting from one. Missing values are skipped.
    """

    def _fit(self, table: Table) -> None:
        members = np.eye(len(self.classes_))[table.target.labels]
        self.log_prior_ = np.log((members.sum(axis=0) + 1) / (len(members) + len(self.classes_)))
        self.distributions_ = [
            _Counted(values, members, len(table.categories[position]))
            if table.categorical[position]
            else _Normal(values, members)
            for position, values in enumerate(table.dense())
        ]

    def log_likelihoods(self, table: Table) -> np.ndarray:
        """Return each column's evidence for each class, with shape (columns, rows, classes)."""
        values = table.dense()
        evidence = np.zeros((*values.shape, len(self.classes_)))
        for position, column in enumerate(self.distributions_):
            known = ~np.isnan(values[position])
            likelihood = column.likelihood(values[position, known])
            evidence[position, known] = np.log(np.maximum(likelihood, LEAST_LIKELIHOOD))
        return evidence

    def _probabilities(self, table: Table) -> np.ndarray:
        return softmax(self.log_likelihoods(table).sum(axis=0) + self.log_prior_, axis=1)


class _Normal:
    """One numeric column. ``members`` has a row a training row, and a 1 under its class."""

    def __init__(self, values: np.ndarray, members: np.ndarray) -> None:
        known = ~np.isnan(values)
        values, members = values[known], members[known]
        gaps = np.diff(np.unique(values))
        # Summed in WEKA's order: the last bit decides how a value half way between steps rounds.
        self.precision = gaps.cumsum()[-1] / len(gaps) if len(gaps) else DEFAULT_PRECISION
        steps = np.rint(values / self.precision)
        sizes = np.maximum(members.sum(axis=0), 1)
        self.mean = steps @ members / sizes
        variance = (steps - members @ self.mean) ** 2 @ members / sizes
        self.deviation = np.maximum(np.sqrt(variance), 1 / 6)

    def likelihood(self, values: np.ndarray) -> np.ndarray:
        steps, inverse = np.unique(np.rint(values / self.precision), return_inverse=True)
        offsets = steps[:, None] - self.mean
        # Far above the mean this difference cancels to 0, as it does in WEKA.
        mass = ndtr((offsets + 0.5) / self.deviation) - ndtr((offsets - 0.5) / self.deviation)
        return mass[inverse]


class _Counted:
    """One categorical column, as codes."""

    def __init__(self, codes: np.ndarray, members: np.ndarray, n_categories: int) -> None:
        counts = 1 + (codes == np.arange(n_categories)[:, None]) @ members
        self.shares = counts / counts.sum(axis=0)

    def likelihood(self, codes: np.ndarray) -> np.ndarray:
        return self.shares[codes.astype(np.intp)]
