"""Whether a value suits a notebook's parameter.

papermill only warns on a misspelt name and guesses types from the text, so that `false` becomes
a true string. Here the default in the `parameters` cell says which type is meant.
"""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import yaml

from infosift.datasets import catalogue
from infosift.files import InputError

HOME = re.compile(r"~[\w.-]*[/\\]")
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


def expand_home(value: Any) -> Any:
    """The value, with the home folder in place of the `~` that begins a path."""
    if isinstance(value, list):
        return [expand_home(each) for each in value]
    return os.path.expanduser(value) if isinstance(value, str) and HOME.match(value) else value


def require_known(what: str, names: Iterable[Any], valid: Iterable[str]) -> None:
    """Raise a usage error that lists the valid names if one of `names` is not among them."""
    valid = list(valid)
    for name in names:
        if name not in valid:
            raise InputError(f"Unknown {what} {name!r}. Valid ones: {', '.join(valid) or 'none'}.")


def parse_value(name: str, text: str, default: Any) -> Any:
    """The value that command-line `text` stands for. Lists are `a,b` or `[a, b]`."""
    if isinstance(default, str):
        return text
    if (isinstance(default, list | tuple) or name == "datasets") and not text.startswith("["):
        text = f"[{text}]"
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise InputError(f"Cannot read {text!r} as a value of {name}.") from error


def checked_parameters(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """`given` with each value in its default's type, or a usage error that names the fault."""
    require_known("parameter", given, defaults)
    checked = {
        name: expand_home(_like_default(name, given[name], defaults[name])) for name in given
    }
    if "datasets" in checked:
        checked["datasets"] = _as_list(checked["datasets"])
        if not checked["datasets"]:
            raise InputError("datasets must name at least one dataset.")
        require_known("dataset", checked["datasets"], catalogue().index)
    return checked


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _like_default(name: str, value: Any, default: Any) -> Any:
    if isinstance(default, list | tuple):
        item = default[0] if len({type(item) for item in default}) == 1 else None
        return [_like_default(name, each, item) for each in _as_list(value)]
    kind = type(default)
    # None may switch a setting off, and only the notebook knows which settings allow that.
    if kind not in KINDS or type(value) is kind or value is None:
        return value
    if kind is float and not isinstance(value, bool):
        with suppress(TypeError, ValueError):  # YAML reads 1e-3 as text
            return float(value)
    raise InputError(f"{name} must be {KINDS[kind]}, like {default!r}; got {value!r}.")
