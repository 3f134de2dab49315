"""Numeric columns that a parameter declares to be categorical."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns.categories import factorize
from infosift.columns.scales import PLAIN
from infosift.columns.table import Table, read_only


def with_categorical(table: Table, categorical_features: Any) -> Table:
    """The table with more columns categorical, given by name, by position or as a boolean mask."""
    if categorical_features is not None and np.asarray(categorical_features).dtype == bool:
        if np.shape(categorical_features) != (table.n_columns,):
            raise ValueError(
                f"As a mask, categorical_features needs one entry for each of the "
                f"{table.n_columns} columns, not shape {np.shape(categorical_features)}."
            )
        categorical_features = np.flatnonzero(categorical_features)
    declared = table.positions(categorical_features, "categorical_features")
    if table.categorical[declared].all():
        return table
    values, categories = table.dense(), dict(table.categories)
    scales = dict(table.scales)
    for column in set(declared) - set(categories):
        values[column], categories[column] = factorize(pd.Series(values[column]))
        scales.setdefault(column, PLAIN)
    return replace(table, values=read_only(values.T), categories=categories, scales=scales)
