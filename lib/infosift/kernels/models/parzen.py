"""Class-conditional densities of columns stored as (columns, rows), with NaN for missing."""

import math
from typing import NamedTuple

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted

_NEGLIGIBLE_EXPONENT = 40.0  # exp(-40) is lost when added to 1
_FARTHEST = 1e100  # in bandwidths; its square is still a float


class Sample(NamedTuple):
    """Class c's known values of column j, sorted, are `values[j, starts[c]:stops[j, c]]`."""

    values: np.ndarray
    starts: np.ndarray
    stops: np.ndarray


def sort_within_classes(values: np.ndarray, labels: np.ndarray, sizes: np.ndarray) -> Sample:
    """Group the rows by class, and sort each column within each group."""
    grouped, starts = values.take(labels.argsort(), axis=1), sizes.cumsum() - sizes
    stops = np.empty((len(values), len(sizes)), np.int64)
    for label, (start, size) in enumerate(zip(starts, sizes, strict=True)):
        members = grouped[:, start : start + size]
        members.sort()
        stops[:, label] = start + size - np.isnan(members).sum(axis=1)
    return Sample(grouped, starts, stops)


@kernel
def silverman_bandwidths(sample: Sample, categorical: np.ndarray) -> np.ndarray:
    """A width for each column and class; that of the whole column where a class has no spread."""
    widths = np.zeros(sample.stops.shape)
    for column, values in enumerate(sample.values):
        if categorical[column] or interrupted():
            continue
        overall = np.nan
        for label, start in enumerate(sample.starts):
            width = _silverman(values[start : sample.stops[column, label]])
            if not width > 0 and np.isnan(overall):
                overall = _silverman(_known(values))
            widths[column, label] = width if width > 0 else overall
    return widths


@kernel
def _known(values: np.ndarray) -> np.ndarray:
    return np.sort(values[~np.isnan(values)])


@kernel
def _silverman(ascending: np.ndarray) -> float:
    n = len(ascending)
    if n < 2 or ascending[0] == ascending[-1]:
        return 0.0
    width = ascending[-1] - ascending[0]
    spread = width * ((ascending - ascending[0]) / width).std() * math.sqrt(n / (n - 1))
    quartile_range = _quantile(ascending, 0.75) - _quantile(ascending, 0.25)
    if quartile_range > 0:
        spread = min(spread, quartile_range / 1.34)
    return 0.9 * spread * n**-0.2


@kernel
def _quantile(ascending: np.ndarray, share: float) -> float:
    place = share * (len(ascending) - 1)
    below = int(place)
    return ascending[below] + (place - below) * (ascending[below + 1] - ascending[below])


@kernel
def log_likelihoods(
    sample: Sample, categorical: np.ndarray, widths: np.ndarray, alpha: float, queries: np.ndarray
) -> np.ndarray:
    """The (queries, classes) sums over the columns of ln p(value | class)."""
    totals = np.zeros((queries.shape[1], len(sample.starts)))
    for column, values in enumerate(sample.values):
        stops, asked = sample.stops[column], queries[column]
        if categorical[column]:
            _add_log_frequencies(values, sample.starts, stops, alpha, asked, totals)
            continue
        for label, start in enumerate(sample.starts):
            if widths[column, label] > 0:
                # A class whose values are all missing is taken to be like the others.
                members = values[start : stops[label]] if stops[label] > start else _known(values)
                if not _add_log_densities(members, widths[column, label], asked, totals[:, label]):
                    return totals
    return totals


@kernel
def _add_log_frequencies(
    codes: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    alpha: float,
    queries: np.ndarray,
    totals: np.ndarray,
) -> None:
    n_levels = 0
    for code in codes:
        if code >= n_levels:
            n_levels = int(code) + 1
    seen, counts = np.zeros(n_levels, np.bool_), np.full(n_levels, alpha)
    for code in codes:
        if code == code:
            seen[int(code)] = True
    n_seen = seen.sum()
    for label in range(len(starts)):
        members = codes[starts[label] : stops[label]]
        for code in members:
            counts[int(code)] += 1
        for q, query in enumerate(queries):
            if query < n_levels and seen[int(query)]:
                totals[q, label] += math.log(counts[int(query)] / (len(members) + alpha * n_seen))
        for code in members:
            counts[int(code)] = alpha


@kernel
def _add_log_densities(
    ascending: np.ndarray, width: float, queries: np.ndarray, total: np.ndarray
) -> bool:
    """Returns whether it ran to the end."""
    centres, copies, n_centres = np.empty(len(ascending)), np.zeros(len(ascending)), 0
    for i in range(len(ascending)):
        n_centres += i == 0 or ascending[i] != ascending[i - 1]
        centres[n_centres - 1] = ascending[i]
        copies[n_centres - 1] += 1
    exponents = np.empty(n_centres)
    log_scale = math.log(len(ascending) * width * math.sqrt(2 * math.pi))
    for q, query in enumerate(queries):
        if (q % 64 == 63 or n_centres > 1024) and interrupted():
            return False
        if query != query:
            continue
        for i in range(n_centres):
            exponents[i] = min(abs(centres[i] - query) / width, _FARTHEST) ** 2 / 2
        least, density = exponents.min(), 0.0  # factored out, so a far query does not underflow
        for i in range(n_centres):
            if exponents[i] - least < _NEGLIGIBLE_EXPONENT:
                density += copies[i] * math.exp(least - exponents[i])
        total[q] += math.log(density) - least - log_scale
    return True
