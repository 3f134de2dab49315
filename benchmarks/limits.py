"""Start-up, the cost of a small fit, growth with size and classes, Ctrl-C, and joblib."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

import numba
import numpy as np
import pandas as pd
from inputs import SHAPES, synthetic
from joblib import Parallel, delayed
from sklearn.feature_selection import SelectKBest
from timing import best_time, peak_bytes

import infosift as sift

Row = tuple[str, float, str]
FILTERS = ("InformationGain", "FisherRatio", "MRMR", "JMI", "CMIM", "FCBF", "RRFS", "FitnessFilter")
STARTUP = """
import time, numba, numpy, sklearn
X = numpy.random.default_rng(0).normal(size=(270, 13))
start = time.perf_counter()
import infosift
imported = time.perf_counter()
infosift.MRMR().fit(X, X[:, 0] > 0)
print(imported - start, time.perf_counter() - imported)
"""


def startup() -> Iterator[Row]:
    with TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", STARTUP]
        first, *later = (
            [float(word) for word in subprocess.check_output(command, env=environment).split()]
            for _ in range(4)
        )
    imported, fitted = np.min(later, axis=0)
    yield "`import infosift`, after scikit-learn and numba", imported, "s"
    yield "First-ever `MRMR().fit`, which compiles", first[1], "s"
    yield "First `MRMR().fit` of a later process, with its imports", fitted, "s"


def small_fits() -> Iterator[Row]:
    case = synthetic(*SHAPES["small"])
    for form in (np.asarray, pd.DataFrame):
        X = form(case.floats)
        seconds = {
            name: best_time(lambda m=model, X=X: m().fit(X, case.y), warm_up=True).seconds
            for name, model in [("", SelectKBest), *((n, getattr(sift, n)) for n in FILTERS)]
        }
        slowest = max(FILTERS, key=seconds.__getitem__)
        what = f"Slowest filter ({slowest}) on a 270 x 13 {type(X).__name__}"
        yield what, seconds[slowest] / seconds[""], "x `SelectKBest`"


def growth() -> Iterator[Row]:
    def seconds(model: Callable, *shape: int) -> float:
        case = synthetic(*shape)
        return best_time(lambda: model().fit(case.floats, case.y), warm_up=True).seconds

    for model in (sift.MRMR, sift.CMIM, sift.FCBF, sift.MDLP, sift.ChiMerge, sift.EqualFrequency):
        base = seconds(model, 30_000, 20)
        yield f"{model.__name__}, 10 times the rows", seconds(model, 300_000, 20) / base, "x"
        yield f"{model.__name__}, 10 times the columns", seconds(model, 30_000, 200) / base, "x"


def very_wide() -> Iterator[Row]:
    for name, model, shape in [
        ("mRMR of 100 from 1,000 x 100,000", sift.MRMR(100), (1_000, 100_000)),
        ("Fitness filter on 200 x 10,000", sift.FitnessFilter(), (200, 10_000)),
    ]:
        case = synthetic(*shape)
        call = partial(model.fit, case.floats, case.y)
        yield name, best_time(call).seconds, "s"
        yield f"{name}: extra memory", peak_bytes(call) / case.floats.nbytes, "x the input"


def many_classes() -> Iterator[Row]:
    X, y = synthetic(5_000, 5).floats, pd.Series(np.arange(5_000) % 1_000, dtype="category")
    for model in (sift.JMI(), sift.MDLP(), sift.OptimalMI(), sift.LinearSVM()):
        model.fit(X[:10], y[:10])
        seconds = best_time(partial(model.fit, X, y)).seconds
        yield f"{type(model).__name__} on 5,000 x 5 with 1,000 classes", seconds, "s"


def interrupts() -> Iterator[Row]:
    """Python runs a timer's handler just when it would run Ctrl-C's."""
    case, moments = synthetic(*SHAPES["tall"]), []

    def note(*_: object) -> None:
        moments.append(time.perf_counter())
        if moments[-1] - moments[0] > 5:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, note)
    for model in (sift.CACC(), sift.LinearSVM(), sift.ForwardMI(), sift.NeighborhoodRoughSet()):
        model.fit(case.floats[:100], case.y[:100])
        moments[:] = [time.perf_counter()]
        signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
        with suppress(KeyboardInterrupt):
            model.fit(case.floats, case.y)
        signal.setitimer(signal.ITIMER_REAL, 0)
        yield f"{type(model).__name__}, tall: longest wait for Ctrl-C", np.diff(moments).max(), "s"


def second_thread() -> Iterator[Row]:
    """On the other inputs a selector's steps are so short that waking a thread eats the gain."""
    case, n_threads = synthetic(50_000, 1_000), numba.get_num_threads()
    for model in (sift.MRMR, sift.JMI, sift.CMIM, sift.FCBF):
        call, seconds = partial(model(discretizer=None).fit, case.codes, case.y), []
        for threads in (1, min(2, n_threads)):
            numba.set_num_threads(threads)
            seconds.append(min(best_time(call, warm_up=True).seconds for _ in range(3)))
        yield (
            f"{model.__name__} on 50,000 x 1,000, two threads",
            seconds[0] / seconds[1],
            "x faster",
        )
    numba.set_num_threads(n_threads)


def _fit_repeatedly(times: int) -> None:
    case = synthetic(*SHAPES["medium"])
    for _ in range(times):
        sift.JMI(20).fit(case.floats, case.y)


def inside_joblib() -> Iterator[Row]:
    alone = best_time(partial(_fit_repeatedly, 20)).seconds
    for backend in ("loky", "threading"):
        with Parallel(2, backend) as parallel:
            parallel(delayed(_fit_repeatedly)(10) for _ in range(2))
            start = time.perf_counter()
            parallel(delayed(_fit_repeatedly)(10) for _ in range(2))
            ratio = (time.perf_counter() - start) / alone
        yield f"20 fits on two joblib workers ({backend})", ratio, "x the time without joblib"


if __name__ == "__main__":
    steps = (
        startup,
        small_fits,
        growth,
        very_wide,
        many_classes,
        interrupts,
        second_thread,
        inside_joblib,
    )
    rows = [row for step in steps for row in step()]
    pd.DataFrame(rows, columns=["what", "value", "unit"]).to_csv(sys.argv[1], index=False)
