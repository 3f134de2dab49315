"""Dynamic wrapper discretization: each column gets the number of bits that predicts best."""

from collections.abc import Callable
from functools import partial
from numbers import Integral

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted

from infosift.columns import Block, Table, check_positive, estimator_class, map_columns
from infosift.columns.inputs import TableLike, Vector
from infosift.discretize.base import Discretizer, Numbers
from infosift.discretize.column_costs import code_lengths, error_rates
from infosift.discretize.lbg import LBG, MAX_BITS
from infosift.information.counting import fit_bins
from infosift.information.counting.bins import bin_for_each_category
from infosift.kernels import Cuts, Pace, Tally
from infosift.kernels.models.one_column import binned

Cost = Callable[[Tally], np.ndarray]


@estimator_class
class DynamicWrapper(Discretizer):
    """Discretize each column with the number of bits that best predicts the class from it alone.

    With a classifier this is DWD (Ferreira and Figueiredo, 2012, Algorithm 3). The classifier
    is trained on one column at a time, raw and then at each number of bits, and the lowest
    training error wins. Ties go to the raw column, then to fewer bits. A column left raw passes
    through `transform` unchanged, missing values included, so the output holds floats.

    Without a classifier it is the filter version that the paper leaves as future work. It
    minimises the length of the Krichevsky-Trofimov code for the labels, given the bins,

        sum over bins of log2 [G(n + k/2) / G(k/2) * product over classes of G(1/2) / G(n_c + 1/2)]

    where G is the gamma function and a bin has n rows, n_c of them in class c of k. That is the
    conditional entropy plus a price for each bin, so it has nothing to tune and, unlike a
    training error, does not favour more bits. The filter leaves no column raw.

    Parameters
    ----------
    discretizer : Discretizer, default=LBG()
        Any of infosift's discretizers that has `bits` or `n_bins`; the wrapper sets that size.
    estimator : scikit-learn classifier, optional
        `HistogramNaiveBayes` and `LinearSVM` are scored on all columns at once, from counts. Any
        other is fitted once for each column and number of bits, which is far slower.
    max_bits, min_bits : int, default=7 and 1
        The numbers of bits to try.
    kept_fraction : float, default=1.0
        Below 1 this is DWD-FS: only this share of the columns, rounded down, is discretized and
        output. A classifier ranks the raw columns; the filter ranks each at its best bits.

    Attributes
    ----------
    bits_ : ndarray of shape (n_features,)
        The bits chosen; 0 for a column that is raw, categorical or dropped.
    raw_, support_ : ndarray of shape (n_features,)
        Masks of the columns that pass through unchanged, and of all those in the output.
        A raw or dropped column has no cuts.
    costs_ : ndarray of shape (n_features, max_bits + 1)
        The training error rate, or the code length in bits a row, at each number of bits.
        Position 0 is the column as it came. NaN marks what was not tried.

    Examples
    --------
    >>> from infosift import DynamicWrapper, LinearSVM, load_dataset
    >>> DynamicWrapper(estimator=LinearSVM()).fit(*load_dataset("wine")).bits_
    array([2, 4, 0, 6, 2, 5, 3, 5, 5, 3, 4, 3, 2])
    """

    discretizer: Discretizer | None = None
    estimator: BaseEstimator | None = None
    max_bits: int = 7
    min_bits: int = 1
    kept_fraction: float = 1.0

    @property
    def gives_bins(self) -> bool:
        return self.estimator is None and self.kept_fraction == 1

    def _prepare(self, table: Table) -> None:
        check_scalar(self.max_bits, "max_bits", Integral, min_val=1, max_val=MAX_BITS)
        check_scalar(self.min_bits, "min_bits", Integral, min_val=1, max_val=self.max_bits)
        check_positive(self.kept_fraction, "kept_fraction", most=1)
        classifier = self.estimator
        if classifier is not None and not (
            hasattr(classifier, "__sklearn_tags__") and is_classifier(classifier)
        ):
            raise ValueError(f"estimator must be a scikit-learn classifier, not {classifier!r}.")

    def _sized(self, bits: int) -> Discretizer:
        """The wrapped discretizer, set to a number of bits."""
        model = LBG() if self.discretizer is None else self.discretizer
        names = model.get_params() if isinstance(model, Discretizer) and model.gives_bins else {}
        if "bits" not in names and "n_bins" not in names:
            raise ValueError(
                "discretizer must be one of infosift's that takes bits or n_bins, such as LBG() "
                f"or EqualFrequency(), not {model!r}."
            )
        size = {"bits": bits} if "bits" in names else {"n_bins": 2**bits}
        return clone(model).set_params(**size)

    def _cost(self, table: Table) -> Cost:
        totals = table.class_totals
        if self.estimator is None:
            return partial(code_lengths, totals=totals, row_unit=table.row_unit)
        if table.row_unit != 1:
            raise ValueError("With a classifier, sample_weight must hold whole numbers.")
        return partial(error_rates, self.estimator, totals=totals)

    def _fit(self, table: Table) -> None:
        self._prepare(table)
        sizes = {bits: self._sized(bits) for bits in range(self.min_bits, self.max_bits + 1)}
        cost, wraps = self._cost(table), self.estimator is not None
        costs = np.full((table.n_columns, self.max_bits + 1), np.nan)

        def score_as_given(block: Block) -> None:
            costs[block.columns, 0] = cost(block.tally())

        map_columns(score_as_given, table, np.flatnonzero(table.categorical | wraps), labelled=True)
        support = self._best_share(costs[:, 0]) if wraps else np.ones(table.n_columns, bool)
        kept = table if support.all() else table.take(np.flatnonzero(support))
        counts = np.zeros(table.n_columns, np.int64)
        cuts, costs[support] = _search(kept, sizes, cost, costs[support])
        counts[support] = cuts.counts
        if not wraps:
            support = self._best_share(np.nanmin(costs, axis=1))
        self.costs_, self.support_ = costs, support
        self.bits_ = np.where(support, np.nanargmin(costs, axis=1), 0)
        self.raw_ = support & (self.bits_ == 0) & ~table.categorical
        self.cut_points_ = _masked(Cuts(cuts.points, counts), support)
        self.category_bins_ = bin_for_each_category(table)

    def _best_share(self, costs: np.ndarray) -> np.ndarray:
        size = max(1, int(self.kept_fraction * len(costs) + 1e-9))
        return np.isin(np.arange(len(costs)), np.argsort(costs, kind="stable")[:size])

    def transform(self, X: TableLike) -> Numbers:
        """The kept columns, in their order: bin numbers, or the values of a column left raw."""
        table = self.read_like(X)
        output, raw = self._bin_numbers(table), np.flatnonzero(self.raw_)
        if self.estimator is not None and table.is_sparse:
            identity = sparse.eye_array(table.n_columns, format="csr")
            output = output[:, ~self.raw_] @ identity[~self.raw_]
            output = output + sparse.csr_array(table.values[:, raw]) @ identity[raw]
        elif self.estimator is not None:
            output = output.astype(np.float64)
            output[:, raw] = table.dense(raw).T
        output = output[:, self.support_]
        return sparse.csr_matrix(output) if sparse.isspmatrix(X) else output

    def get_feature_names_out(self, input_features: Vector | None = None) -> np.ndarray:
        """The names of the kept columns."""
        check_is_fitted(self)
        return super().get_feature_names_out(input_features)[self.support_]

    def bin_table(self, X: TableLike, y: Vector | None = None) -> pd.DataFrame:
        """As for any discretizer, without the raw and dropped columns."""
        rows, names = super().bin_table(X, y), super().get_feature_names_out()
        return rows[rows["column"].isin(names[self.support_ & ~self.raw_])].reset_index(drop=True)


def _search(
    table: Table, sizes: dict[int, Discretizer], cost: Cost, costs: np.ndarray
) -> tuple[Cuts, np.ndarray]:
    """Fill in the cost of each number of bits, and take each column's cheapest cuts."""
    for discretizer in sizes.values():
        discretizer._prepare(table)

    def best_cuts(block: Block) -> Cuts:
        tally = block.tally()  # first, because a discretizer may sort the values in place
        tried = {bits: discretizer._cuts(block) for bits, discretizer in sizes.items()}
        for bits, cuts in tried.items():
            costs[block.columns, bits] = cost(binned(tally, cuts))
        return _chosen_cuts(tried, np.nanargmin(costs[block.columns], axis=1))

    return fit_bins(table, best_cuts, Pace.SEARCH, labelled=True).cuts, costs


def _masked(cuts: Cuts, kept: np.ndarray) -> Cuts:
    """The same columns, with cuts only in those kept."""
    return Cuts(cuts.points[np.repeat(kept, cuts.counts)], cuts.counts * kept)


def _chosen_cuts(tried: dict[int, Cuts], bits: np.ndarray) -> Cuts:
    """For each column, the cuts tried at its number of bits; none at 0 bits."""
    parts = [_masked(cuts, bits == size) for size, cuts in tried.items()]
    owners = np.concatenate([np.repeat(np.arange(len(bits)), part.counts) for part in parts])
    points = Cuts.concatenate(parts).points[np.argsort(owners, kind="stable")]
    return Cuts(points, np.bincount(owners, minlength=len(bits)))
