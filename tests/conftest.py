"""Fixtures that tests of several subjects use."""

import os
from types import SimpleNamespace

import pytest


@pytest.fixture
def terminal():
    """A real terminal: a `stream` for a process to write to, and `shown()` to read it back."""
    termios = pytest.importorskip("termios")
    reading, writing = os.openpty()
    os.set_blocking(reading, False)
    with open(reading, "rb", buffering=0) as screen, open(writing, "wb") as stream:
        termios.tcsetwinsize(stream, (24, 80))
        yield SimpleNamespace(stream=stream, shown=screen.read)
