"""What the classifiers of mixed categorical and continuous columns share."""

import copy
from collections.abc import Iterator

import numpy as np

from infosift.columns import Columns, Table
from infosift.columns.declared import with_categorical
from infosift.models.base import Classifier
from infosift.models.folds import Fold, Subsets


class MixedClassifier(Classifier):
    """A subclass works on float arrays of (columns, rows): categories as codes, NaN for missing."""

    categorical_features: Columns | None

    def _fit_columns(self, values: np.ndarray, categorical: np.ndarray, labels: np.ndarray) -> None:
        """Fit to positions in `classes_`, some of which may be absent."""
        raise NotImplementedError

    def _predict_columns(self, values: np.ndarray) -> np.ndarray:
        """The probabilities, as (rows, classes)."""
        raise NotImplementedError

    def _fit(self, table: Table) -> None:
        table = with_categorical(table, self.categorical_features)
        self.layout_ = table.layout
        self._fit_columns(table.dense(), table.categorical, table.target.labels)

    def _probabilities(self, table: Table) -> np.ndarray:
        return self._predict_columns(table.dense())

    def predict_subsets(self, table: Table, fold: Fold, subsets: Subsets) -> Iterator[np.ndarray]:
        """See `SubsetPredictor`."""
        model, labels = copy.copy(self), table.target.labels[fold.train]
        model.classes_ = table.target.classes
        for columns in subsets:
            values, categorical = table.dense(columns), table.categorical[list(columns)]
            model._fit_columns(values.take(fold.train, 1), categorical, labels)
            yield model._predict_columns(values.take(fold.test, 1))
