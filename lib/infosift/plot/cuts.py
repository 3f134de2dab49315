"""Plots of where a discretizer cut a column, over the target."""

from collections.abc import Sequence
from typing import Any

import matplotlib.dates
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from infosift.columns import TableLike, Target, Vector, documented
from infosift.columns.read import read_paired_target
from infosift.discretize.base import Discretizer
from infosift.plot.style import PALETTE, axes_or_new, plain

MAX_CATEGORIES = 12
MAX_POINTS = 1000
HISTOGRAM_BINS = 30


@documented
def plot_cuts(
    discretizer: Discretizer, X: TableLike, y: Vector, column: int | str, *, ax: Axes | None = None
) -> Axes:
    """Draw a fitted discretizer's cuts of one column.

    Under the cuts lies a histogram stacked by class, or for a continuous target a scatter with
    each bin's mean. A categorical column gets a bar for each of its commonest categories. The axis
    spans the cuts and the central 99% of values; the others are counted in the end bars.

    Parameters
    ----------
    discretizer : Discretizer
        Fitted to a table with the columns of X.
    Shared: X, y
    column : str or int
        A name or a position.
    Shared: ax

    Examples
    --------
    >>> from infosift import MDLP, load_dataset, plot_cuts
    >>> X, y = load_dataset("wine")
    >>> ax = plot_cuts(MDLP().fit(X, y), X, y, "alcohol")
    """
    table = discretizer.read_like(X)
    [position] = table.positions([column], "column")
    values = table.dense([position])[0]
    target = read_paired_target(y, table.n_rows, discretizer.required_task)
    ax = axes_or_new(ax, 5, 3)
    name = plain(discretizer.get_feature_names_out()[position])
    if origin := table.origin(position):
        name = f"{name} {-origin:+}"
    present = ~np.isnan(values)
    ax.set_xlabel(name if present.all() else f"{name} ({np.sum(~present):,} missing)")
    if not present.any():
        return ax
    if position in table.categories:
        _draw_categories(ax, values, table.categories[position], target)
        return ax

    cuts = discretizer.cut_points_[position]
    if table.holds_dates(position):
        values, cuts = (
            matplotlib.dates.date2num(np.datetime64(0, "s")) + seconds / 86400
            for seconds in (values, cuts)
        )
        locator = matplotlib.dates.AutoDateLocator(maxticks=7)
        ax.xaxis.set(
            major_locator=locator, major_formatter=matplotlib.dates.ConciseDateFormatter(locator)
        )
    else:
        ax.locator_params("x", nbins=5)  # more would overlap once they have six digits
    span = np.append(np.nanquantile(values, [0.005, 0.995], method="nearest"), cuts)
    low, high = span.min(), span.max()
    if target.continuous:
        _draw_means(ax, values[present], target.values[present], cuts, low, high)
    else:
        edges = _histogram_edges(values[present], low, high)
        bars = np.searchsorted(edges[1:-1], values)
        _stack_classes(ax, np.where(present, bars, -1), edges, target)
    ax.vlines(cuts, 0, 1, "k", "--", lw=0.9, transform=ax.get_xaxis_transform())
    return ax


def plot_cut_panels(
    discretizer: Discretizer, X: pd.DataFrame, y: pd.Series, columns: Sequence[str]
) -> Figure:
    """`plot_cuts` for several columns, two abreast, under one legend."""
    n_rows, n_columns = (len(columns) + 1) // 2, min(len(columns), 2)
    figure = plt.figure(figsize=(7.2, 0.5 + 2.1 * n_rows))
    figure.set_layout_engine("constrained", hspace=0.08, wspace=0.05)
    for number, column in enumerate(columns, 1):
        ax = plot_cuts(discretizer, X, y, column, ax=figure.add_subplot(n_rows, n_columns, number))
        if legend := ax.get_legend():
            if not figure.legends:
                labels = [text.get_text() for text in legend.get_texts()]
                figure.legend(legend.get_patches(), labels, loc="outside upper center", ncols=4)
            legend.remove()
    return figure


def _histogram_edges(values: np.ndarray, low: float, high: float) -> np.ndarray:
    if high - low <= 2 * HISTOGRAM_BINS and np.all(values % 1 == 0):
        return np.arange(np.floor(low), np.ceil(high) + 2) - 0.5
    margin = 0.02 * (high - low) or 0.5  # leaves room for a bar beyond the outermost cut
    return np.linspace(low - margin, high + margin, HISTOGRAM_BINS + 1)


def _stack_classes(ax: Axes, bars: np.ndarray, edges: np.ndarray, target: Target) -> None:
    """Stack the classes' counts in each bar. A row whose bar is -1 is not drawn."""
    groups, names = _commonest(target.labels, target.classes, len(PALETTE))
    bottom, handles = np.zeros(len(edges) - 1), []
    for group, colour in enumerate(PALETTE[: len(names)]):
        top = bottom + np.bincount(bars[(groups == group) & (bars >= 0)], minlength=len(bottom))
        handles.append(ax.stairs(top, edges, baseline=bottom, fill=True, color=colour, lw=0))
        bottom = top
    ax.set(ylabel="Rows", ylim=(0, 1.05 * bottom.max()))
    ax.legend(handles, names, frameon=False)


def _draw_categories(ax: Axes, values: np.ndarray, categories: pd.Index, target: Target) -> None:
    present = ~np.isnan(values)
    bars = np.full(len(values), -1)
    bars[present], names = _commonest(values[present].astype(int), categories, MAX_CATEGORIES)
    # An empty step between categories keeps them from reading as one histogram.
    edges = (np.arange(len(names))[:, None] + [-0.4, 0.4]).ravel()
    if target.continuous:
        means = pd.Series(target.values[present]).groupby(bars[present]).mean()
        ax.bar(means.index, means, color=PALETTE[0])
        ax.set_ylabel("Mean target")
    else:
        _stack_classes(ax, 2 * bars, edges, target)
    crowded = len(names) * max(map(len, names)) > 36
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if crowded else {}
    ax.set_xticks(np.arange(len(names)), names, **slant)


def _draw_means(
    ax: Axes, values: np.ndarray, y: np.ndarray, cuts: np.ndarray, low: float, high: float
) -> None:
    shown = np.flatnonzero((low <= values) & (values <= high))
    shown = shown[:: 1 + len(shown) // MAX_POINTS]
    ax.plot(values[shown], y[shown], ".", color=PALETTE[4], markersize=3, alpha=0.6)
    means = pd.Series(y).groupby(np.searchsorted(cuts, values)).mean()
    edges = np.concatenate([[low], cuts, [high]])
    ax.hlines(means, edges[means.index], edges[means.index + 1], PALETTE[3], lw=2, zorder=3)
    ax.set_ylabel("Target")


def _commonest(codes: np.ndarray, levels: Any, limit: int) -> tuple[np.ndarray, list[str]]:
    """The codes and their labels, with the rarest levels pooled if there are over `limit`."""
    if len(levels) <= limit:
        return codes, [plain(level) for level in levels]
    common = np.sort(
        np.argsort(-np.bincount(codes, minlength=len(levels)), kind="stable")[: limit - 1]
    )
    pooled = np.full(len(levels), limit - 1)
    pooled[common] = np.arange(limit - 1)
    return pooled[codes], [*(plain(levels[level]) for level in common), "(others)"]
