"""Expand mixed columns into the centred terms of an additive model."""

import numpy as np

TAIL = 0.001  # share of each end that is clipped, so that one wild value cannot flatten a column
BEND_WEIGHT = 0.5  # a bend is shrunk more than a slope, so few rows give a nearly linear model
ROWS_PER_COLUMN_FOR_THREE_KNOTS = 50
LEVEL_BUDGET = 1500  # indicator terms shared among the columns
MIN_LEVELS, MAX_LEVELS = 3, 256


class AdditiveTerms:
    """Learn, from training rows, how to turn each column into a few terms.

    A numeric column gives a slope and bends (a linear spline), a categorical one an indicator a
    level, and a column with gaps an indicator of them. Values are (columns, rows), NaN for
    missing, with categories as codes.
    """

    def learn(self, values: np.ndarray, categorical: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """Return the terms of the training rows, as (terms, rows). `column` names their sources."""
        n_columns, n_rows = values.shape
        self._numeric = np.flatnonzero(~categorical)
        self._gappy = np.flatnonzero(np.isnan(values).any(axis=1))
        budget = int(np.clip(LEVEL_BUDGET // max(n_columns, 1), MIN_LEVELS, MAX_LEVELS))
        self._pools = {
            int(j): _pool_levels(values[j], targets, budget) for j in np.flatnonzero(categorical)
        }
        tall = n_rows >= ROWS_PER_COLUMN_FOR_THREE_KNOTS * n_columns
        self._knots = (0.0, -1.0, 1.0) if tall else (0.0,)
        self._learn_scale(values[self._numeric])

        terms, column = self._raw_terms(values)
        self._centre = terms.mean(axis=1, keepdims=True)
        terms -= self._centre
        # Each bend keeps only what its column's slope cannot say; a two-valued column has none.
        n_numeric = len(self._numeric)
        slopes, bends = self._slopes_and_bends(terms)
        self._tilt = np.einsum("kcr,cr->kc", bends, slopes)[..., None] / n_rows
        bends -= self._tilt * slopes
        spread = np.sqrt(np.einsum("tr,tr->t", terms, terms) / n_rows)
        self._used = spread > 1e-6
        scale = np.full(len(terms), 2.0)  # gives a balanced indicator unit variance
        scale[:n_numeric] = 1.0
        bent = slice(n_numeric, n_numeric * (1 + len(self._knots)))
        scale[bent] = BEND_WEIGHT / np.maximum(spread[bent], 1e-6)
        self._scale = scale[self._used, None]
        self.column = column[self._used]
        return terms[self._used] * self._scale

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """The terms of new rows, as (terms, rows)."""
        terms = self._raw_terms(values)[0] - self._centre
        slopes, bends = self._slopes_and_bends(terms)
        bends -= self._tilt * slopes
        return terms[self._used] * self._scale

    def _learn_scale(self, numbers: np.ndarray) -> None:
        ordered = np.sort(numbers, axis=1)
        last = np.maximum((~np.isnan(ordered)).sum(axis=1, keepdims=True) - 1, 0)
        tail = (last * TAIL).astype(int)
        low, high, least, most = (
            np.nan_to_num(np.take_along_axis(ordered, at, axis=1))
            for at in (tail, last - tail, 0 * last, last)
        )
        # A column that is almost all one value has its information in the tails.
        self._low, self._high = np.where(low < high, low, least), np.where(low < high, high, most)
        unit = self._unit(numbers)
        gaps = np.isnan(unit)
        unit[gaps] = 0
        self._mean = unit.sum(axis=1, keepdims=True) / np.maximum((~gaps).sum(axis=1)[:, None], 1)
        unit -= self._mean
        unit[gaps] = 0
        self._deviation = np.maximum(unit.std(axis=1, keepdims=True), 1e-12)

    def _unit(self, numbers: np.ndarray) -> np.ndarray:
        width = np.where(self._high > self._low, self._high - self._low, 1.0)
        return (np.clip(numbers, self._low, self._high) - self._low) / width

    def _raw_terms(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores = (self._unit(values[self._numeric]) - self._mean) / self._deviation
        scores[np.isnan(scores)] = 0
        blocks = [scores, *(np.abs(scores - knot) for knot in self._knots)]
        owners = [self._numeric] * len(blocks)
        blocks.append(np.isnan(values[self._gappy]))
        owners.append(self._gappy)
        for j, pools in self._pools.items():
            known = (values[j] >= 0) & (values[j] < len(pools))
            pool = np.append(pools, -1)[np.where(known, values[j], -1).astype(int)]
            n_pools = pools.max(initial=-1) + 1
            blocks.append(pool == np.arange(n_pools)[:, None])
            owners.append(np.full(n_pools, j))
        return np.concatenate(blocks, dtype=float), np.concatenate(owners)

    def _slopes_and_bends(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        n_numeric, n_blocks = len(self._numeric), 1 + len(self._knots)
        blocks = terms[: n_numeric * n_blocks].reshape(n_blocks, n_numeric, terms.shape[1])
        return blocks[0], blocks[1:]


def _pool_levels(codes: np.ndarray, targets: np.ndarray, budget: int) -> np.ndarray:
    """Give each level its indicator: none (-1) if seen once, and a shared one past the budget."""
    present = ~np.isnan(codes)
    levels = codes[present].astype(int)
    counts = np.bincount(levels)
    common = np.flatnonzero(counts > 1)
    pools = np.full(len(counts), -1)
    pools[common] = np.arange(len(common))
    if len(common) > budget:
        centred = targets[present] - targets.mean(axis=0)
        sums = np.array([np.bincount(levels, weights=target)[common] for target in centred.T])
        means = sums / counts[common]
        # Levels with like means, of the target that they separate best, share an indicator.
        order = np.argsort(means[np.argmax((sums * means).sum(axis=1))], kind="stable")
        pools[common[order]] = np.arange(len(common)) * budget // len(common)
    return pools
