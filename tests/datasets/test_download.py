"""Downloads from a loopback server, and their copies in a reader's folder."""

import hashlib
import socket
import threading
from contextlib import ExitStack
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from infosift import load_dataset, study
from infosift.datasets import download
from infosift.datasets import load as datasets

CONTENT = b"1 2.5 -1\n0 3.5 1\n"
HEADER = b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n" % len(CONTENT)


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Replace the upstream datasets with one named `toy`, at a loopback port."""
    monkeypatch.delenv("INFOSIFT_DATA", raising=False)
    monkeypatch.setenv("INFOSIFT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    packaged = datasets.catalogue().query("source == 'packaged'")

    def offer(port, file="toy.dat", content=CONTENT):
        entry = {"file": file, "url": f"http://127.0.0.1:{port}/{file}", "categorical": "A1"}
        entry.update(source="download", sha256=hashlib.sha256(content).hexdigest())
        table = pd.concat([packaged, pd.DataFrame(entry, index=["toy"])])
        monkeypatch.setattr(datasets, "catalogue", lambda: table)

    return offer


@pytest.fixture
def serve():
    """Start a server with the given handler, and return its port."""
    with ExitStack() as stack:

        def serve(handler):
            server = stack.enter_context(HTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, args=(0.01,)).start()
            stack.callback(server.shutdown)
            return server.server_port

        yield serve


@pytest.fixture
def port(serve, tmp_path):
    """The port of a server of the files in `tmp_path`."""
    return serve(partial(SimpleHTTPRequestHandler, directory=tmp_path))


def replying(reply, then_stall=False):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(reply)
            if then_stall:
                self.rfile.read()  # until the client hangs up

    return Handler


@pytest.fixture
def why_skipped(capsys):
    """Load `toy` and a packaged dataset, and return the reason given for leaving `toy` out."""

    def why_skipped():
        assert list(study.load_datasets(["toy", "wine"])) == ["wine"]
        message = capsys.readouterr().out
        assert message.startswith("Not run: toy. ") and "INFOSIFT_DATA" in message
        return message

    return why_skipped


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


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (b"HTTP/1.0 404 Not Found\r\n\r\n", "404"),
        (b"HTTP/1.0 503 Service Unavailable\r\n\r\n", "503"),
        (b"HTTP/1.0 302 Found\r\nLocation: /toy.dat\r\n\r\n", "redirects"),
        (b"HTTP/1.0 200 OK\r\n\r\n<html>Please sign in</html>", "SHA256"),
        (b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\nplain", "decode"),
        (HEADER + CONTENT[:5], "IncompleteRead"),
        (b"", "closed connection"),
    ],
)
def test_a_bad_reply_skips_the_dataset_and_caches_nothing(
    offer, serve, why_skipped, tmp_path, reply, reason
):
    offer(serve(replying(reply)))
    assert reason in why_skipped()
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize("sent", [b"", HEADER + CONTENT[:5]], ids=["at once", "midway"])
def test_a_server_that_falls_silent_is_given_up(offer, serve, why_skipped, monkeypatch, sent):
    monkeypatch.setattr(download, "TIMEOUT_SECONDS", 0.1)
    offer(serve(replying(sent, then_stall=True)))
    assert "timed out" in why_skipped()


def test_a_refused_connection_skips_the_dataset(offer, why_skipped):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        offer(not_listening.getsockname()[1])
        assert "refused" in why_skipped()


def test_a_cache_that_cannot_be_made_skips_the_dataset(offer, serve, why_skipped, tmp_path):
    offer(serve(replying(HEADER + CONTENT)))
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert f"not downloaded into {tmp_path / 'cache'}" in why_skipped()


def test_a_damaged_copy_in_the_cache_is_downloaded_again(offer, serve, tmp_path):
    offer(serve(replying(HEADER + CONTENT)))
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / "toy.dat").write_bytes(CONTENT[:5])
    assert load_dataset("toy")[1].tolist() == [-1, 1]


def test_a_named_folder_is_the_only_source_and_is_verified(
    offer, serve, why_skipped, tmp_path, monkeypatch
):
    offer(serve(replying(HEADER + CONTENT)))
    monkeypatch.setenv("INFOSIFT_DATA", str(tmp_path))
    copy = tmp_path / "toy.dat"
    assert "is not in" in why_skipped()
    copy.mkdir()
    assert "Cannot read" in why_skipped()
    copy.rmdir()
    copy.write_bytes(b"1 2 3\n")
    assert "checksum" in why_skipped()
    copy.write_bytes(CONTENT)
    assert load_dataset("toy")[1].tolist() == [-1, 1]


def test_both_folders_may_start_at_home(offer, serve, tmp_path, monkeypatch):
    offer(serve(replying(HEADER + CONTENT)))
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    for variable in "INFOSIFT_CACHE", "INFOSIFT_DATA":
        monkeypatch.setenv(variable, "~/kept")
        assert load_dataset("toy")[1].tolist() == [-1, 1]
        assert (tmp_path / "kept" / "toy.dat").read_bytes() == CONTENT
