"""Every public name is documented, typed, and shown in an example that runs."""

import doctest
import inspect
import re
from importlib.metadata import version

import matplotlib.pyplot as plt
import pytest

import infosift

PUBLIC = {name: getattr(infosift, name) for name in infosift.__all__}
each_name = pytest.mark.parametrize("name", PUBLIC)


def parameters(thing):
    has_none = inspect.isclass(thing) and not inspect.isfunction(thing.__init__)
    return [] if has_none else list(inspect.signature(thing).parameters)


@each_name
def test_the_docstring_lists_exactly_the_parameters(name):
    text = inspect.getdoc(PUBLIC[name]) + "\n\nEnd\n-"
    section = re.search(r"^Parameters\n-+\n(.*?)\n\n\w+\n-", text, re.DOTALL | re.MULTILINE)
    entries = re.findall(r"^\**(\w[\w, ]*?)(?: :.*)?$", section[1] if section else "", re.MULTILINE)
    assert sorted(", ".join(entries).split(", ") if entries else []) == sorted(
        parameters(PUBLIC[name])
    )


@each_name
def test_the_example_runs_as_shown(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    plt.switch_backend("agg")
    example = doctest.DocTestParser().get_doctest(
        PUBLIC[name].__doc__, {"__name__": "example"}, name, None, 0
    )
    outcome = doctest.DocTestRunner().run(example)
    plt.close("all")
    assert outcome.attempted and not outcome.failed


@each_name
def test_no_public_signature_says_any(name):
    members = [PUBLIC[name]]
    if inspect.isclass(PUBLIC[name]):
        found = inspect.getmembers(PUBLIC[name], inspect.isfunction)
        ours = [(n, f) for n, f in found if f.__module__.startswith("infosift")]
        members = [f for n, f in ours if n == "__init__" or not n.startswith("_")]
    assert [f.__name__ for f in members if re.search(r"\bAny\b", str(inspect.signature(f)))] == []


def test_the_version_is_the_distributions():
    assert infosift.__version__ == version("infosift")
