"""Ridge regression on additive terms, with the work shared among many sets of columns."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve

from infosift.kernels.interrupts import checkpoint
from infosift.kernels.models.products import gram_matrix
from infosift.models.additive.terms import AdditiveTerms
from infosift.models.base import with_spare_row

MIN_NOISE_SHARE = 1e-6  # keeps the system solvable when the fit is exact
MAX_PASSES = 4
SETTLED = 1.5  # a penalty that would change by less than this factor is final


def as_probabilities(outputs: np.ndarray, n_rows: int) -> np.ndarray:
    """Class indicators fitted to `n_rows`, which sum to 1 but may be negative, as probabilities."""
    positive = np.maximum(outputs, 0)
    return with_spare_row(positive / positive.sum(axis=1, keepdims=True), n_rows)


class AdditiveRidge:
    """Least squares from the terms of `AdditiveTerms` to `targets`, a (rows, outputs) array.

    Classes are given as indicators, so the predictions estimate their probabilities.
    """

    def __init__(self, values: np.ndarray, categorical: np.ndarray, targets: np.ndarray) -> None:
        self.terms, self._n_columns, self.n_rows = AdditiveTerms(), *values.shape
        self._train = self.terms.learn(values, categorical, targets)
        self.intercept = targets.mean(axis=0)
        self._targets = targets - self.intercept
        self._moments = self._train @ self._targets
        self._total = float(np.square(self._targets).sum())
        self._gram = gram_matrix(self._train) if len(self._train) <= 2 * self.n_rows else None

    def weights(self, columns: np.ndarray) -> np.ndarray:
        """Fit on `columns` alone; the terms of the other columns get a weight of zero."""
        weights = np.zeros_like(self._moments)
        used = np.flatnonzero(np.bincount(columns, minlength=self._n_columns)[self.terms.column])
        if len(used) and self._total > 0:
            weights[used] = self._solve(used, len(columns))
        return weights

    def _solve(self, used: np.ndarray, n_columns: int) -> np.ndarray:
        # The penalty is the noise over the signal of one column. The first pass assumes that
        # half of the variance is noise, and each later one uses the share that the last left.
        moments = self._moments[used]
        by_rows = len(used) > len(self._targets)
        train = self._train[used] if by_rows or self._gram is None else self._train[:0]
        if by_rows:
            products, right = gram_matrix(train.T), self._targets
        elif self._gram is None:
            products, right = gram_matrix(train), moments
        else:
            products, right = self._gram[used][:, used], moments
        noise = 0.5
        for _ in range(MAX_PASSES):
            checkpoint()
            system = products.copy()
            system.flat[:: len(system) + 1] += n_columns * noise / (1 - noise)
            factor = cho_factor(system.T, lower=True, overwrite_a=True, check_finite=False)
            solution = cho_solve(factor, right, check_finite=False)
            weights = train @ solution if by_rows else solution
            unexplained = 1 - float((weights * moments).sum()) / self._total
            last, noise = noise, min(max(unexplained, MIN_NOISE_SHARE), 1 - MIN_NOISE_SHARE)
            if 1 / SETTLED < noise * (1 - last) / (last * (1 - noise)) < SETTLED:
                break
        return weights
