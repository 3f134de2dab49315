"""What the public plots share: their axes, and labels that stay plain text."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

MAX_LABEL = 32


def axes_or_new(ax: Axes | None, width: float, height: float) -> Axes:
    """The given axes, or those of a new figure of this size in inches."""
    return plt.subplots(figsize=(width, height), layout="constrained")[1] if ax is None else ax


def plain(label: object) -> str:
    """A name as one short line that matplotlib will not take for mathematics."""
    text = "".join(character if character.isprintable() else " " for character in str(label))
    if len(text) > MAX_LABEL:  # Long names tend to differ at their ends.
        text = f"{text[: MAX_LABEL // 2]}…{text[1 - MAX_LABEL // 2 :]}"
    return text.replace("$", r"\$")
