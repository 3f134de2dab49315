"""What `DynamicWrapper` minimises: the cost of predicting the class from one column."""

from typing import Any, Protocol

import numpy as np
from scipy.special import gammaln
from sklearn.base import clone

from infosift.columns import Target, declares
from infosift.kernels import Tally
from infosift.kernels.class_limit import MAX_NUMPY_COUNTS
from infosift.kernels.models.one_column import class_counts, column_sums

# Sums of logarithms that are equal on paper must be equal here, for ties to go to fewer bits.
DECIMALS = 12


class ColumnScorer(Protocol):
    """A classifier that can be scored on many single columns at once, without being fitted."""

    def column_errors(self, tally: Tally) -> np.ndarray:
        """For each column, the training rows that a fit to it alone would get wrong."""


def error_rates(classifier: Any, tally: Tally, totals: np.ndarray) -> np.ndarray:
    """The classifier's training error on each column alone; `totals` counts each class's rows.

    A constant column predicts its most common class, and so do the rows in which one is missing.
    """
    is_fast = declares(classifier, ColumnScorer)
    errors = classifier.column_errors(tally) if is_fast else _refit_errors(classifier, tally)
    known = class_counts(tally)
    errors = np.where(np.diff(tally.starts) > 1, errors, _minority(known))
    return (errors + _minority(totals - known)) / totals.sum()


def code_lengths(tally: Tally, totals: np.ndarray, row_unit: float) -> np.ndarray:
    """The bits a row that it takes to send the labels to someone who knows each column."""
    tally.check_class_limit(MAX_NUMPY_COUNTS // len(totals))
    known = column_sums(tally, _code_length(row_unit * np.diff(tally.cumulative, axis=0)))
    missing = _code_length(row_unit * (totals - class_counts(tally)))
    return np.round((known + missing) / (row_unit * totals.sum()), DECIMALS)


def _minority(counts: np.ndarray) -> np.ndarray:
    return counts.sum(axis=1) - counts.max(axis=1)


def _code_length(counts: np.ndarray) -> np.ndarray:
    """Krichevsky and Trofimov's code length, in bits, for each row of class counts."""
    half = counts.shape[1] / 2
    rows = gammaln(counts.sum(axis=1) + half) - gammaln(half)
    return (rows - (gammaln(counts + 0.5) - gammaln(0.5)).sum(axis=1)) / np.log(2)


def _refit_errors(classifier: Any, tally: Tally) -> np.ndarray:
    """Fit a clone to each column's rows, sorted so that the order in X does not matter."""
    errors = np.zeros(len(tally.starts) - 1, np.int64)
    for column, (low, high) in enumerate(zip(tally.starts, tally.starts[1:], strict=False)):
        counts = np.diff(tally.cumulative[low : high + 1], axis=0).T
        labels, positions = np.nonzero(counts)
        if high - low < 2 or labels[0] == labels[-1]:  # Many classifiers refuse these.
            continue
        repeats = counts[labels, positions]
        X, y = np.repeat(tally.values[low + positions], repeats)[:, None], labels.repeat(repeats)
        errors[column] = np.sum(clone(classifier).fit(X, Target(y, False).as_y()).predict(X) != y)
    return errors
