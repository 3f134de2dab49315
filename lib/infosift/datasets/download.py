"""Find the datasets that cannot be redistributed: in a named folder, or by a pinned download."""

import hashlib
import os
import warnings
from pathlib import Path
from urllib.parse import urlsplit

TIMEOUT_SECONDS = 5

# Offline, each attempt can cost a whole timeout, so a silent host is tried once a process.
_unreachable_hosts: set[str] = set()


class DatasetUnavailableError(OSError):
    """A dataset is neither on this machine nor downloadable now."""


def fetch(file: str, url: str, sha256: str) -> Path:
    """Return a local copy of ``file``, verified against its checksum.

    If ``INFOSIFT_DATA`` names a folder, the file is read from there and the network is never
    used. Otherwise it is downloaded once, into ``INFOSIFT_CACHE`` or the user's cache folder.
    """
    folder = os.environ.get("INFOSIFT_DATA")
    if not folder:
        return _download(file, url, sha256)
    path = Path(folder).expanduser() / file
    if not path.is_file():
        raise DatasetUnavailableError(
            f"{file} is not in {folder}, the folder that INFOSIFT_DATA names. "
            f"Save {url} there, or unset INFOSIFT_DATA to download it."
        )
    if hashlib.sha256(path.read_bytes()).hexdigest() != sha256:
        raise ValueError(f"{path} does not have the SHA-256 checksum {sha256}. Get it from {url}.")
    return path


def _download(file: str, url: str, sha256: str) -> Path:
    with warnings.catch_warnings(action="ignore"):  # In a notebook, pooch asks for ipywidgets.
        import pooch
        import requests

    cache = Path(os.environ.get("INFOSIFT_CACHE") or pooch.os_cache("infosift")).expanduser()
    host = urlsplit(url).netloc
    advice = f"Connect to the network, or save {url} in a folder and point INFOSIFT_DATA at it."
    if host in _unreachable_hosts and not (cache / file).is_file():
        raise DatasetUnavailableError(f"{file} was not downloaded: {host} is unreachable. {advice}")

    # Its "Downloading" line would make a notebook's first run differ from every later one.
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
    try:
        return Path(pooch.retrieve(url, sha256, fname=file, path=cache, downloader=downloader))
    except requests.RequestException as error:
        if isinstance(error, requests.ConnectionError | requests.Timeout):
            _unreachable_hosts.add(host)
        raise DatasetUnavailableError(
            f"{file} was not downloaded ({type(error).__name__}). {advice}"
        ) from error
