"""What all plots share: their look, their axes, and labels that stay plain text."""

from typing import Any

import matplotlib.pyplot as plt
import seaborn as sns
from matplotlib.axes import Axes

# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#999999", "#F0E442")
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*")
MAX_LABEL = 32
STYLE: dict[Any, Any] = {
    **sns.plotting_context("paper"),
    **sns.axes_style("ticks"),
    "font.family": "DejaVu Sans",
    "axes.prop_cycle": plt.cycler(color=PALETTE),
    "figure.figsize": (7.2, 3.6),
    "figure.dpi": 110,
    "figure.constrained_layout.use": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def axes_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    """The given axes, or those of a new figure of this size in inches."""
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax


def plain(label: object) -> str:
    """A name as one short line that matplotlib will not take for mathematics."""
    text = "".join(character if character.isprintable() else " " for character in str(label))
    if len(text) > MAX_LABEL:  # Long names tend to differ at their ends.
        text = f"{text[: MAX_LABEL // 2]}…{text[1 - MAX_LABEL // 2 :]}"
    return text.replace("$", r"\$")
