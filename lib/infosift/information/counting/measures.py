"""Entropy and mutual information of discrete variables, by counting."""

import os
from functools import reduce
from typing import Any

import numpy as np

from infosift.columns import TableLike, Vector, choose, documented, read_sample
from infosift.columns.containers import as_columns
from infosift.information.counting.codes import Codes, Variable
from infosift.information.counting.dense import codes_of
from infosift.information.counting.exact import exact_codes

MEASURES = {
    "mutual_information": Codes.mutual_information,
    "symmetrical_uncertainty": Codes.symmetrical_uncertainty,
}


@documented
def entropy(x: TableLike, *, sample_weight: Vector | None = None) -> float:
    """H(x) = -sum p log2 p, in bits.

    Parameters
    ----------
    x : array-like
        Codes or labels; missing is a level of its own. Several columns are one joint variable.
    Shared: sample_weight

    Examples
    --------
    >>> from infosift import entropy
    >>> entropy(["a", "b", "c", "c"])
    1.5
    """
    codes, _ = _read(sample_weight, x=x)
    return codes.entropy(codes.column_reference(0))


@documented
def mutual_information(x: TableLike, y: TableLike, *, sample_weight: Vector | None = None) -> float:
    """I(x; y) = H(x) + H(y) - H(x, y), in bits.

    Parameters
    ----------
    x, y : array-like
        Discrete variables, as in `entropy`.
    Shared: sample_weight

    Examples
    --------
    >>> from infosift import mutual_information
    >>> mutual_information([0, 0, 1, 1], ["a", "a", "b", "c"])
    1.0
    """
    codes, [other] = _read(sample_weight, x=x, y=y)
    return codes.mutual_information(codes.reference(other), codes.all_columns).item()


@documented
def conditional_mutual_information(
    x: TableLike, y: TableLike, z: TableLike, *, sample_weight: Vector | None = None
) -> float:
    """I(x; y | z) = H(x, z) + H(y, z) - H(x, y, z) - H(z), in bits.

    Parameters
    ----------
    x, y, z : array-like
        Discrete variables, as in `entropy`.
    Shared: sample_weight

    Examples
    --------
    >>> from infosift import conditional_mutual_information
    >>> conditional_mutual_information([0, 0, 1, 1], [0, 1, 1, 0], [0, 1, 0, 1])
    1.0
    """
    codes, [other, given] = _read(sample_weight, x=x, y=y, z=z)
    references = codes.reference(given.join(other)), codes.reference(given)
    return codes.conditional_information(*references, codes.all_columns).item()


@documented
def symmetrical_uncertainty(
    x: TableLike, y: TableLike, *, sample_weight: Vector | None = None
) -> float:
    """2 I(x; y) / (H(x) + H(y)), from 0 to 1. It is 0 if both variables are constant.

    Parameters
    ----------
    x, y : array-like
        Discrete variables, as in `entropy`.
    Shared: sample_weight

    Examples
    --------
    >>> from infosift import symmetrical_uncertainty
    >>> symmetrical_uncertainty([0, 0, 1, 1], ["a", "a", "b", "c"])
    0.8
    """
    codes, [other] = _read(sample_weight, x=x, y=y)
    return codes.symmetrical_uncertainty(codes.reference(other), codes.all_columns).item()


@documented
def information_matrix(
    X: TableLike, *, measure: str = "mutual_information", sample_weight: Vector | None = None
) -> np.ndarray:
    """The information that each pair of columns shares.

    Parameters
    ----------
    X : array, data frame or sparse matrix
        Columns of codes or labels. So many that the result would not fit in memory are refused.
    measure : {"mutual_information", "symmetrical_uncertainty"}, default="mutual_information"
        The diagonal of the mutual information holds the entropies.
    Shared: sample_weight

    Examples
    --------
    >>> from infosift import information_matrix
    >>> information_matrix([[0, 0], [0, 1], [1, 2], [1, 3]]).tolist()
    [[1.0, 1.0], [1.0, 2.0]]
    """
    choose("measure", measure, MEASURES)
    table = read_sample(X, sample_weight=sample_weight, exact=True)
    if hasattr(os, "sysconf"):  # Windows lacks it, but itself refuses memory that it has not got.
        needed = 8 * table.n_columns**2
        if needed > 0.75 * (memory := os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")):
            raise ValueError(
                f"All pairs of {table.n_columns:,} columns need {needed / 1e9:.1f} GB of memory, "
                f"of {memory / 1e9:.1f} GB. Select fewer columns first: MRMR needs no such matrix."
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
    return codes_of(first, tables[0].weights), others


def _joint(codes: Codes) -> Variable:
    return reduce(Variable.join, map(codes.column, range(codes.n_columns)))
