"""The timings as ratios: Markdown tables and one plot."""

import os
import platform
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
from llvmlite import binding
from scipy.stats import gmean

from infosift.study import MARKERS, use_style

MARKER = "<!-- make bench writes everything below this line. -->"
LARGE = ["wide", "medium", "tall"]
KEY = ["job", "input"]


def ratios(timings: pd.DataFrame, *kinds: str, ours: pd.DataFrame | None = None) -> pd.DataFrame:
    """For each job and input, the fastest rival of these kinds that agrees, over our time."""
    counted = timings[timings["kind"].isin(kinds) & timings["agrees"].eq(True)]
    fastest = counted.loc[counted.groupby(KEY, sort=False)["rival_seconds"].idxmin()].set_index(KEY)
    seconds = (timings if ours is None else ours).groupby(KEY)["seconds"].first()
    return fastest.assign(ratio=fastest["rival_seconds"] / seconds).dropna(subset="ratio")


def number(value: float) -> str:
    return "" if pd.isna(value) else f"{value:,.0f}" if value >= 10 else f"{value:.2g}"


def markdown(table: pd.DataFrame) -> str:
    cells = table.map(lambda cell: cell if isinstance(cell, str) else number(cell))
    rows = [cells.columns, ["---"] * cells.shape[1], *cells.to_numpy()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def by_input(found: pd.DataFrame, inputs: list[str], column: str = "ratio") -> pd.DataFrame:
    table = found[column].unstack().reindex(found.index.unique("job"), columns=inputs)
    return table.dropna(how="all").dropna(how="all", axis=1)


def with_rivals(found: pd.DataFrame, inputs: list[str]) -> str:
    shown = found[found.index.isin(inputs, "input")]
    names = shown.groupby("job")["rival"].agg(lambda rivals: ", ".join(rivals.unique()))
    return markdown(by_input(found, inputs).assign(against=names).reset_index())


def large(found: pd.DataFrame) -> pd.Series:
    return found["ratio"][found.index.isin(LARGE, "input")]


def plot(found: pd.DataFrame, path: Path) -> None:
    use_style()
    table = by_input(found, LARGE)[::-1]
    figure, ax = plt.subplots(figsize=(7.2, 1 + 0.24 * len(table)))
    for name, marker in zip(table, MARKERS, strict=False):
        ax.scatter(table[name], table.index, marker=marker, label=name, zorder=2)
    ax.axvline(1, color="black", linewidth=0.8, label="equal speed")
    ax.axvline(2, color="0.4", linestyle="--", linewidth=0.8, label="twice as fast")
    ax.grid(axis="y", color="0.92")
    ax.xaxis.set_label_text("Fastest rival's time over ours (one thread)")
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter("{x:g}x")
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=5)
    figure.savefig(path, dpi=150)


def hardware() -> str:
    vectors = " with AVX-512" if binding.get_host_cpu_features().get("avx512f") else ""
    return f"{os.cpu_count()} {platform.machine()} cores (`{binding.get_host_cpu_name()}`){vectors}"


def write(folder: Path, docs: Path | None) -> None:
    one, two, avx2, limits = (
        pd.read_csv(folder / f"{name}.csv")
        for name in ("one_thread", "two_threads", "avx2", "limits")
    )
    counted = "peer", "plain"
    best, shapes = ratios(one, *counted), ["small", *LARGE]
    others = [name for name in one["input"].unique() if name not in shapes]
    settings = {"1 thread": (one, None), "2 threads": (two, None), "1 thread, AVX2": (one, avx2)}
    summary = pd.DataFrame(
        {
            "setting": name,
            "geometric mean against peers": gmean(large(ratios(rivals, "peer", ours=ours))),
            "least against any rival": (least := large(ratios(rivals, *counted, ours=ours))).min(),
            "where": ", ".join(least.idxmin()),
        }
        for name, (rivals, ours) in settings.items()
    )
    ours = one.groupby(KEY, sort=False)[["seconds", "memory_over_input"]].first()
    ours["gain"] = ours["seconds"] / two.groupby(KEY)["seconds"].first()
    details = [by_input(ours, LARGE, "gain"), by_input(ours, LARGE, "memory_over_input")]
    details = [details[0].add_prefix("2 threads, "), details[1].add_prefix("memory, ")]
    disagreeing = one[one["agrees"].eq(False)].assign(ratio=one["rival_seconds"] / one["seconds"])
    disagreeing = disagreeing.groupby(["job", "rival"], as_index=False).agg(
        inputs=("input", "; ".join), least_ratio=("ratio", "min")
    )
    sections = {
        f"Summary\n\nWide, medium and tall inputs, on {hardware()}.": markdown(summary),
        "One thread\n\n![Ratios](performance.png)": with_rivals(best, shapes),
        "Two threads": with_rivals(ratios(two, *counted), shapes),
        "Numba limited to AVX2": markdown(
            by_input(ratios(one, *counted, ours=avx2), LARGE + others).reset_index()
        ),
        "Other inputs": markdown(by_input(best, others).reset_index()),
        "Against a floor": with_rivals(ratios(one, "floor"), shapes),
        "Against a stand-in": with_rivals(ratios(one, "stand-in"), shapes),
        "Threads and memory\n\nOur gain from a second thread, and our peak extra memory over the "
        "size of the float input.": markdown(pd.concat(details, axis=1).reset_index()),
        "Start-up, growth and limits": markdown(limits),
        "Answers that differed\n\nThese times are left out above.": markdown(disagreeing),
    }
    text = "".join(f"\n\n## {title}\n\n{body}" for title, body in sections.items()) + "\n"
    plot(best, folder / "performance.png")
    (folder / "performance.md").write_text(text)
    print(text)
    if docs is not None:
        page = docs / "performance.md"
        page.write_text(page.read_text().partition(MARKER)[0] + MARKER + text)
        shutil.copy(folder / "performance.png", docs)
