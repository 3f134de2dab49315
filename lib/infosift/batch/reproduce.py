"""Running notebooks into a folder, and comparing their results with the committed ones."""

import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import nbformat

from infosift.batch.drift import compare_results
from infosift.batch.execution import (
    NotebookFailed,
    execute_notebook,
    expected_results,
    find_notebook,
    is_ours,
    read_notebook,
    without_run_traces,
)
from infosift.batch.outcome import Outcome, count_verdicts
from infosift.batch.pages import write_index, write_page
from infosift.batch.parameters import (
    checked_parameters,
    parameter_defaults,
    parse_value,
    require_known,
)
from infosift.batch.provenance import describe_run, write_record
from infosift.datasets import resource_path
from infosift.datasets.resources import checkout_root
from infosift.files import InputError, ResultsFolder, replacing, scratch_folder


def reproduce(
    names: Iterable[str],
    settings: dict[str, str],
    out: Path,
    update: bool,
    tell: Callable[[str], None],
) -> list[Outcome]:
    """Run the notebooks with the settings that each has, and write their pages and an index."""
    paths = list(dict.fromkeys(map(find_notebook, names)))
    parameters = _parameters_of_each(paths, settings)
    _check_destination(out, paths, update=update, changed=any(parameters.values()))
    outcomes = []
    for position, path in enumerate(paths, start=1):
        tell(f"[{position}/{len(paths)}] {path.stem}")
        outcomes.append(_run(path, parameters[path], out, update=update))
    finished = [outcome.notebook for outcome in outcomes if not outcome.error]
    for name in finished:
        notebook = read_notebook(out / name / f"{name}.ipynb")
        write_page(notebook, out / name / f"{name}.html", finished)
    write_index(outcomes, out)
    return outcomes


def _parameters_of_each(paths: list[Path], texts: dict[str, str]) -> dict[Path, dict[str, Any]]:
    """For each notebook, the settings that it has and that differ from its defaults."""
    defaults = {path: parameter_defaults(read_notebook(path)) for path in paths}
    require_known("parameter", texts, sorted(set().union(*defaults.values())))
    parameters = {}
    for path, own in defaults.items():
        given = {name: parse_value(name, texts[name], own[name]) for name in texts if name in own}
        checked = checked_parameters(given, own)
        parameters[path] = {
            name: value for name, value in checked.items() if value is None or value != own[name]
        }
    return parameters


def _check_destination(out: Path, paths: list[Path], *, update: bool, changed: bool) -> None:
    if out.is_relative_to(resource_path("figures")):
        raise InputError("figures/ holds the committed results: only --update writes there.")
    if len({path.stem for path in paths}) < len(paths):
        raise InputError("Two of these notebooks have the same name.")
    if update and changed:
        raise InputError("Committed results use the default parameters: drop -p or --update.")
    if update and not (checkout_root() and all(map(is_ours, paths))):
        raise InputError("--update is for the notebooks/ folder of a source checkout.")
    ResultsFolder(out, "reproduce").require_free(
        ["index.html", *(f"{path.stem}.failed.ipynb" for path in paths)]
    )
    for path in paths:
        names = {path.name, f"{path.stem}.html", "run.json", *expected_results(path)}
        ResultsFolder(out / path.stem, "notebook").require_free(names)


def _run(path: Path, parameters: dict[str, Any], out: Path, *, update: bool) -> Outcome:
    """Execute one notebook apart, and move its results into place only if it succeeds."""
    outcome = Outcome(path.stem)
    notebook = read_notebook(path)
    description = describe_run(notebook, parameters)
    failed = out / f"{path.stem}.failed.ipynb"
    started = time.perf_counter()
    with scratch_folder(out) as scratch:
        executed = scratch / path.name
        try:
            outcome.missing_datasets = execute_notebook(
                notebook, executed, parameters, progress=path.stem
            )
        except NotebookFailed as error:
            with ResultsFolder(out, "reproduce").writing() as draft:
                executed.rename(draft / failed.name)
            outcome.error = f"{error} (see {failed})"
            return outcome
        finally:
            outcome.seconds = time.perf_counter() - started
        outcome.verdicts = count_verdicts(scratch)
        if update:
            _commit(outcome, executed, path)
        elif is_ours(path) and not parameters:
            outcome.comparison = compare_results(
                scratch, resource_path("figures", path.stem), partial=bool(outcome.missing_datasets)
            )
        write_record(scratch, description, missing_datasets=outcome.missing_datasets)
        ResultsFolder(out / path.stem, "notebook").publish(scratch, remove_others=True)
    ResultsFolder(out, "reproduce").remove([failed.name])
    return outcome


def _commit(outcome: Outcome, executed: Path, source: Path) -> None:
    if outcome.missing_datasets or outcome.verdicts.get("not_run"):
        outcome.error = "not updated: committed results must be complete, with no not_run"
        return
    committed = resource_path("figures", source.stem)
    for pattern in ("*.csv", "*.png"):
        for file in executed.parent.glob(pattern):
            with replacing(committed / file.name) as draft:
                shutil.copyfile(file, draft)
        for file in committed.glob(pattern):
            if not (executed.parent / file.name).exists():
                file.unlink()
    with replacing(source) as draft:
        nbformat.write(without_run_traces(read_notebook(executed)), draft)
    outcome.updated = True
