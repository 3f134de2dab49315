"""Any user table as typed arrays: the only place that validates input."""

from infosift.columns.blocks import Block, map_columns
from infosift.columns.estimator import TableEstimator, choose
from infosift.columns.read import read_sample, read_table
from infosift.columns.table import Table
from infosift.columns.target import Target, read_target

__all__ = [
    "Block",
    "Table",
    "TableEstimator",
    "Target",
    "choose",
    "map_columns",
    "read_sample",
    "read_table",
    "read_target",
]
