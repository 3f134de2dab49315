"""Writing a folder of results so that a failed run leaves the earlier ones whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from infosift.cli.drift import result_files
from infosift.study.results import replacing


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A temporary folder in `parent`, whose creation shows early that `parent` is writable."""
    try:
        parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".running-", dir=parent)
    except OSError as error:
        raise click.ClickException(
            f"Cannot write to {parent}: {error.strerror}. Choose another folder with --out."
        ) from error
    with scratch:
        yield Path(scratch.name)


def replace_results(files: list[Path], target: Path) -> None:
    """Copy `files` into `target`, and remove the tables and figures that are not among them."""
    target.mkdir(parents=True, exist_ok=True)
    for file in files:
        if file.is_dir():
            shutil.copytree(file, target / file.name, dirs_exist_ok=True)
        else:
            with replacing(target / file.name) as draft:
                shutil.copyfile(file, draft)
    names = {file.name for file in files}
    for stale in result_files(target):
        if stale.name not in names:
            stale.unlink()
