"""The soft-margin linear support vector machine."""

import math
import warnings
from contextlib import nullcontext
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import threadpool_limits

from infosift.columns import TableLike, Vector, check_positive, estimator_class
from infosift.columns.estimator import check_order
from infosift.discretize.column_costs import ColumnScorer
from infosift.kernels import Tally
from infosift.kernels.class_limit import MAX_COUNTS, check_class_limit
from infosift.kernels.models.one_column import svm_errors
from infosift.kernels.models.svm import ON_THE_PLANE, count_votes, fit_planes, plane_values
from infosift.models.batches import in_batches

# A fit reads each row once for each other class, and `column_errors` each value once for each pair.
MAX_ROW_VISITS = 10**7
MAX_VALUE_VISITS = 5 * 10**8
# On a long, thin table BLAS's threads wait for each other so often that, on a busy machine, one
# product takes seconds, and Ctrl-C cannot end it.
LONG_ROWS, THIN_COLUMNS = 20_000, 200


class Planes(NamedTuple):
    """A fitted one-against-one SVM, without an estimator's checks of the input."""

    classes: np.ndarray
    weights: np.ndarray
    intercepts: np.ndarray

    def decide(self, X: np.ndarray) -> np.ndarray:
        """Each row's value on each plane."""
        rows, weights = (np.require(a, np.float64, ["C", "W"]) for a in (X, self.weights))
        return plane_values(rows, weights, self.intercepts)

    def votes(self, X: np.ndarray) -> np.ndarray:
        """For each row, the number of pairs that each class wins."""
        return in_batches(lambda rows: self._count(X[rows]), len(X), len(self.intercepts))

    def predict(self, X: np.ndarray) -> np.ndarray:
        """The class with the most votes; the first of them on a tie."""
        n_pairs = len(self.intercepts)
        winners = in_batches(lambda rows: self._count(X[rows]).argmax(axis=1), len(X), n_pairs)
        return self.classes[winners]

    def _count(self, X: np.ndarray) -> np.ndarray:
        return count_votes(self.decide(X), len(self.classes))


def fit_svm(X: np.ndarray, y: np.ndarray, C: float = 1.0, min_max: bool = False) -> Planes:
    """Fit `LinearSVM`'s model to finite arrays, for loops in which validation would dominate.

    With no columns the model predicts the largest class.
    """
    classes = np.unique(y)
    rows = np.require(X, np.float64, ["C", "W"]) if X.shape[1] else np.zeros((len(X), 1))
    if len(rows) != len(y):
        raise ValueError(f"X has {len(rows)} rows but y has {len(y)}.")
    n_classes, n_pairs = len(classes), math.comb(len(classes), 2)
    check_class_limit(n_classes, len(rows), "rows", MAX_ROW_VISITS // max(n_classes, 1))
    check_class_limit(n_classes, rows.shape[1], "columns", MAX_COUNTS // max(n_pairs, 1))
    is_long_and_thin = len(rows) > LONG_ROWS and rows.shape[1] < THIN_COLUMNS
    with threadpool_limits(1, "blas") if is_long_and_thin else nullcontext():
        weights, intercepts, converged = fit_planes(
            rows, np.searchsorted(classes, y), n_classes, float(C), bool(min_max)
        )
    if not converged:
        message = "The SVM did not converge: rescale the columns (min_max=True) or lower C."
        warnings.warn(message, ConvergenceWarning, stacklevel=2)
    return Planes(classes, weights[:, : X.shape[1]], intercepts)


@estimator_class
class LinearSVM(ClassifierMixin, BaseEstimator, ColumnScorer):
    """The model of ``SVC(kernel="linear")``, by solvers made for a linear kernel.

    For each pair of classes it minimises ``|w|^2 / 2 + C sum max(0, 1 - y (w . x + b))``, with
    no penalty on ``b`` (Cortes and Vapnik, 1995), and the pairs vote. Sequential minimal
    optimisation solves easy and wide problems. An interior-point method takes over when that is
    slow, so badly scaled columns cost little more than good ones. Both release the GIL.

    Parameters
    ----------
    C : float, default=1.0
        The price of a unit of hinge loss.
    min_max : bool, default=False
        Scale each column to its training range first, as WEKA's SMO does. Constant columns
        are ignored.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The sorted labels. A row on a plane, or a tied vote, goes to the earlier class.
    coef_ : ndarray of shape (n_pairs, n_features)
        Weights in the units of ``X``, for the pairs (0, 1), (0, 2), ..., (1, 2), ... A plane is
        positive on the side of its later class.
    intercept_ : ndarray of shape (n_pairs,)
        The planes' offsets: the middle one, where several are optimal.

    Examples
    --------
    >>> from infosift import LinearSVM, load_dataset
    >>> X, y = load_dataset("wine")
    >>> round(LinearSVM(min_max=True).fit(X[::2], y[::2]).score(X[1::2], y[1::2]), 2)
    0.94
    """

    C: float = 1.0
    min_max: bool = False

    def fit(self, X: TableLike, y: Vector) -> Self:
        """Fit a plane to each pair of classes."""
        self._check_parameters()
        rows, labels = validate_data(self, X, y, dtype=np.float64, order="C")
        check_classification_targets(labels)
        self.columns_ = X.columns if isinstance(X, pd.DataFrame) else None
        self.classes_, self.coef_, self.intercept_ = fit_svm(rows, labels, self.C, self.min_max)
        return self

    def decision_function(self, X: TableLike) -> np.ndarray:
        """The plane's value for two classes; each class's number of votes for more."""
        planes, rows = self._planes_and_rows(X)
        if len(self.classes_) != 2:
            return planes.votes(rows)
        decisions = planes.decide(rows)[:, 0]
        return np.where(np.abs(decisions) > ON_THE_PLANE, decisions, 0.0)

    def predict(self, X: TableLike) -> np.ndarray:
        """The class that wins the most pairs."""
        planes, rows = self._planes_and_rows(X)
        return planes.predict(rows)

    def _check_parameters(self) -> None:
        check_positive(self.C, "C")
        if not isinstance(self.min_max, bool | np.bool_):
            raise ValueError(f"min_max must be True or False, not {self.min_max!r}.")

    def column_errors(self, tally: Tally) -> np.ndarray:
        """See `ColumnScorer`."""
        self._check_parameters()
        tally.check_class_limit(2 * MAX_VALUE_VISITS // tally.cumulative.shape[1] ** 2)
        return svm_errors(tally, float(self.C), bool(self.min_max))

    def _planes_and_rows(self, X: TableLike) -> tuple[Planes, np.ndarray]:
        check_is_fitted(self)
        check_order(self.columns_, X)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        return Planes(self.classes_, self.coef_, self.intercept_), rows
