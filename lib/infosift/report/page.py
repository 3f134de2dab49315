"""Writing the result tables, and the report: one HTML file that needs no other."""

import base64
import io
from collections.abc import Mapping
from pathlib import Path

import jinja2
import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from infosift.files import write_csv
from infosift.files.folders import replacing
from infosift.report.assessment import Assessment
from infosift.report.roles import Problem
from infosift.report.selection import ranking_table, verdict
from infosift.select.auto import AutoSelector


def write_tables(folder: Path, tables: Mapping[str, pd.DataFrame]) -> None:
    """Write each table as `<name>.csv`, whole or not at all."""
    for name, table in tables.items():
        with replacing(folder / f"{name}.csv") as draft:
            write_csv(table, draft)


def write_report(
    path: Path,
    *,
    source: str,
    problem: Problem,
    selector: AutoSelector,
    assessment: Assessment,
    bins: pd.DataFrame,
    figures: Mapping[str, Figure],
) -> None:
    """Write the page. `figures` holds "curve", "ranking", "redundancy" and "cuts"."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    templates.tests["missing"] = pd.isna
    page = templates.get_template("report.html.j2").render(
        source=source,
        problem=problem,
        verdict=verdict(selector),
        ranking=ranking_table(selector),
        assessment=assessment,
        bins=bins,
        images={name: _data_address(figure) for name, figure in figures.items()},
    )
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _data_address(figure: Figure) -> str:
    image = io.BytesIO()
    # As text, labels are drawn by the browser, which has fonts for scripts that matplotlib lacks.
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "infosift"}):
        figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
