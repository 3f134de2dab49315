"""Other libraries. Each gets its own preferred input, prepared outside the timing."""

import contextlib
import io
import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numba
import numpy as np
from inputs import Case
from scipy import stats
from sklearn.feature_selection import mutual_info_classif
from sklearn.preprocessing import KBinsDiscretizer
from timing import Timed, best_time

BITS = 1 / np.log(2)


def praznik(function: str) -> Callable[[Case], Timed]:
    def run(case: Case) -> Timed:
        with TemporaryDirectory() as folder:
            np.vstack([case.codes.T, case.y]).astype(np.int32).tofile(Path(folder, "input"))
            sizes = *case.codes.shape, case.size, numba.get_num_threads()
            script = Path(__file__).with_name("praznik.R")
            command = [os.environ["BENCH_RSCRIPT"], script, function, folder, *map(str, sizes)]
            subprocess.run(command, check=True)
            numbers = np.fromfile(Path(folder, "output"))
        return Timed(numbers[0], numbers[1:] if function[0] == "m" else numbers[1:].reshape(2, -1))

    return run


def fast_select_scores(case: Case) -> Timed:
    from fast_select.mutual_information import calculate_mi_single_pair

    columns, y = np.ascontiguousarray(case.codes.T, np.int32), case.y.astype(np.int32)
    return best_time(
        lambda: [calculate_mi_single_pair(x, y, backend="cpu") for x in columns], warm_up=True
    )


def fast_select_matrix(case: Case) -> Timed:
    from fast_select.mutual_information import calculate_mi_matrices

    X = np.asfortranarray(case.codes, np.int32)
    calculate_mi_matrices(np.asfortranarray(X[:, :2]), case.y, backend="cpu")
    return best_time(lambda: calculate_mi_matrices(X, case.y, backend="cpu")[1])


def _orange_table(X: np.ndarray, y: np.ndarray) -> Any:
    from Orange.data import ContinuousVariable, DiscreteVariable, Domain, Table

    def variable(name: str, values: np.ndarray) -> Any:
        if values.dtype.kind == "f":
            return ContinuousVariable(name)
        return DiscreteVariable(name, tuple(map(str, range(values.max() + 1))))

    domain = Domain([variable(f"x{j}", x) for j, x in enumerate(X.T)], variable("y", y))
    return Table.from_numpy(domain, np.asfortranarray(X, float), y)


def orange_fcbf(case: Case) -> Timed:
    from Orange.preprocess.score import FCBF

    table = _orange_table(case.codes, case.y)
    return best_time(lambda: FCBF().score_data(table))


def orange_cuts(method: str, **parameters: Any) -> Callable[[Case], Timed]:
    def run(case: Case) -> Timed:
        from Orange.preprocess import discretize

        table, cut = _orange_table(case.floats, case.y), getattr(discretize, method)(**parameters)
        return best_time(
            lambda: [cut(table, x).compute_value.points for x in table.domain.attributes]
        )

    return run


def fimdlp(case: Case) -> Timed:
    from fimdlp.mdlp import FImdlp

    model = FImdlp(n_jobs=numba.get_num_threads())
    seconds, edges = best_time(lambda: model.fit(case.floats, case.y).get_cut_points())
    return Timed(seconds, [points[1:-1] for points in edges])


def caimcaim(case: Case) -> Timed:
    from caimcaim import CAIMD

    with contextlib.redirect_stdout(io.StringIO()):
        seconds, model = best_time(lambda: CAIMD(categorical_features=[]).fit(case.floats, case.y))
    return Timed(seconds, [cuts[1:-1] for cuts in model.split_scheme.values()])


def toad_chimerge(case: Case) -> Timed:
    from toad.merge import ChiMerge

    limit = stats.chi2.isf(0.05, case.n_classes - 1)
    columns = np.ascontiguousarray(case.floats.T)
    return best_time(
        lambda: [_below(ChiMerge(x, case.y, min_threshold=limit, balance=False)) for x in columns]
    )


def ckmeans(case: Case) -> Timed:
    from ckmeans import breaks

    columns = np.ascontiguousarray(case.floats.T)
    return best_time(lambda: [_below(breaks(x, 16)) for x in columns])


def _below(cuts: Any) -> np.ndarray:
    """Cuts that send an equal value right, restated in our convention."""
    return np.nextafter(np.asarray(cuts, float), -np.inf)


def _k_bins(strategy: str) -> KBinsDiscretizer:
    return KBinsDiscretizer(16, encode="ordinal", strategy=strategy, subsample=None)


def sklearn_cuts(strategy: str) -> Callable[[Case], Timed]:
    def run(case: Case) -> Timed:
        seconds, model = best_time(lambda: _k_bins(strategy).fit(case.floats))
        return Timed(seconds, [edges[1:-1] for edges in model.bin_edges_])

    return run


def sklearn_bins(case: Case) -> Timed:
    model = _k_bins("uniform").fit(case.floats)
    return best_time(lambda: model.transform(case.floats))


def sklearn_neighbours(case: Case) -> Timed:
    return best_time(lambda: BITS * mutual_info_classif(case.floats, case.y, random_state=0))


def ennemi(case: Case) -> Timed:
    from ennemi import estimate_mi

    options = {"discrete_y": True, "max_threads": numba.get_num_threads()}
    return best_time(lambda: BITS * estimate_mi(case.y, case.floats, **options)[0].clip(0))


def infomeasure_kraskov(case: Case) -> Timed:
    from infomeasure import mutual_information

    scaled = stats.zscore(case.floats)
    options = {"approach": "ksg", "k": 3, "base": 2, "noise_level": 0}
    return best_time(lambda: max(0, mutual_information(scaled[:, :-1], scaled[:, -1], **options)))
