"""Best-of-several timing, and peak memory."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any, NamedTuple

BUDGET_SECONDS = 0.15


class Timed(NamedTuple):
    seconds: float
    answer: Any


def best_time(call: Callable[[], Any], warm_up: bool = False) -> Timed:
    """The least time of up to 200 calls. Without `warm_up`, a slow call runs only once."""
    if warm_up:
        call()
    times: list[float] = []
    while len(times) < (2 if warm_up else 1) or (len(times) < 200 and sum(times) < BUDGET_SECONDS):
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return Timed(min(times), answer)


def peak_bytes(call: Callable[[], Any]) -> int:
    """The most that NumPy, numba and Python held during the call, less an array that it returns."""
    tracemalloc.start()
    answer = call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - getattr(answer, "nbytes", 0)
