"""The papers' datasets, with column names and types. ``data/README.md`` credits each."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import loadmat

from infosift.datasets.download import DatasetUnavailableError, fetch
from infosift.datasets.resources import resource_path
from infosift.datasets.withdrawn import read_withdrawn

Dataset = tuple[pd.DataFrame, pd.Series]
NOT_RUN = "infosift_not_run"  # the key in a cell output's metadata that names a missing dataset


@cache
def catalogue() -> pd.DataFrame:
    """Return one row a dataset, indexed by name.

    ``label`` is what the papers call it. ``source`` is ``packaged`` if it ships with infosift,
    ``download`` if it has a ``url``, and ``withdrawn`` if only a reader's own copy can be used.
    """
    path = resource_path("data", "catalogue.csv")
    return pd.read_csv(path, index_col="name", keep_default_na=False)


def dataset_label(name: str) -> str:
    """Return the papers' name for a dataset, as in the ledger: ``"wdbc"`` gives ``"WBCD"``."""
    return str(_entry(name)["label"])


def load_dataset(name: str, *, numeric: bool = False) -> Dataset:
    """Load one of the papers' datasets.

    Parameters
    ----------
    name : str
        Such as ``"wine"`` or ``"colon"``. An unknown name raises an error that lists them all.
    numeric : bool, default=False
        Read every column as a number, as most of the papers do. Categories that are
        numbers keep their values; text ones are numbered from 0 in alphabetical order.

    Returns
    -------
    X : DataFrame
        Columns are ``float64`` or ``category``; missing values are NaN.
    y : Series
        The class of each row.

    Raises
    ------
    DatasetUnavailableError
        If the dataset does not ship with infosift, and can be neither read from the folder that
        the environment variable ``INFOSIFT_DATA`` names nor downloaded. The message says why.

    Examples
    --------
    >>> from infosift import load_dataset
    >>> load_dataset("wine")[0].shape
    (178, 13)
    """
    entry = _entry(name)
    X = _table(entry)
    y = X.pop("class")
    declared = entry["categorical"].split(";") if entry["categorical"] else []
    categories = {column: _as_category(X[column]) for column in declared}
    texts = X.select_dtypes(exclude="number").columns
    X = X.assign(**{column: categories[column].cat.codes for column in texts})
    # One block of floats: pandas is slow on thousands of separately stored columns.
    X = pd.DataFrame(X.to_numpy(dtype=np.float64), index=X.index, columns=X.columns)
    return (X if numeric else X.assign(**categories)), y


def load_datasets(names: str | Iterable[str], *, numeric: bool = False) -> dict[str, Dataset]:
    """Load the datasets that can be had, by name; print why each of the others cannot."""
    loaded, reasons = _try_each(names, numeric)
    for name, reason in reasons.items():
        _report_missing(name, reason)
    return loaded


def load_labelled(
    names: str | Iterable[str], *, numeric: bool = False, allow_none: bool = False
) -> dict[str, Dataset]:
    """Load datasets as `load_datasets` does, under the papers' names for them.

    Two copies of one dataset are refused, and so is a run with no data unless ``allow_none``.
    """
    loaded, reasons = _try_each(names, numeric)
    reports = [_report_missing(name, reason) for name, reason in reasons.items()]
    if not (loaded or allow_none):
        raise DatasetUnavailableError(" ".join(["No dataset is left to run.", *reports]))
    named: dict[str, str] = {}
    for name in loaded:
        label = dataset_label(name)
        if named.setdefault(label, name) != name:
            raise ValueError(f"{named[label]} and {name} are two copies of {label}: choose one.")
    return {label: loaded[name] for label, name in named.items()}


def unavailable_datasets(names: Iterable[str] | None = None) -> dict[str, str]:
    """Fetch the named datasets (default: all), and return the reason for each that failed."""
    return _try_each(catalogue().index if names is None else names, numeric=True)[1]


def _try_each(
    names: str | Iterable[str], numeric: bool
) -> tuple[dict[str, Dataset], dict[str, str]]:
    loaded, reasons = {}, {}
    for name in [names] if isinstance(names, str) else names:
        try:
            loaded[name] = load_dataset(name, numeric=numeric)
        except DatasetUnavailableError as error:
            reasons[name] = str(error)
    return loaded, reasons


def _report_missing(name: str, reason: str) -> str:
    from IPython import get_ipython

    text = f"Not run: {name}. {reason}"
    if shell := get_ipython():
        shell.display_pub.publish({"text/plain": text}, {NOT_RUN: name})
    else:
        print(text)
    return text


def _entry(name: str) -> pd.Series:
    known = catalogue()
    if name not in known.index:
        raise ValueError(f"Unknown dataset {name!r}. Valid names: {', '.join(known.index)}.")
    return known.loc[name]


def _table(entry: pd.Series) -> pd.DataFrame:
    if entry["source"] == "withdrawn":
        return read_withdrawn(entry["file"], entry["sha256"])
    if entry["source"] == "download":
        return _read(fetch(entry["file"], entry["url"], entry["sha256"]))
    return _read(resource_path("data", "datasets", entry["file"]))


def _read(path: Path) -> pd.DataFrame:
    """Read any of the catalogue's formats into named columns, one of them ``class``."""
    if path.suffix == ".mat":
        matrices = loadmat(path)
        if "data" in matrices:
            return _numbered(matrices["data"][:, 1:], matrices["data"][:, 0])
        return _numbered(matrices["X"], matrices["Y"].ravel())
    if path.suffix in {".dat", ".data"}:
        rows = np.loadtxt(path.read_text().replace(",", " ").splitlines())
        return _numbered(rows[:, :-1], rows[:, -1])
    frame = pd.read_csv(path)
    return frame.set_index("Id") if "Id" in frame else frame


def _numbered(features: np.ndarray, classes: np.ndarray) -> pd.DataFrame:
    names = [f"A{position + 1}" for position in range(features.shape[1])]
    return pd.DataFrame(features, columns=names).assign(**{"class": classes.astype(np.int64)})


def _as_category(column: pd.Series) -> pd.Series:
    column = column.astype("category")
    if column.cat.categories.dtype.kind == "f":  # Whole-number codes beside missing values.
        return column.cat.rename_categories(int)
    return column
