"""Each job here would run for minutes, so the generous deadline is no test of speed."""

import signal
import subprocess
import sys
import threading

import numba
import numpy as np
import pytest

from infosift.evaluation.progress import map_parallel
from infosift.kernels import Pace, map_blocks
from infosift.kernels.interrupts import checkpoint
from infosift.kernels.models import products

SCRIPT = """
import signal, numpy as np, infosift as sift
signal.signal(signal.SIGALRM, signal.default_int_handler)

def run(n_rows):
    generator = np.random.default_rng(0)
    X, y = generator.normal(size=(n_rows, 2)), generator.integers(0, 3, n_rows)
    return {job}

before = run(300)
print("compiled", flush=True)
try:
    signal.setitimer(signal.ITIMER_REAL, 1)
    run({n_rows})
except KeyboardInterrupt:
    print("stopped", np.array_equal(run(300), before))
"""
JOBS = {
    "CACC": ("sift.CACC().fit(X, y).n_bins_", 1_000_000),
    "OptimalMI": ("sift.OptimalMI(max_candidates=None).fit(X, y).n_bins_", 500_000),
    "Parzen": ("sift.ParzenNaiveBayes().fit(X, y).predict(X)", 500_000),
    "HEOM": ("sift.HEOMNeighbors().fit(X, y).predict(X)", 1_000_000),
    "rough set": ("sift.NeighborhoodRoughSet(1).fit(X, y).scores_", 300_000),
    "SVM": ("sift.LinearSVM().fit(X, np.arange(n_rows) % 100).coef_", 1_000_000),
}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
@pytest.mark.parametrize("name", JOBS)
def test_ctrl_c_stops_every_thread_and_the_next_fit_is_unharmed(name):
    """Python waits for its pool before it exits, so a thread that went on would time out too."""
    job, n_rows = JOBS[name]
    command = [sys.executable, "-c", SCRIPT.format(job=job, n_rows=n_rows)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "compiled\n"
            assert process.communicate(timeout=30)[0] == "stopped True\n"
        finally:
            process.kill()


@pytest.mark.skipif(numba.get_num_threads() < 2, reason="needs a helper")
def test_an_error_in_the_caller_dismisses_its_helpers():
    started, stopped = threading.Event(), threading.Event()

    def work(start, stop):
        if threading.current_thread() is threading.main_thread():
            assert started.wait(30)
            raise KeyboardInterrupt
        started.set()
        try:
            while not stopped.wait(0.01):
                checkpoint()
        finally:
            stopped.set()

    with pytest.raises(KeyboardInterrupt):
        map_blocks(work, 2, 1e9, Pace.SCAN, 1)
    was_dismissed = stopped.wait(30)
    stopped.set()
    assert was_dismissed


def test_an_error_in_one_job_stops_the_threads_of_a_parallel_map():
    started, stopped = threading.Event(), threading.Event()

    def work(fails):
        if fails:
            assert started.wait(30)
            raise ValueError("first job")
        started.set()
        try:
            while not stopped.wait(0.01):
                checkpoint()
        finally:
            stopped.set()

    with pytest.raises(ValueError, match="first job"):
        map_parallel(work, [True, False], "jobs", n_jobs=2, threads=True)
    was_dismissed = stopped.wait(30)
    stopped.set()
    assert was_dismissed


def test_products_in_strips_are_the_whole_products(monkeypatch):
    monkeypatch.setattr(products, "STRIP_MULTIPLICATIONS", 1)
    monkeypatch.setattr(products, "interrupted", lambda: False)
    left, right = np.random.default_rng(0).integers(-9, 9, (2, 150, 7)).astype(float)
    assert np.array_equal(products.gram_matrix(left), left @ left.T)
    assert np.array_equal(products.row_products.py_func(left, right), left @ right.T)
