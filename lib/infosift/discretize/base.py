"""What all discretizers share: a subclass supplies only its cuts."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from infosift.columns import Block, Table, TableEstimator, TableLike, Vector
from infosift.discretize.bin_table import bin_table
from infosift.information.counting import Bins, fill_bins, fit_bins
from infosift.information.counting.bins import sparse_bins
from infosift.kernels import Cuts, Pace

type Numbers = np.ndarray | sparse.sparray | sparse.spmatrix


class Discretizer(OneToOneFeatureMixin, TransformerMixin, TableEstimator):
    """Turns each column into bin numbers from 0. A subclass supplies `_cuts`.

    A value on a cut goes left, and one outside the training range goes to the end bin. A
    categorical column keeps one number for each category. A missing value, or a category unseen
    in `fit`, gets the number after the last bin: `n_bins_[column]`.

    Attributes
    ----------
    cut_points_ : sequence of ndarray
        One sorted array for each column; it is empty for a categorical one. Dates are in seconds
        since 1970. `transform` uses these, also if you change them.
    categories_, category_bins_ : dict
        For each categorical column's position, its categories; and their bins, then missing's.
    n_bins_ : ndarray
        The number of bins of each column.

    Examples
    --------
    >>> from infosift import Discretizer
    >>> class EveryValue(Discretizer):
    ...     def _cuts(self, block):
    ...         tally = block.tally()
    ...         return tally.cuts(tally.values < float("inf"))
    >>> EveryValue().fit([[1], [2], [4]], [0, 0, 1]).cut_points_
    [array([1.5, 3. ])]
    """

    _pace = Pace.TALLY

    @property
    def gives_bins(self) -> bool:
        """Whether `transform` gives just the numbers of its cuts, so that selectors may skip it."""
        return True

    def _cuts(self, block: Block) -> Cuts:
        """The cuts of a block of numeric columns. It may run on any thread."""
        raise NotImplementedError

    def _prepare(self, table: Table) -> None:
        """Name any parameter that is out of range, and set up anything that `_cuts` writes to."""

    def fit(
        self, X: TableLike, y: Vector | None = None, sample_weight: Vector | None = None
    ) -> Self:
        """Find each column's cuts. Whole-number weights count as repeated rows."""
        return self.fit_table(self._read_fit(X, y if self._supervised else None, sample_weight))

    def _fit(self, table: Table) -> None:
        self._prepare(table)
        bins = fit_bins(table, self._cuts, self._pace, self._supervised)
        self.cut_points_, self.category_bins_ = bins

    def fitted_bins(self) -> Bins:
        """The fitted attributes in the form that the counting code takes."""
        cuts = Cuts.of(self.cut_points_)
        if len(cuts) != self.n_features_in_:
            raise ValueError(f"cut_points_ needs {self.n_features_in_} arrays, not {len(cuts)}.")
        return Bins(cuts, self.category_bins_)

    @property
    def n_bins_(self) -> np.ndarray:
        check_is_fitted(self)
        return self.fitted_bins().sizes()

    def transform(self, X: TableLike) -> Numbers:
        """The bin numbers, as int32.

        Sparse input gives sparse output. Zero is bin 0 in a column without negative cuts; in the
        other columns its bin number has to be stored.
        """
        bins = self._bin_numbers(self.read_like(X))
        return sparse.csr_matrix(bins) if sparse.isspmatrix(X) else bins

    def _bin_numbers(self, table: Table) -> Any:
        if not table.is_sparse:
            bins = np.empty((table.n_columns, table.n_rows), np.int32)
            return fill_bins(table, self.fitted_bins(), bins).T
        stored, zeros = sparse_bins(table, self.fitted_bins().cuts)
        matrix = table.values
        stored -= np.repeat(zeros, np.diff(matrix.indptr))
        offsets = sparse.csc_array((stored, matrix.indices, matrix.indptr), matrix.shape)
        every_row = sparse.csc_array(np.ones((table.n_rows, 1), np.int32))
        return (offsets + every_row @ sparse.csc_array(zeros[None])).tocsr()

    def bin_table(self, X: TableLike, y: Vector | None = None) -> pd.DataFrame:
        """One row for each bin of each column, with the rows of X that fall in it.

        The columns are `column`, `bin`, `interval` (a label), `lower` and `upper` (the exact
        edges), and `count`. With class labels there follows a `share_<class>` for each class; with
        a continuous target, `mean_target`.
        """
        table, names = self.read_like(X), super().get_feature_names_out()
        return bin_table(table, self.fitted_bins(), names, y, self.required_task)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "cut_points_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags
