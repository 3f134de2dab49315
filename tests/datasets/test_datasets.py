"""The catalogue, and the datasets that ship with infosift."""

import hashlib

import pandas as pd
import pytest

from infosift import load_dataset, study
from infosift.datasets import resources

CATALOGUE = study.catalogue()
PACKAGED = CATALOGUE.index[CATALOGUE["source"] == "packaged"]


@pytest.mark.parametrize("name", PACKAGED)
def test_packaged_dataset_matches_the_catalogue(name):
    entry = CATALOGUE.loc[name]
    path = resources.resource_path("data", "datasets", entry["file"])
    assert hashlib.sha256(path.read_bytes()).hexdigest() == entry["sha256"]
    X, y = load_dataset(name)
    assert (*X.shape, y.nunique()) == tuple(entry[["n_rows", "n_columns", "n_classes"]])
    assert ";".join(X.select_dtypes(exclude="float64")) == entry["categorical"]


def test_every_dataset_is_credited_and_only_packaged_ones_are_stored():
    credits = resources.resource_path("data", "README.md").read_text(encoding="utf-8")
    assert all(f"`{name}`" in credits for name in CATALOGUE.index)
    assert all(url in credits for url in CATALOGUE["url"])
    stored = {path.name for path in resources.resource_path("data", "datasets").iterdir()}
    assert stored == set(CATALOGUE.loc[PACKAGED, "file"])


def test_numeric_keeps_coded_values_and_numbers_text():
    typed, numbers = load_dataset("hepatitis")[0], load_dataset("hepatitis", numeric=True)[0]
    pd.testing.assert_frame_equal(typed.astype(float), numbers)
    assert numbers.isna().sum().sum() == 167
    assert load_dataset("weather", numeric=True)[0]["outlook"].head(4).tolist() == [2, 2, 0, 1]


def test_an_unknown_name_lists_the_valid_ones():
    with pytest.raises(ValueError, match=r"Unknown dataset 'vine'.*wdbc, weather, wine"):
        study.load_datasets(["wine", "vine"])


def test_an_installed_package_reads_its_own_copy(tmp_path, monkeypatch):
    package = tmp_path / "site-packages" / "infosift"
    monkeypatch.setattr(resources, "PACKAGE", package)
    monkeypatch.chdir(tmp_path)
    assert resources.resource_path("data") == package / "data"
    assert resources.runs_folder() == tmp_path / "runs"


def test_two_copies_of_one_dataset_cannot_share_a_label():
    assert list(study.load_labelled(["wdbc", "heart", "heart"])) == ["WBCD", "Heart"]
    with pytest.raises(ValueError, match="heart and heart_keel are two copies of Heart"):
        study.load_labelled(["heart", "heart_keel"])
