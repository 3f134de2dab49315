"""A report's figures, and its page: one HTML file that needs no other."""

import base64
import io
import warnings
from collections.abc import Mapping
from pathlib import Path

import jinja2
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.figure import Figure

from infosift.discretize.base import Discretizer
from infosift.plot.cuts import plot_cut_panels
from infosift.plot.selection import plot_error_curve, plot_ranking, plot_redundancy
from infosift.plot.style import STYLE
from infosift.select.auto.selector import AutoSelector

PAIRED_COLUMNS, PLOTTED_COLUMNS = 15, 6
# As text, labels are drawn by the browser, which has fonts for scripts that matplotlib lacks.
SVG: dict = {"svg.fonttype": "none", "svg.hashsalt": "infosift"}


def draw(selector: AutoSelector, bins: Discretizer, best: pd.DataFrame, y: pd.Series) -> dict:
    """The page's figures by name. They are closed, so a notebook shows one only when asked."""
    with plt.rc_context(STYLE), plt.ioff():
        figures: dict = {
            "curve": plot_error_curve(selector, regression=y.dtype.kind == "f"),
            "ranking": plot_ranking(selector).figure,
            "redundancy": plot_redundancy(best.iloc[:, :PAIRED_COLUMNS]).figure,
            "cuts": plot_cut_panels(bins, best, y, best.columns[:PLOTTED_COLUMNS]),
        }
    figures["ranking"].axes[0].set_xlabel("Mutual information with the target (bits)")
    for figure in figures.values():
        plt.close(figure)
    return figures


def render(report: object, figures: Mapping[str, Figure]) -> str:
    """The page of a `Report`."""
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    templates = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True
    )
    templates.tests["missing"] = pd.isna
    images = {name: _data_address(figure) for name, figure in figures.items()}
    return templates.get_template("report.html.j2").render(report=report, images=images)


def _data_address(figure: Figure) -> str:
    image = io.BytesIO()
    with (
        plt.rc_context(STYLE | SVG),
        warnings.catch_warnings(action="ignore", category=UserWarning),
    ):
        figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
