"""A discretizer's bins as a table for people to read."""

from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns import Table
from infosift.columns.read import read_paired_target
from infosift.information.binning import binned_codes
from infosift.kernels.cuts import Cuts


def bin_table(table: Table, cuts: Cuts, names: np.ndarray, y: Any) -> pd.DataFrame:
    """See `Discretizer.bin_table`."""
    codes = binned_codes(table, cuts)
    target = None if y is None else read_paired_target(y, table.n_rows)
    parts = []
    for j, points in enumerate(cuts.arrays()):
        bins, size = codes.column(j).codes, len(points) + 2
        counts = np.bincount(bins, minlength=size)
        edges = np.concatenate([[-np.inf], points, [np.inf, np.nan]])
        if j in table.categories:
            labels = [str(category) for category in table.categories[j]] or ["none"]
            edges[:] = np.nan
        else:
            labels = interval_labels(points, j in table.dates)
        part = {
            "column": [names[j]] * size,
            "bin": np.arange(size),
            "interval": [*labels, "missing"],
            "lower": np.append(edges[:-2], np.nan),
            "upper": edges[1:],
            "count": counts,
        }
        per_row = np.where(counts > 0, counts, np.nan)
        if target is not None and target.continuous:
            part["mean_target"] = np.bincount(bins, target.values, size) / per_row
        elif target is not None:
            for label, name in enumerate(target.classes):
                in_class = np.bincount(bins[target.labels == label], minlength=size)
                part[f"share_{name}"] = in_class / per_row
        parts.append(pd.DataFrame(part)[: size if counts[-1] else -1])
    return pd.concat(parts, ignore_index=True)


def interval_labels(points: np.ndarray, are_dates: bool = False) -> list[str]:
    """Labels such as "(1.5, 2.25]", with enough digits to tell all the cuts apart."""
    if are_dates:
        moments = pd.to_datetime(points, unit="s").round("us")
        texts = [str(moment).removesuffix(" 00:00:00") for moment in moments]
    else:
        for digits in range(8, 18):
            texts = [f"{point:.{digits}g}" for point in points]
            if len(set(texts)) == len(texts):
                break
    edges = pairwise(["-inf", *texts, "inf"])
    return [f"({low}, {high}{')' if high == 'inf' else ']'}" for low, high in edges]
