"""What a model predicts for one fold of `AutoSelector`, from each of many sets of columns."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils import _safe_indexing

from infosift.columns import Table
from infosift.select.additive_ridge import AdditiveRidge, as_probabilities, target_matrix
from infosift.select.sampling import take_rows


def predict_by_default(
    table: Table, train: np.ndarray, test: np.ndarray, sets: list[list[int]]
) -> Iterator[np.ndarray]:
    """The constant prediction of the test rows, and then the additive model's for each set."""
    assert table.target is not None
    used = np.unique(np.concatenate(sets))
    places = [np.searchsorted(used, columns) for columns in ([], *sets)]
    values, unseen = (take_rows(table, rows).dense(used) for rows in (train, test))
    model = AdditiveRidge(values, table.categorical[used], target_matrix(table, train))
    for outputs in model.predict(unseen, places):
        yield outputs if table.target.continuous else as_probabilities(outputs)


def predict_by(
    estimator: Any, X: Any, table: Table, train: np.ndarray, test: np.ndarray, sets: list[list[int]]
) -> Iterator[np.ndarray]:
    """The constant prediction of the test rows, and then the estimator's for each set."""
    target = table.target
    assert target is not None
    constant = np.tile(target_matrix(table, train).mean(axis=0), (len(test), 1))
    # Without probabilities the loss counts mistakes, and the fair constant is the largest class.
    labels_only = not target.continuous and not hasattr(estimator, "predict_proba")
    indicators = np.eye(constant.shape[1])
    yield indicators[constant.argmax(axis=1)] if labels_only else constant

    X_train, X_test = _safe_indexing(X, train), _safe_indexing(X, test)
    for columns in sets:
        model = clone(estimator).fit(_columns(X_train, columns), target.values[train])
        rows = _columns(X_test, columns)
        if target.continuous:
            yield np.reshape(model.predict(rows), (-1, 1))
        elif labels_only:
            yield indicators[pd.Index(target.classes).get_indexer(model.predict(rows))]
        else:
            seen = pd.Index(target.classes).get_indexer(model.classes_)
            yield model.predict_proba(rows) @ indicators[seen]


def _columns(X: Any, positions: list[int]) -> Any:
    return getattr(X, "iloc", X)[:, positions]
