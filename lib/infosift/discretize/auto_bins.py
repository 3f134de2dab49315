"""The bins that the counting selectors use by default."""

from typing import Self

from infosift.columns import Table, TableLike, Vector
from infosift.discretize.base import Discretizer
from infosift.information.counting import auto_bins


class AutoBins(Discretizer):
    """Bins that are safe to count on raw, mixed data: what ``discretizer="auto"`` applies.

    A numeric column gets 1.25 rows**(1/4) quantile bins, from 3 to 16, or a bin for each value if
    it has at most twice that many. Quantiles ignore y, so columns that matter in pairs survive. A
    value that is much more frequent than its neighbours, such as a code of -9 or the 0 among
    amounts, gets a bin of its own, and the quantiles are then those of the other rows.

    In a column with more categories than bins, those with fewer than 2 sqrt(rows) rows share
    bin 0, so an identifier scores 0. Missing and unseen values count as one more category. If y is
    given, and differs between the rare categories (p < 0.0001), only those seen once are pooled.

    Examples
    --------
    >>> from infosift import AutoBins
    >>> months = [[month] for month in [-9] * 20 + [-8] * 20 + list(range(60))]
    >>> AutoBins().fit(months).cut_points_
    [array([-8.5, -4. , 19.5, 39.5])]
    """

    _supervised = False

    def fit(
        self, X: TableLike, y: Vector | None = None, sample_weight: Vector | None = None
    ) -> Self:
        """Find each column's bins. y is optional, and may hold classes or a quantity."""
        return self.fit_table(self._read_fit(X, y, sample_weight))

    def _fit(self, table: Table) -> None:
        self.cut_points_, self.category_bins_ = auto_bins(table)
