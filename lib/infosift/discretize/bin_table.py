"""A discretizer's bins as a table for people to read."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns import Table, Target, Task
from infosift.columns.read import read_paired_target
from infosift.information.counting import Bins, binned_codes

MAX_NAMED = 3


def bin_table(table: Table, fitted: Bins, names: np.ndarray, y: Any, task: Task) -> pd.DataFrame:
    """See `Discretizer.bin_table`."""
    codes, sizes = binned_codes(table, fitted), fitted.sizes()
    target = None if y is None else read_paired_target(y, table.n_rows, task)
    parts, means = [], []
    for j, points in enumerate(fitted.cuts):
        bins, size = codes.column(j).codes, sizes[j] + 1
        counts = np.bincount(bins, minlength=size)
        if j in table.categories:
            labels = _category_labels(table.categories[j], fitted.of_categories[j], sizes[j])
            edges = np.full(size + 1, np.nan)
        else:
            if origin := table.origin(j):  # only Python's integers hold such edges
                points = np.array([origin + math.floor(point) for point in points], object)
            labels = interval_labels(points, table.holds_dates(j))
            edges = np.concatenate([[-np.inf], points, [np.inf, np.nan]])
        part = {
            "column": [names[j]] * size,
            "bin": np.arange(size),
            "interval": [*labels, "missing"],
            "lower": np.append(edges[:-2], np.nan),
            "upper": edges[1:],
            "count": counts,
        }
        shown = size if counts[-1] else -1
        parts.append(pd.DataFrame(part)[:shown])
        if target is not None:
            totals = _totals(target, bins, size)
            means.append((totals / np.where(counts > 0, counts, np.nan)[:, None])[:shown])
    rows = pd.concat(parts, ignore_index=True)
    if target is None:
        return rows
    headings = ["mean_target"] if target.continuous else [f"share_{c}" for c in target.classes]
    return rows.join(pd.DataFrame(np.concatenate(means), columns=headings))


def _totals(target: Target, bins: np.ndarray, size: int) -> np.ndarray:
    """For each bin, the sum of a quantity or the number of rows in each class."""
    if target.continuous:
        return np.bincount(bins, target.values, size)[:, None]
    n_classes = len(target.classes)
    cells = bins.astype(np.int64) * n_classes + target.labels
    return np.bincount(cells, minlength=size * n_classes).reshape(size, n_classes)


def _category_labels(categories: pd.Index, bins: np.ndarray, n_bins: int) -> list[str]:
    members: list[list[str]] = [[] for _ in range(n_bins + 1)]
    for category, number in zip([*(list(categories) or ["none"]), "missing"], bins, strict=True):
        members[number].append(str(category))
    return [
        ", ".join(m) if len(m) <= MAX_NAMED else f"{len(m):,} rare values" for m in members[:-1]
    ]


def interval_labels(points: np.ndarray, are_dates: bool = False) -> list[str]:
    """Labels such as "(1.5, 2.25]", with enough digits to tell all the cuts apart."""
    if are_dates:
        moments = pd.to_datetime(points, unit="s").round("us")
        texts = [str(moment).removesuffix(" 00:00:00") for moment in moments]
    elif points.dtype == object:
        texts = list(map(str, points))
    else:
        for digits in range(8, 18):
            texts = [f"{point:.{digits}g}" for point in points]
            if len(set(texts)) == len(texts):
                break
    edges = pairwise(["-inf", *texts, "inf"])
    return [f"({low}, {high}{')' if high == 'inf' else ']'}" for low, high in edges]
