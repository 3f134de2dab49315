"""The rule behind `AutoBins`: bins that are safe to count on raw data."""

import math

import numpy as np
from scipy import special

from infosift.columns import Table
from infosift.information.counting.bins import Bins, binned_codes, fit_bins, quantiles
from infosift.information.counting.codes import Codes, Variable
from infosift.kernels import Pace

MIN_BINS, MAX_BINS = 3, 16
SIGNIFICANCE = 1e-4


def auto_bins(table: Table) -> Bins:
    """Quantile bins for numbers, and one shared bin for the rare ones among many categories."""
    n_bins = max(MIN_BINS, min(MAX_BINS, round(1.25 * (table.total * table.row_unit) ** 0.25)))
    bins = fit_bins(table, lambda block: quantiles(block, n_bins, 2 * n_bins), Pace.BIN)
    if crowded := [j for j, categories in table.categories.items() if len(categories) > n_bins]:
        target = target_variable(table)
        bins.of_categories.update({j: _pool_rare_levels(table, j, target) for j in crowded})
    return bins


def auto_codes(table: Table) -> Codes:
    """The table's automatic bins, ready for counting."""
    return binned_codes(table, auto_bins(table))


def target_variable(table: Table) -> Variable:
    """The table's class labels, or automatic bins of its continuous target."""
    target = table.target
    if target.continuous:
        return auto_codes(Table(target.values[:, None], weights=table.weights)).column(0)
    return Variable(target.labels, len(target.classes))


def _pool_rare_levels(table: Table, column: int, target: Variable) -> np.ndarray:
    """The bin of each category, and last of missing. Rare ones share bin 0."""
    missing = len(table.categories[column])
    codes = np.fmin(table.dense([column])[0], missing).astype(np.intp)
    rows = np.full(len(codes), table.row_unit)
    if table.weights is not None:
        rows *= table.weights.counts
    sizes = np.bincount(codes, rows, missing + 1)
    if _is_related(codes, sizes, target, rows):
        common = sizes > 1  # a level seen once can say nothing about another row
    else:
        common = sizes >= 2 * math.sqrt(sizes.sum())
    return np.arange(missing + 1) if common[:-1].all() else np.cumsum(common) * common


def _is_related(codes: np.ndarray, sizes: np.ndarray, target: Variable, rows: np.ndarray) -> bool:
    """Pearson's test, whose statistic keeps its expected value however sparse the table is."""
    cells = Variable(codes.astype(np.int32), len(sizes)).join(target).codes
    class_sizes = np.bincount(target.codes, rows)
    shares = np.bincount(cells, rows)[cells] / (sizes[codes] * class_sizes[target.codes])
    statistic = sizes.sum() * (rows @ shares - 1)
    freedom = (np.count_nonzero(sizes) - 1) * (np.count_nonzero(class_sizes) - 1)
    return bool(freedom > 0 and special.chdtrc(freedom, statistic) < SIGNIFICANCE)
