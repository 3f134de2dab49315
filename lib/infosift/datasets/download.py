"""Fetch a dataset that infosift may not redistribute, from a folder or its pinned URL."""

import hashlib
import os
import warnings
from pathlib import Path

TIMEOUT_SECONDS = 5  # of silence, not of the whole download


class DatasetUnavailableError(OSError):
    """A dataset is neither on this machine nor downloadable now."""


def own_folder() -> Path | None:
    """Return the folder that ``INFOSIFT_DATA`` names, if it is set."""
    folder = os.environ.get("INFOSIFT_DATA")
    return Path(os.path.expanduser(folder)) if folder else None


def fetch(file: str, url: str, sha256: str) -> Path:
    """Return a local copy of ``file``, verified against its checksum.

    If ``INFOSIFT_DATA`` names a folder, the file is read from there and the network is never
    used. Otherwise it is downloaded once, into ``INFOSIFT_CACHE`` or the user's cache folder.
    """
    folder = own_folder()
    if folder is None:
        return _download(file, url, sha256)
    path = folder / file
    advice = f"Save {url} there, or unset INFOSIFT_DATA to download it."
    try:
        found = hashlib.sha256(path.read_bytes()).hexdigest()
    except FileNotFoundError as error:
        raise DatasetUnavailableError(
            f"{file} is not in {folder}, the folder that INFOSIFT_DATA names. {advice}"
        ) from error
    except OSError as error:
        raise DatasetUnavailableError(f"Cannot read {path}: {error.strerror}. {advice}") from error
    if found != sha256:
        raise DatasetUnavailableError(f"{path} lacks the SHA-256 checksum {sha256}. {advice}")
    return path


def _download(file: str, url: str, sha256: str) -> Path:
    with warnings.catch_warnings(action="ignore"):  # In a notebook, pooch asks for ipywidgets.
        import pooch

    cache = os.path.expanduser(os.environ.get("INFOSIFT_CACHE") or pooch.os_cache("infosift"))
    # Its "Downloading" line would make a notebook's first run differ from every later one.
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    try:
        return Path(pooch.retrieve(url, sha256, fname=file, path=cache, downloader=downloader))
    except (OSError, ValueError) as error:  # the network or the disk; a wrong checksum
        raise DatasetUnavailableError(
            f"{file} was not downloaded into {cache} ({type(error).__name__}: {error}). "
            f"Try again, or save {url} in a folder and name that folder in INFOSIFT_DATA."
        ) from error
