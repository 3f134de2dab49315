"""Where the project's files are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

from infosift.files.options import InputError, as_path

PACKAGE = Path(__file__).resolve().parents[1]


def checkout_root() -> Path | None:
    """Return the source checkout that this package runs from, or None if it is installed."""
    root = PACKAGE.parents[1]
    return root if PACKAGE.parent.name == "lib" and (root / "pyproject.toml").is_file() else None


def resource_path(*parts: str) -> Path:
    """Return a path under ``data``, ``notebooks`` or ``figures``.

    These folders are at the top of a checkout, and inside the package in a wheel.
    """
    return (checkout_root() or PACKAGE).joinpath(*parts)


def runs_folder() -> Path:
    """Return the default home of results: ``runs`` in the checkout, else in the working folder."""
    return (checkout_root() or Path.cwd()) / "runs"


def results_path(folder: str | os.PathLike[str]) -> Path:
    """Return the folder that a user chose for results, with ``~`` expanded."""
    path = as_path(folder)
    if path.resolve().is_relative_to(resource_path("figures").resolve()):
        raise InputError("figures/ holds the committed results: only --update writes there.")
    return path
