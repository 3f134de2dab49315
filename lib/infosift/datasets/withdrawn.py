"""Read a dataset that its custodian has withdrawn, from a copy that the reader already holds."""

import hashlib
import os

import pandas as pd

from infosift.datasets.download import DatasetUnavailableError, own_folder
from infosift.files import InputError, read_file


def read_withdrawn(file: str, values_sha256: str) -> pd.DataFrame:
    """Return the table in WEKA's ``file``, if the folder ``INFOSIFT_DATA`` holds it unchanged."""
    folder = own_folder()
    if folder is None or not os.path.exists(path := folder / file):
        absent = f", and {folder} has no {file}" if folder else ""
        raise DatasetUnavailableError(
            f"Its custodian has withdrawn it, so infosift neither ships nor downloads it{absent}. "
            f"If you hold WEKA's {file}, put it with the other datasets in the folder that "
            "INFOSIFT_DATA names (see data/README.md)."
        )
    try:
        table = read_file(path).frame
    except (InputError, OSError) as error:
        raise DatasetUnavailableError(f"{path} cannot be read as WEKA's {file}. {error}") from error
    if checksum_of_values(table) != values_sha256:
        raise DatasetUnavailableError(
            f"{path} is not WEKA's {file}: its columns or rows do not have that file's checksum."
        )
    return table.astype({"class": str})


def checksum_of_values(table: pd.DataFrame) -> str:
    """Return a SHA-256 that ignores a file's comments, line endings and spelling of numbers."""
    text = table.to_csv(index=False, float_format="%.10g", lineterminator="\n")
    return hashlib.sha256(text.encode()).hexdigest()
