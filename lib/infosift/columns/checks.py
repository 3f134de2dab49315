"""Checks of parameters that scikit-learn's `check_scalar` does not make."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any


def choose[T](parameter: str, value: Any, options: Mapping[str, T]) -> T:
    """The option that a parameter names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{parameter} must be one of {list(options)}, not {value!r}.")
    return options[value]


def check_positive(value: Any, parameter: str, most: float = math.inf) -> None:
    """Refuse anything but a finite number above 0. Unlike `check_scalar`, it refuses NaN."""
    if not (isinstance(value, Real) and 0 < float(value) <= most and value != math.inf):
        allowed = "a positive, finite number" if most == math.inf else f"above 0 and at most {most}"
        raise ValueError(f"{parameter} must be {allowed}, not {value!r}.")
