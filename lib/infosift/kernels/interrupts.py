"""Ctrl-C for compiled loops, and for the threads that help with a call.

Python acts on a signal only between its own instructions, and only on the main thread. So a loop
that can run long asks `interrupted()`, and leaves early if told to. Its result may then be
wrong, because the call raises instead of returning, but must be safe for a calling kernel to index
with. Raising inside the kernel would be shorter, but numba never frees the arrays of a kernel that
raises. Asking takes tens of nanoseconds, so a loop of short steps asks only now and then.
"""

import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

TICK_BITS = 27  # a kernel takes the GIL at most every 2**27 ns, or 7 times a second
PATIENCE_SECONDS = 0.1


class Abandoned(BaseException):
    """Unwinds a thread whose caller no longer waits for it."""


class Team:
    """Work on other threads, which stops when the `with` block that wanted it is left."""

    dismissed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.dismissed = True

    def run[T](self, work: Callable[..., T], *arguments: object) -> T:
        """Call `work` on this thread, as a member of the team."""
        outer, _thread.team = _thread.team, self
        try:
            return work(*arguments)
        finally:
            _thread.team = outer


class _ThreadState(threading.local):
    team = Team()
    error: BaseException | None = None  # what stopped the running kernel


_thread = _ThreadState()


def checkpoint() -> None:
    """Raise if this thread should stop. Every call of a kernel ends with one."""
    if _thread.error is not None:
        try:
            raise _thread.error
        finally:
            _thread.error = None
    if _thread.team.dismissed:
        raise Abandoned


def result_of[T](job: Future[T]) -> T:
    """Wait for a job. An endless wait would miss Ctrl-C on Windows, and off the main thread."""
    while not job.done():
        checkpoint()
        with suppress(TimeoutError):
            job.exception(PATIENCE_SECONDS)
    return job.result()


@intrinsic
def _interrupted(typing_context: Any) -> Any:
    """In a kernel, whether to stop. The answer stays true, and costs a reading of the clock."""
    return types.boolean(), _emit_interrupted


interrupted: Callable[[], bool] = _interrupted  # type: ignore[assignment]


def _emit_interrupted(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    word, status, pointer = ir.IntType(64), ir.IntType(32), cgutils.voidptr_t

    def call(name: str, result: ir.Type, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

    last_tick, check, thread = (context.get_c_value(builder, ir.IntType(8), s) for s in _SYMBOLS)
    reading = cgutils.alloca_once(builder, word)
    call("PyTime_MonotonicRaw", status, reading)
    now = builder.load(reading)
    tick = builder.inttoptr(builder.lshr(now, word(TICK_BITS)), pointer)
    is_due = builder.icmp_unsigned("!=", tick, call("PyThread_tss_get", pointer, last_tick))
    stop = cgutils.alloca_once_value(builder, cgutils.false_bit)
    with builder.if_then(is_due, likely=False):
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        # Entering any Python function runs the handlers of the signals that are waiting.
        result = python.call_function_objargs(check, [])
        with builder.if_else(cgutils.is_null(builder, result)) as (raised, returned):
            with raised:  # the tick stays due, so the next look raises the same error again
                parts = [cgutils.alloca_once(builder, pointer) for _ in range(3)]
                python.err_fetch(*parts)
                call("PyErr_NormalizeException", ir.VoidType(), *parts)
                python.object_setattr_string(thread, "error", builder.load(parts[1]))
                for part in parts:
                    python.decref(builder.load(part))
                builder.store(cgutils.true_bit, stop)
            with returned:
                python.decref(result)
                call("PyThread_tss_set", status, last_tick, tick)
        python.gil_release(gil)
    return builder.load(stop)


def _thread_local_slot() -> int:
    """The key of a word that each thread has for itself, and can use without the GIL."""
    key = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
    ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(key))
    return key


# Cached kernels find these by name, since their addresses differ in each process.
_SYMBOLS = {
    "infosift_last_tick": _thread_local_slot(),
    "infosift_checkpoint": id(checkpoint),
    "infosift_thread": id(_thread),
}
for _name, _address in _SYMBOLS.items():
    binding.add_symbol(_name, _address)
