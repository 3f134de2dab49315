"""`infosift reproduce`: run notebooks, and compare their results with the committed ones."""

import shutil
import time
from pathlib import Path
from typing import Any

import click
import nbformat

from infosift.cli.drift import compare_results, result_files
from infosift.cli.execution import (
    NotebookFailed,
    execute_notebook,
    expected_results,
    find_notebook,
    read_notebook,
    without_run_traces,
)
from infosift.cli.outcome import Outcome, count_verdicts, scoreboard
from infosift.cli.pages import write_index, write_page
from infosift.cli.parameters import (
    checked_parameters,
    parameter_defaults,
    parse_value,
    require_known,
)
from infosift.cli.provenance import describe_run, write_record
from infosift.files.folders import ResultsFolder, replacing, scratch_folder
from infosift.study.resources import checkout_root, resource_path, runs_folder
from infosift.study.scoreboard import PAPERS

HOW_TO_GET_DATA = (
    "Some datasets could not be had, so the rest was run and checked without them. Run again "
    "with a network connection, or save the files that data/README.md lists in one folder and "
    "name it in INFOSIFT_DATA."
)


@click.command()
@click.argument("names", metavar="[NOTEBOOK]...", nargs=-1)
@click.option(
    "-p",
    "settings",
    type=(str, str),
    multiple=True,
    metavar="NAME VALUE",
    help="Set a parameter in the notebooks that have it, such as: -p datasets wine,sonar",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Where to write a folder for each notebook.  [default: runs]",
)
@click.option("--update", is_flag=True, help="Rewrite notebooks/ and figures/ from this run.")
def reproduce(
    names: tuple[str, ...], settings: tuple[tuple[str, str], ...], out: Path | None, update: bool
) -> None:
    """Run notebooks (default: the five papers), and check their results.

    With default parameters, every table, figure's data and ledger is compared with the
    committed one, and the exit code is 1 if any differs.
    """
    paths = list(dict.fromkeys(map(find_notebook, names or PAPERS)))
    parameters = _parameters_of_each(paths, dict(settings))
    out = out or runs_folder()
    _check_destination(out, paths, update=update, changed=any(parameters.values()))

    outcomes = []
    for position, path in enumerate(paths, start=1):
        click.echo(f"[{position}/{len(paths)}] {path.stem}", err=True)
        outcomes.append(_run(path, parameters[path], out, update=update))
    finished = [outcome.notebook for outcome in outcomes if not outcome.error]
    for name in finished:
        notebook = read_notebook(out / name / f"{name}.ipynb")
        write_page(notebook, out / name / f"{name}.html", finished)
    _summarize(outcomes, write_index(outcomes, out))
    if not all(outcome.ok for outcome in outcomes):
        raise SystemExit(1)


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
        raise click.UsageError("figures/ holds the committed results: only --update writes there.")
    if len({path.stem for path in paths}) < len(paths):
        raise click.UsageError("Two of these notebooks have the same name.")
    if update and changed:
        raise click.UsageError("Committed results use the default parameters: drop -p or --update.")
    if update and not (checkout_root() and all(map(_is_ours, paths))):
        raise click.UsageError("--update is for the notebooks/ folder of a source checkout.")
    ResultsFolder(out, "reproduce").require_free(
        ["index.html", *(f"{path.stem}.failed.ipynb" for path in paths)]
    )
    for path in paths:
        names = {path.name, f"{path.stem}.html", "run.json", *expected_results(path)}
        ResultsFolder(out / path.stem, "notebook").require_free(names)


def _is_ours(path: Path) -> bool:
    return path.parent == resource_path("notebooks")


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
        elif _is_ours(path) and not parameters:
            outcome.comparison = compare_results(
                scratch, resource_path("figures", path.stem), partial=bool(outcome.missing_datasets)
            )
        write_record(scratch, description, missing_datasets=outcome.missing_datasets)
        ResultsFolder(out / path.stem, "notebook").publish(scratch, remove=None)
    with ResultsFolder(out, "reproduce").writing(remove=[failed.name]):
        return outcome


def _commit(outcome: Outcome, executed: Path, source: Path) -> None:
    if outcome.missing_datasets or outcome.verdicts.get("not_run"):
        outcome.error = "not updated: committed results must be complete, with no not_run"
        return
    committed = resource_path("figures", source.stem)
    for file in result_files(executed.parent):
        with replacing(committed / file.name) as draft:
            shutil.copyfile(file, draft)
    for file in result_files(committed):
        if not (executed.parent / file.name).exists():
            file.unlink()
    with replacing(source) as draft:
        nbformat.write(without_run_traces(read_notebook(executed)), draft)
    outcome.updated = True


def _summarize(outcomes: list[Outcome], index: Path) -> None:
    click.echo(f"\n{scoreboard(outcomes).to_string()}\n")
    for outcome in outcomes:
        for note in outcome.notes:
            click.echo(f"{outcome.notebook}: {note}")
    if any(outcome.missing_datasets for outcome in outcomes):
        click.echo(HOW_TO_GET_DATA)
    if any(outcome.comparison and outcome.comparison.differences for outcome in outcomes):
        click.echo("If the change is intended, commit it with: infosift reproduce NAME --update")
    click.echo(f"Read the results at {index}")
