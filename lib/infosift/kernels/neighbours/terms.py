"""Each row's share of a nearest-neighbour estimate of mutual information, in nats.

The points as far from a row as its k-th neighbour form that row's shell. Without ties the shell is
one point, and the terms are the published ones. With ties, they are averaged over the orders in
which the shell could be visited: what random jitter gives on average, without the randomness.

`psi` is a table of the digamma function at 0, 1, 2, ...
"""

import math

import numpy as np

from infosift.kernels.compile import kernel
from infosift.kernels.interrupts import interrupted

_EPSILON = np.finfo(np.float64).eps
_RELATIVE_TIE = 1e-9
_SMALLEST_SQUARABLE = 1e-150
_SEARCH_BATCH = 256


@kernel
def standardize(columns: np.ndarray) -> None:
    """Scale each row of the array to unit variance, and move NaN far beyond its other values.

    Nothing is subtracted: the size of a value tells `shell_bounds` how precise it is.
    """
    for values in columns:
        low, high, count = np.inf, -np.inf, 0
        for value in values:
            if value == value:
                low, high, count = min(low, value), max(high, value), count + 1
        if not low < high:
            for i in range(len(values)):
                values[i] = values[i] != values[i]
            continue
        size = max(abs(low), abs(high))  # squares of the raw values could overflow
        mean = variance = 0.0
        for value in values:
            mean += value / size - low / size if value == value else 0.0
        mean = mean / count + low / size
        for value in values:
            variance += (value / size - mean) ** 2 if value == value else 0.0
        deviation = size * math.sqrt(variance / count)
        far = 3 * (high / deviation) - 2 * (low / deviation)
        for i in range(len(values)):
            values[i] = values[i] / deviation if values[i] == values[i] else far


@kernel
def shell_bounds(radii: np.ndarray, magnitudes: np.ndarray) -> np.ndarray:
    """The inner and outer limits of the distances that equal `radii` but for rounding.

    `radii` is (k, rows), and the result (2, k, rows). A magnitude is the sum of a row's absolute
    values.
    """
    bounds = np.empty((2, radii.shape[0], radii.shape[1]))
    for k in range(radii.shape[0]):
        for i in range(radii.shape[1]):
            slack = _RELATIVE_TIE * radii[k, i] + 4 * _EPSILON * magnitudes[i] + _SMALLEST_SQUARABLE
            bounds[0, k, i], bounds[1, k, i] = radii[k, i] - slack, radii[k, i] + slack
    return bounds


@kernel
def count_sorted(ascending: np.ndarray, centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """How many of the values lie strictly within each of the (radii, centres) distances."""
    counts = np.empty(radii.shape, np.int64)
    left, right = np.empty(_SEARCH_BATCH, np.uint64), np.empty(_SEARCH_BATCH, np.uint64)
    for r in range(len(radii)):
        for first in range(0, len(centres), _SEARCH_BATCH):
            batch = slice(first, first + _SEARCH_BATCH)
            centre, radius, out = centres[batch], radii[r, batch], counts[r, batch]
            # Many binary searches advance in step, so that none waits for memory or a branch.
            left[:], right[:], remaining = 0, 0, len(ascending)
            while remaining > 1:
                half = np.uint64(remaining // 2)
                for q in range(len(centre)):
                    left[q] += half * np.uint64(centre[q] - ascending[left[q] + half] >= radius[q])
                    right[q] += half * np.uint64(ascending[right[q] + half] - centre[q] < radius[q])
                remaining -= remaining // 2
            for q in range(len(centre)):
                start = np.int64(left[q]) + (centre[q] - ascending[left[q]] >= radius[q])
                stop = np.int64(right[q]) + (ascending[right[q]] - centre[q] < radius[q])
                out[q] = max(stop - start, 0)
    return counts


@kernel
def ross_terms(own: np.ndarray, every: np.ndarray, k: int, psi: np.ndarray) -> np.ndarray:
    """psi(k) - psi(m), where a row's k-th neighbour of its own class is its m-th of any class.

    `own` and `every` are (2, rows): the points of the class, and of all classes, that lie inside
    the shell and that lie inside or on it, the row itself included.
    """
    terms = np.empty(own.shape[1])
    for i in range(len(terms)):
        inside, on_shell = every[0, i], every[1, i] - every[0, i]
        if inside == 0:  # the shell is the row's own value, and the average has a closed form
            terms[i] = psi[own[1, i]] - psi[on_shell]
        elif on_shell == 1:
            terms[i] = psi[k] - psi[inside]
        else:
            wanted, own_on_shell = k + 1 - own[0, i], own[1, i] - own[0, i]
            terms[i] = psi[k] - _mean_psi_of_rank(inside - 1, on_shell, own_on_shell, wanted, psi)
    return terms


@kernel
def _mean_psi_of_rank(ahead: int, n: int, n_marked: int, wanted: int, psi: np.ndarray) -> float:
    """The mean of psi(ahead + t), where t is the place of the wanted-th marked one of n shuffled.

    t has the negative hypergeometric distribution, whose weights follow one from another.
    """
    last = n - n_marked + wanted
    weight, total, weighted = 1.0, 1.0, psi[ahead + wanted]
    for t in range(wanted, last):
        weight *= t * (last - t) / ((t - wanted + 1) * (n - t))
        total, weighted = total + weight, weighted + weight * psi[ahead + t + 1]
        if total > 1e200:
            weight, total, weighted = weight / total, 1.0, weighted / total
    return weighted / total


@kernel
def ross_of_sorted(
    ascending: np.ndarray, labels: np.ndarray, sizes: np.ndarray, ks: np.ndarray, psi: np.ndarray
) -> np.ndarray:
    """The mean of the Ross terms over rows and `ks`, for each sorted column with its own labels."""
    n_columns, n_rows = ascending.shape
    means = np.zeros(n_columns)
    starts, grouped = np.cumsum(sizes) - sizes, np.empty(n_rows)
    for column in range(n_columns):
        values, filled = ascending[column], starts.copy()
        for i in range(n_rows):
            grouped[filled[labels[column, i]]] = values[i]
            filled[labels[column, i]] += 1
        for label in range(len(sizes)):
            members = grouped[starts[label] : filled[label]]
            for k in ks:
                if n_rows > 1024 and interrupted():
                    return means
                means[column] += _ross_of_class(members, values, min(k, len(members) - 1), psi)
    return means / (n_rows * len(ks))


@kernel
def _ross_of_class(members: np.ndarray, values: np.ndarray, k: int, psi: np.ndarray) -> float:
    """The sum of one class's terms. Equal values share one."""
    n = len(members)
    centres, radii, copies = np.empty(n), np.empty((1, n)), np.zeros(n)
    last = -1
    for i in range(n):
        if i == 0 or members[i] != members[i - 1]:
            radius = np.inf
            for j in range(max(0, i - k), min(i, n - 1 - k) + 1):
                radius = min(radius, max(members[i] - members[j], members[j + k] - members[i]))
            last += 1
            centres[last], radii[0, last] = members[i], radius
        copies[last] += 1
    centres = centres[: last + 1]
    bounds = shell_bounds(radii[:, : last + 1].copy(), np.abs(centres)).reshape(2, -1)
    own, every = count_sorted(members, centres, bounds), count_sorted(values, centres, bounds)
    return (ross_terms(own, every, k, psi) * copies[: last + 1]).sum()


@kernel
def kraskov_terms(
    joint: np.ndarray, x: np.ndarray, y: np.ndarray, k: int, psi: np.ndarray
) -> np.ndarray:
    """psi(k) - psi(n_x + 1) - psi(n_y + 1), from counts laid out as for `ross_terms`.

    The product of the two marginal counts acts as the volume of the ball. Tied points are taken
    to be spread evenly between its values inside and outside the shell.
    """
    terms = np.empty(joint.shape[1])
    for i in range(len(terms)):
        if joint[0, i] == 0:
            terms[i] = psi[joint[1, i]] - psi[x[1, i]] - psi[y[1, i]]
            continue
        log_volume = psi[x[0, i]] + psi[y[0, i]]
        # The k-th neighbour is on the shell by construction, so it adds no volume.
        log_outer = psi[max(x[0, i], x[1, i] - 1)] + psi[max(y[0, i], y[1, i] - 1)]
        if log_outer > log_volume:
            growth = math.expm1(log_outer - log_volume)
            on_shell, wanted = joint[1, i] - joint[0, i], k + 1 - joint[0, i]
            share = wanted / (on_shell + 1)  # the mean of a beta distribution
            mean = 1 + growth * share
            spread = (growth / mean) ** 2 * share * (1 - share) / (on_shell + 2)
            # The mean logarithm of a gamma distribution with that mean and relative variance.
            log_volume += math.log(mean) - spread / 2 - spread**2 / 12
        terms[i] = psi[k] - log_volume
    return terms
