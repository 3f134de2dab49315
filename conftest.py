"""Extends `pytest --nbval`, so that one execution of a notebook serves two checks.

nbval compares each cell's output. Here the notebook also writes to a temporary folder, and one
more test after its last cell compares that folder with `figures/`.
"""

import os
from collections.abc import Generator, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from nbval.plugin import IPyNbFile, NbCellError


class CheckedNotebook(IPyNbFile):
    """A notebook that nbval executes with its `output_dir` redirected."""

    def collect(self) -> Iterator[pytest.Item]:
        self.cells = list(super().collect())
        yield from self.cells
        yield CommittedResults.from_parent(self, name="results match figures")

    def setup(self) -> None:
        folder = TemporaryDirectory(prefix="infosift-nbval-")
        self.addfinalizer(folder.cleanup)
        self.output_dir = Path(folder.name)
        for item in self.cells:
            if "parameters" in item.cell.metadata.get("tags", []):
                item.cell.source += f"\noutput_dir = {folder.name!r}"
        super().setup()

    def missing_datasets(self) -> dict[str, str]:
        """The datasets that the cells so far have reported as unavailable, and why."""
        from infosift.batch.execution import missing_datasets

        return missing_datasets(out for item in self.cells for out in item.test_outputs or [])


class CommittedResults(pytest.Item):
    """The CSV files that the cells wrote equal the committed ones."""

    parent: CheckedNotebook

    def runtest(self) -> None:
        from infosift.batch.drift import compare_results
        from infosift.batch.outcome import Outcome

        missing = self.parent.missing_datasets()
        committed = self.path.parents[1] / "figures" / self.path.stem
        comparison = compare_results(self.parent.output_dir, committed, partial=bool(missing))
        notes = Outcome(self.path.stem, missing_datasets=missing, comparison=comparison).notes
        if comparison.differences:
            pytest.fail("\n".join(notes), pytrace=False)
        if missing:
            pytest.skip("; ".join(notes))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"


def pytest_configure() -> None:
    # Kernels start in the notebook's folder, where a relative path would mean something else.
    if folder := os.environ.get("INFOSIFT_DATA"):
        os.environ["INFOSIFT_DATA"] = str(Path(folder).expanduser().resolve())


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
    collectors = yield
    return [
        CheckedNotebook.from_parent(parent, path=file_path) if isinstance(c, IPyNbFile) else c
        for c in collectors
    ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    """Without some of its datasets a notebook prints other tables, but must still not raise."""
    try:
        return (yield)
    except NbCellError as error:
        missing = item.parent.missing_datasets()
        if missing and str(error) == "Cell outputs differ":
            pytest.skip(f"ran, but its output needs {', '.join(missing)}")
        raise
