"""Threads for kernels.

Kernels release the GIL and run on one shared pool. Unlike numba's `parallel=True`, that is safe
after a fork and under joblib's threads, and it lets NumPy's sort share the same threads.
"""

import os
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from functools import cache
from typing import Any

import numba

from infosift.kernels.interrupts import Team, result_of

# Waking a thread takes tens of microseconds, so a block must be worth more than that.
MIN_BLOCK_NS = 100_000
BLOCK_NS = 2_000_000
MAX_BLOCK_NS = 100_000_000  # Ctrl-C is noticed between blocks
ITEM_NS = 20

_state = threading.local()


class Pace(float, Enum):
    """Kinds of work, in rough nanoseconds a cell. They decide only whether threads pay."""

    WORDS = 0.1  # vector instructions on bytes or bits
    SCAN = 0.3  # one pass that counts or compares
    BIN = 3.0  # a plain sort, or a few passes
    TALLY = 30.0  # a sort with its order, and a search of the result
    SEARCH = 150.0  # dynamic programming, or a walk through a tree


@cache
def _pool(process_id: int) -> ThreadPoolExecutor:
    """One pool a process: a forked child inherits no threads."""
    return ThreadPoolExecutor(max(1, numba.config.NUMBA_NUM_THREADS - 1), "infosift")  # type: ignore[attr-defined]


def map_blocks[T](
    work: Callable[[int, int], T], n_items: int, cells_each: float, pace: Pace, max_items: int = 0
) -> list[T]:
    """Call `work(start, stop)` on consecutive blocks of the items, and list the results in order.

    The thread count is `numba.get_num_threads()`, which joblib lowers in its workers. A call made
    from inside another one stays on its thread. After Ctrl-C or an error here, the other threads
    stop at their next checkpoint.
    """
    cost = n_items * (ITEM_NS + cells_each * pace)
    n_threads = 1
    if cost >= 2 * MIN_BLOCK_NS and not getattr(_state, "busy", False):
        n_threads = min(numba.get_num_threads(), n_items, int(cost // MIN_BLOCK_NS))
    n_blocks = 1 if n_threads == 1 else n_threads * min(16, 1 + int(cost // BLOCK_NS) // n_threads)
    n_blocks = max(n_blocks, int(cost // MAX_BLOCK_NS))
    size = max(1, min(-(-n_items // n_blocks), max_items or n_items))
    bounds = [(start, min(start + size, n_items)) for start in range(0, n_items, size)]
    if n_threads == 1:
        return [work(*block) for block in bounds]

    results: list[Any] = [None] * len(bounds)
    waiting = deque(enumerate(bounds))

    def drain() -> None:
        _state.busy = True
        try:
            while True:
                try:
                    position, block = waiting.popleft()
                except IndexError:
                    return
                results[position] = work(*block)
        finally:
            waiting.clear()  # after an error on any thread, no further block starts
            _state.busy = False

    with Team() as team:
        helpers = [_pool(os.getpid()).submit(team.run, drain) for _ in range(n_threads - 1)]
        drain()
        for helper in helpers:
            if not helper.cancel():
                result_of(helper)
    return results
