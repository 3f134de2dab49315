"""The packaged datasets, and the download of the others from a loopback server."""

import hashlib
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from infosift import load_dataset, study
from infosift.datasets import download, resources
from infosift.datasets import load as datasets

CATALOGUE = study.catalogue()
PACKAGED = CATALOGUE.index[CATALOGUE["url"] == ""]
CONTENT = b"1 2.5 -1\n0 3.5 1\n"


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


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Replace the upstream datasets with one named `toy`, at a loopback port."""
    monkeypatch.delenv("INFOSIFT_DATA", raising=False)
    monkeypatch.setenv("INFOSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "_unreachable_hosts", set())

    def offer(port, file="toy.dat", content=CONTENT):
        entry = {"file": file, "url": f"http://127.0.0.1:{port}/{file}", "categorical": "A1"}
        entry["sha256"] = hashlib.sha256(content).hexdigest()
        table = pd.concat([CATALOGUE.loc[PACKAGED], pd.DataFrame(entry, index=["toy"])])
        monkeypatch.setattr(datasets, "catalogue", lambda: table)

    return offer


@pytest.fixture
def port(tmp_path):
    """The port of a server of the files in `tmp_path`."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server.server_port
        server.shutdown()


def test_a_download_is_parsed_and_then_served_from_the_cache(offer, port, tmp_path):
    offer(port)
    (tmp_path / "toy.dat").write_bytes(CONTENT)
    X, y = load_dataset("toy")
    assert X.to_dict("list") == {"A1": [1, 0], "A2": [2.5, 3.5]}
    assert y.tolist() == [-1, 1]
    (tmp_path / "toy.dat").unlink()
    pd.testing.assert_frame_equal(load_dataset("toy")[0], X)


@pytest.mark.parametrize("matrices", [{"data": [[7, 1, 200]]}, {"X": [[1, 200]], "Y": [[7]]}])
def test_both_matlab_layouts_become_floats(offer, port, tmp_path, matrices):
    savemat(tmp_path / "toy.mat", {key: np.uint8(value) for key, value in matrices.items()})
    offer(port, "toy.mat", (tmp_path / "toy.mat").read_bytes())
    X, y = load_dataset("toy", numeric=True)
    assert (X * 2).to_numpy().tolist() == [[2, 400]]
    assert y.tolist() == [7]


def test_a_changed_download_is_refused_and_not_cached(offer, port, tmp_path):
    offer(port)
    (tmp_path / "toy.dat").write_bytes(b"1 2 3\n")
    with pytest.raises(ValueError, match="SHA256"):
        load_dataset("toy")
    assert not (tmp_path / "cache" / "toy.dat").exists()


def test_a_missing_download_is_reported_and_the_rest_load(offer, port, capsys):
    offer(port)
    assert list(study.load_datasets(["toy", "wine"])) == ["wine"]
    message = capsys.readouterr().out
    assert "Not run: toy" in message
    assert "INFOSIFT_DATA" in message


def test_a_silent_host_is_waited_for_only_once(offer, monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        offer(silent.getsockname()[1])
        assert "Timeout" in study.unavailable_datasets(["toy"])["toy"]
        assert "unreachable" in study.unavailable_datasets(["toy"])["toy"]


def test_a_named_folder_is_the_only_source_and_is_verified(offer, port, tmp_path, monkeypatch):
    offer(port)
    (tmp_path / "toy.dat").write_bytes(CONTENT)
    folder = tmp_path / "mine"
    folder.mkdir()
    monkeypatch.setenv("INFOSIFT_DATA", str(folder))
    with pytest.raises(study.DatasetUnavailableError, match="is not in"):
        load_dataset("toy")
    (folder / "toy.dat").write_bytes(b"1 2 3\n")
    with pytest.raises(ValueError, match="checksum"):
        load_dataset("toy")
    (folder / "toy.dat").write_bytes(CONTENT)
    assert load_dataset("toy")[1].tolist() == [-1, 1]
