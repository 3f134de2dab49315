"""Entropy and mutual information of discrete variables, by counting.

A variable is any 1-D sequence of codes or labels; missing values are a level of their own. A 2-D
argument is one joint variable. Whole-number weights count as repeated rows.
"""

from functools import reduce
from typing import Any

import numpy as np
import psutil

from infosift.columns import Table, choose, read_sample
from infosift.columns.read import as_columns
from infosift.information.codes import Codes
from infosift.information.coding import exact_codes
from infosift.information.dense import DenseCodes, empty_matrix
from infosift.information.variable import Variable

MEASURES = {
    "mutual_information": Codes.mutual_information,
    "symmetrical_uncertainty": Codes.symmetrical_uncertainty,
}


def entropy(x: Any, *, sample_weight: Any = None) -> float:
    """H(x) = -sum p log2 p, in bits."""
    codes, _ = _read(sample_weight, x=x)
    return codes.entropy(codes.column_reference(0))


def mutual_information(x: Any, y: Any, *, sample_weight: Any = None) -> float:
    """I(x; y) = H(x) + H(y) - H(x, y), in bits."""
    codes, [other] = _read(sample_weight, x=x, y=y)
    return codes.mutual_information(codes.reference(other), codes.all_columns).item()


def conditional_mutual_information(x: Any, y: Any, z: Any, *, sample_weight: Any = None) -> float:
    """I(x; y | z) = H(x, z) + H(y, z) - H(x, y, z) - H(z), in bits."""
    codes, [other, given] = _read(sample_weight, x=x, y=y, z=z)
    references = codes.reference(given.join(other)), codes.reference(given)
    return codes.conditional_information(*references, codes.all_columns).item()


def symmetrical_uncertainty(x: Any, y: Any, *, sample_weight: Any = None) -> float:
    """2 I(x; y) / (H(x) + H(y)), from 0 to 1. It is 0 if both variables are constant."""
    codes, [other] = _read(sample_weight, x=x, y=y)
    return codes.symmetrical_uncertainty(codes.reference(other), codes.all_columns).item()


def information_matrix(
    X: Any, *, measure: str = "mutual_information", sample_weight: Any = None
) -> np.ndarray:
    """The mutual information, or "symmetrical_uncertainty", of all pairs of coded columns.

    The diagonal of the mutual information holds the entropies. A matrix that would take more than
    the free memory is refused before any counting.
    """
    choose("measure", measure, MEASURES)
    table = read_sample(X, sample_weight=sample_weight, exact=True)
    needed = 8 * table.n_columns**2
    if needed > 2**27 and needed > (free := psutil.virtual_memory().available):
        raise ValueError(
            f"All pairs of {table.n_columns:,} columns need {needed / 1e9:.1f} GB of memory, and "
            f"{free / 1e9:.1f} GB is free. Select fewer columns first: MRMR needs no such matrix."
        )
    return all_pairs(exact_codes(table), measure)


def all_pairs(codes: Codes, measure: str) -> np.ndarray:
    """A named measure of every pair of columns."""
    matrix = np.empty((codes.n_columns, codes.n_columns))

    def compare(j: int) -> None:
        values = MEASURES[measure](codes, codes.column_reference(j), codes.all_columns[j:])
        matrix[j, j:] = matrix[j:, j] = values

    codes.each_column(compare, codes.n_columns)
    return matrix


def _read(sample_weight: Any, **arguments: Any) -> tuple[Codes, list[Variable]]:
    """The first argument as a one-column table of codes, and the others as variables."""
    containers = {name: as_columns(value, name) for name, value in arguments.items()}
    lengths = {name: value.shape[0] for name, value in containers.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"The arguments have different numbers of rows: {lengths}.")
    tables = [read_sample(value, None, sample_weight, exact=True) for value in containers.values()]
    first, *others = (_joint(exact_codes(table)) for table in tables)
    table = Table(first.codes[:, None], weights=tables[0].weights)
    matrix = empty_matrix(table, first.levels)
    matrix[0, : table.n_rows] = first.codes
    return DenseCodes(table, matrix), others


def _joint(codes: Codes) -> Variable:
    return reduce(Variable.join, map(codes.column, range(codes.n_columns)))
