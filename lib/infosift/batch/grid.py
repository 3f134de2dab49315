"""A sweep's grid file: read, checked, and expanded into one parameter set a job."""

import json
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from infosift.batch.parameters import checked_parameters
from infosift.files import InputError


def read_grid(path: Path, defaults: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Every combination of the grid's values, checked against the notebook's `defaults`."""
    axes = []
    for name, values in _load(path).items():
        values = values if isinstance(values, list) else [values]
        if not values:
            raise InputError(f"{path} gives no values for {name}.")
        checked = [checked_parameters({name: value}, defaults)[name] for value in values]
        try:
            texts = [json.dumps(value) for value in checked]
        except TypeError as error:
            raise InputError(f"{path}: put the values of {name} in quotes.") from error
        if len(set(texts)) < len(texts):
            raise InputError(f"{path} gives a value of {name} twice.")
        axes.append([(name, value) for value in checked])
    return [dict(combination) for combination in product(*axes)]


def _load(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        grid, tree = yaml.safe_load(text), yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(grid, dict) or not grid:
        raise InputError(f"{path} must map parameters to values, as in `seed: [0, 1, 2]`.")
    # YAML would keep the last of two equal keys without a word.
    if tree and len(tree.value) > len(grid):
        raise InputError(f"{path} names a parameter twice.")
    return grid
