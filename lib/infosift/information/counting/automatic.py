"""The rule behind `AutoBins`: bins that are safe to count on raw data."""

import math

import numpy as np

from infosift.columns import Block, Table
from infosift.columns.weights import Weights
from infosift.information.counting.bins import Bins, binned_codes, fit_bins
from infosift.information.counting.chance import Chance
from infosift.information.counting.codes import Codes, Variable
from infosift.information.counting.dense import codes_of
from infosift.kernels import Cuts, Pace
from infosift.kernels.cuts.frequent import bins_for, frequent_value_cuts

SIGNIFICANCE = 1e-4


def auto_bins(table: Table) -> Bins:
    """Quantile bins for numbers, and one shared bin for the rare ones among many categories."""
    n_rows = table.total * table.row_unit

    def cuts(block: Block) -> Cuts:
        return Cuts(*frequent_value_cuts(*block.sort(), n_rows, table.row_unit))

    bins, n_bins = fit_bins(table, cuts, Pace.BIN), bins_for(n_rows)
    if crowded := [j for j, categories in table.categories.items() if len(categories) > n_bins]:
        target = target_variable(table)
        for j in crowded:
            bins.of_categories[j] = _pool_rare_levels(table, j, target, 2 * n_bins)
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


def _pool_rare_levels(table: Table, column: int, target: Variable, most: int) -> np.ndarray:
    """The bin of each category, and last of missing. Rare ones share bin 0."""
    missing = len(table.categories[column])
    codes = np.fmin(table.dense([column])[0], missing).astype(np.int32)
    counts = None if table.weights is None else table.weights.counts
    sizes = np.bincount(codes, counts, missing + 1) * table.row_unit
    own = sizes >= 2 * math.sqrt(sizes.sum())
    own[np.argsort(-sizes, kind="stable")[most:]] = False
    repeated = sizes > 1  # a level seen once can say nothing about another row
    if _differ(Variable(codes, len(sizes)), target, table.weights, (repeated & ~own)[codes]):
        own = repeated
    return np.arange(missing + 1) if own[:-1].all() else np.cumsum(own) * own


def _differ(x: Variable, target: Variable, weights: Weights | None, rows: np.ndarray) -> bool:
    """Whether the target depends on x within a mask of the rows."""
    if not rows.any() or target.levels == 1:
        return False
    if weights is not None:
        weights = Weights(weights.counts[rows], int(weights.counts[rows].sum()), weights.unit)
    codes = codes_of(Variable(x.codes[rows], x.levels), weights)
    reference, chance = codes.reference(Variable(target.codes[rows], target.levels)), Chance(codes)
    information = codes.mutual_information(reference, codes.all_columns)
    by_chance = chance.information(chance.against(reference), codes.all_columns)
    return bool(chance.p_values(information, by_chance)[0] < SIGNIFICANCE)
