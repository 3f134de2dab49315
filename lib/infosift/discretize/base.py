"""What all discretizers share: a subclass supplies only its cuts."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from infosift.columns import Block, Table, TableEstimator
from infosift.discretize.bin_table import bin_table
from infosift.information.binning import binned_codes, fill_bins, fit_cuts, sparse_bins
from infosift.information.codes import Codes
from infosift.kernels.cuts import Cuts


class Discretizer(OneToOneFeatureMixin, TransformerMixin, TableEstimator):
    """Turns each column into bin numbers from 0.

    A value on a cut goes left, and one outside the training range goes to the end bin. A
    categorical column keeps one number for each category. A missing value, or a category unseen
    in `fit`, gets the number after the last bin: `n_bins_[column]`.

    Attributes
    ----------
    cut_points_ : list of ndarray
        One sorted array for each column; it is empty for a categorical one. Dates are in seconds
        since 1970.
    n_bins_ : ndarray
        The number of bins or categories of each column.
    categories_ : dict
        The categories of each categorical column, by position, in the order of their numbers.
    """

    # A rough cost of `_cuts`, which decides whether threads pay.
    _cost_ns_each_cell = 20.0
    # False in a subclass whose `transform` gives anything but the bin numbers of its cuts.
    _gives_bins = True

    def _cuts(self, block: Block) -> Cuts:
        """The cuts of a block of numeric columns. It may run on any thread."""
        raise NotImplementedError

    def _check_parameters(self) -> None:
        """Raise an error that names any parameter that is out of range."""

    def _prepare(self, table: Table) -> None:
        """Set up anything that `_cuts` writes to."""

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Find each column's cuts. Whole-number weights count as repeated rows."""
        return self._fit_table(self._read_fit(X, y, sample_weight))

    def _fit_table(self, table: Table) -> Self:
        self._check_parameters()
        self._prepare(table)
        self._fitted_cuts = fit_cuts(table, self._cuts, self._cost_ns_each_cell, self._supervised)
        self._cut_arrays: list[np.ndarray] = []
        return self

    def _fit_codes(self, table: Table) -> Codes:
        """Fit on a table that a selector has read, and give its bins ready for counting."""
        self._adopt(table)
        return binned_codes(table, self._fit_table(table)._fitted_cuts)

    @property
    def cut_points_(self) -> list[np.ndarray]:
        check_is_fitted(self)
        if not self._cut_arrays:  # on wide tables, making the list costs as much as a fit
            arrays = self._fitted_cuts.arrays()
            for column in self.categories_:
                arrays[column] = np.empty(0)
            self._cut_arrays[:] = arrays
        return self._cut_arrays

    @property
    def n_bins_(self) -> np.ndarray:
        check_is_fitted(self)
        return self._fitted_cuts.counts + 1

    @property
    def categories_(self) -> dict[int, pd.Index]:
        check_is_fitted(self)
        return self._column_types.categories

    def transform(self, X: Any) -> Any:
        """The bin numbers, as int32.

        Sparse input gives sparse output. Zero is bin 0 in a column without negative cuts; in the
        other columns its bin number has to be stored.
        """
        bins = self._bin_numbers(self._read_like(X))
        return sparse.csr_matrix(bins) if sparse.isspmatrix(X) else bins

    def _bin_numbers(self, table: Table) -> Any:
        if not table.is_sparse:
            bins = np.empty((table.n_columns, table.n_rows), np.int32)
            return fill_bins(table, self._fitted_cuts, bins).T
        stored, zeros = sparse_bins(table, self._fitted_cuts)
        matrix = table.values
        stored -= np.repeat(zeros, np.diff(matrix.indptr))
        offsets = sparse.csc_array((stored, matrix.indices, matrix.indptr), matrix.shape)
        every_row = sparse.csc_array(np.ones((table.n_rows, 1), np.int32))
        return (offsets + every_row @ sparse.csc_array(zeros[None])).tocsr()

    def bin_table(self, X: Any, y: Any = None) -> pd.DataFrame:
        """One row for each bin of each column, with the rows of X that fall in it.

        The columns are `column`, `bin`, `interval` (a label), `lower` and `upper` (the exact
        edges), and `count`. With class labels there follows a `share_<class>` for each class; with
        a continuous target, `mean_target`.
        """
        return bin_table(self._read_like(X), self._fitted_cuts, self.get_feature_names_out(), y)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted_cuts")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = []
        return tags
