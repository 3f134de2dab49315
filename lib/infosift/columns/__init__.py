"""Any user table as typed arrays: the only place that validates an estimator's input."""

from infosift.columns.blocks import Block, map_columns
from infosift.columns.checks import check_positive, choose
from infosift.columns.estimator import TableEstimator, declares, estimator_class
from infosift.columns.inputs import Columns, Seed, Splits, TableLike, Vector, documented
from infosift.columns.read import read_sample, read_table
from infosift.columns.table import Table
from infosift.columns.target import Target, Task, read_target
