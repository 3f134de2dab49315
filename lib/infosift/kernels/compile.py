"""The one way that kernels are compiled."""

from collections.abc import Callable
from typing import Any

import numba


def kernel(function: Callable[..., Any]) -> Any:
    """Compile on first use, cached on disk and free of the GIL.

    There is no fastmath, because ties decide cuts. Numba's cache watches only a kernel's own
    file: after editing a kernel that another file calls, delete the `__pycache__` folders.
    """
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
