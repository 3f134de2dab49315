"""Plots of a selection: its ranking, its redundancy, and error against size."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, PercentFormatter
from sklearn.utils.validation import check_is_fitted

from infosift.columns import TableLike, documented, read_table
from infosift.information.counting import all_pairs, auto_codes
from infosift.plot.style import MARKERS, PALETTE, axes_or_new, plain
from infosift.select import Selector, best_first
from infosift.select.auto.selector import AutoSelector

MAX_REDUNDANCY_COLUMNS = 100
_UNSELECTED = "#BBBBBB"


@documented
def plot_ranking(selector: Selector, *, top: int = 20, ax: Axes | None = None) -> Axes:
    """Draw the scores of a fitted selector's first `top` columns, selected ones first.

    A method that penalises redundancy may rank a short bar above a long one.

    Parameters
    ----------
    selector : Selector
        Fitted.
    top : int, default=20
        How many bars to draw.
    Shared: ax

    Examples
    --------
    >>> from infosift import MRMR, load_dataset, plot_ranking
    >>> ax = plot_ranking(MRMR(5).fit(*load_dataset("wine")))
    """
    check_is_fitted(selector)
    if top < 1:
        raise ValueError(f"top must be at least 1, not {top}.")
    merits = -selector.ranking_ if isinstance(selector, AutoSelector) else selector.scores_
    order = best_first(merits, selector.order_.tolist())[:top]
    names = getattr(selector, "feature_names_in_", None)
    ax = axes_or_new(ax, 7.2, 1.1 + 0.21 * len(order))
    colours = np.where(selector.get_support()[order], PALETTE[0], _UNSELECTED)
    ax.barh(np.arange(len(order)), selector.scores_[order], color=colours)
    labels = [f"x{j}" if names is None else plain(names[j]) for j in order]
    ax.set_yticks(np.arange(len(order)), labels)
    ax.set(ylim=(len(order) - 0.4, -0.6), xlabel="Score")
    legend = [
        Patch(color=PALETTE[0], label="Selected"),
        Patch(color=_UNSELECTED, label="Not selected"),
    ]
    ax.legend(handles=legend, loc="lower right", bbox_to_anchor=(1, 1), ncols=2, frameon=False)
    return ax


def redundancy(X: TableLike) -> pd.DataFrame:
    """The symmetrical uncertainty of all pairs of a few raw columns, binned as selectors do."""
    table = read_table(X)
    if table.n_columns > MAX_REDUNDANCY_COLUMNS:
        raise ValueError(
            f"X has {table.n_columns:,} columns, and at most {MAX_REDUNDANCY_COLUMNS} can be "
            "shown. Pass the selected ones."
        )
    names = [f"x{j}" for j in range(table.n_columns)] if table.names is None else table.names
    return pd.DataFrame(all_pairs(auto_codes(table), "symmetrical_uncertainty"), names, names)


@documented
def plot_redundancy(X: TableLike, *, ax: Axes | None = None) -> Axes:
    """Draw how much each pair of X's columns says the same: 0 is nothing, 1 is everything.

    Parameters
    ----------
    X : array, data frame or sparse matrix
        Up to 100 raw columns. The measure is the symmetrical uncertainty of their `AutoBins`.
    Shared: ax

    Examples
    --------
    >>> from infosift import load_dataset, plot_redundancy
    >>> ax = plot_redundancy(load_dataset("wine")[0])
    """
    matrix = redundancy(X)
    size, labels = len(matrix), [plain(name) for name in matrix]
    side = min(2.6 + 0.26 * size, 14)
    ax = axes_or_new(ax, side + 1.2, side)
    off_diagonal = np.ma.masked_array(matrix, np.eye(size, dtype=bool))
    cells = ax.pcolormesh(off_diagonal, cmap="Blues", vmin=0, vmax=1, edgecolors="white", lw=0.5)
    if size <= 20:
        for row, column in np.argwhere(off_diagonal.filled(0) >= 0.1):
            value = matrix.iat[row, column]
            text, colour = f"{value:.2f}".removeprefix("0"), "white" if value > 0.6 else "black"
            ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", c=colour, size=7)
    centres = np.arange(size) + 0.5
    ax.set_xticks(centres, labels, rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(centres, labels)
    ax.set(ylim=(size, 0))
    ax.figure.colorbar(cells, ax=ax, shrink=0.7, label="Symmetrical uncertainty")
    return ax


def plot_error_curve(selector: AutoSelector, regression: bool) -> Figure:
    """Draw each method's cross-validated error against the number of columns.

    For classes a second panel shows the Brier score, by which the selector chooses.
    """
    panels = {"error": "Misclassified", "loss": "Brier score"}
    if regression:
        panels = {"error": "Root mean squared error"}
    figure = plt.figure(figsize=(7.2, 3.2), layout="constrained")
    for number, (measure, label) in enumerate(panels.items(), 1):
        ax = figure.add_subplot(1, len(panels), number, xlabel="Number of columns", ylabel=label)
        _draw_curve(ax, selector.curve_, measure)
    if not regression:
        figure.axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(*ax.get_legend_handles_labels(), loc="outside upper center", ncols=5)
    return figure


def _draw_curve(ax: Axes, table: pd.DataFrame, measure: str) -> None:
    constant, curve = table.iloc[0], table.iloc[1:]
    for marker, (method, rows) in zip(MARKERS, curve.groupby("method", sort=False), strict=False):
        ax.plot(rows["n_features"], rows[measure], marker=marker, markersize=3, label=method)
    ax.axhline(constant[measure], color="0.4", linestyle="--", linewidth=1, label="Constant guess")
    if len(chosen := curve[curve["chosen"]]):
        ax.plot(chosen["n_features"], chosen[measure], "ko", ms=10, mfc="none", label="Chosen")
    if curve["n_features"].max() > 20:
        ax.set_xscale("log")
        ax.xaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_locator=NullLocator())
        ax.xaxis.set_major_formatter("{x:g}")
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
