"""Each job: our call through the public API, and what it is timed against."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import agreement as agree
import numpy as np
import peers
import plain
import stand_ins
from inputs import CASES, Case
from sklearn.svm import SVC
from timing import Timed, best_time

import infosift as sift

EVERY = tuple(CASES)
OF_FLOATS = tuple(name for name in CASES if not name.endswith("32 levels"))  # only codes differ


@dataclass
class Rival:
    """`kind` is "peer", "plain" (NumPy or SciPy), "floor" or "stand-in" (a related method)."""

    name: str
    kind: str
    run: Callable[[Case], Timed]
    check: agree.Check | None
    applies: Callable[[Case], bool] = lambda case: True


@dataclass
class Job:
    """`ours` prepares a case and returns the call to time.

    With `by_column`, a slow rival is timed on the first columns, and scaled up.
    """

    name: str
    ours: Callable[[Case], Callable[[], Any]]
    rivals: list[Rival]
    by_column: bool = False
    narrow: Callable[[Case], Case] = lambda case: case
    only: tuple[str, ...] = OF_FLOATS


def timed(function: Callable[[Case], Any]) -> Callable[[Case], Timed]:
    return lambda case: best_time(lambda: function(case))


def peer(name: str, run: Callable[[Case], Timed], check: agree.Check, **options: Any) -> Rival:
    return Rival(name, "peer", run, check, **options)


def numpy(function: Callable[[Case], Any], check: agree.Check, **options: Any) -> Rival:
    return Rival("NumPy/SciPy", "plain", timed(function), check, **options)


def stand_in(name: str, function: Callable[[Case], Any]) -> Rival:
    return Rival(name, "stand-in", timed(function), None)


def fit(model: Callable[[], Any]) -> Callable[[Case], Callable[[], Any]]:
    return lambda case: lambda: model().fit(case.our_floats, case.y)


def fit_codes(model: Any, sized: bool = True) -> Callable[[Case], Callable[[], Any]]:
    return lambda case: (
        lambda: model(*[case.size] * sized, discretizer=None).fit(case.our_codes, case.y)
    )


def transform(model: Callable[[], Any]) -> Callable[[Case], Callable[[], Any]]:
    return lambda case: partial(model().fit(case.our_floats, case.y).transform, case.our_floats)


def fit_predict(model: Callable[[], Any]) -> Callable[[Case], Callable[[], Any]]:
    return lambda case: lambda: model().fit(case.floats, case.y).predict(case.floats)


def kraskov(case: Case) -> Callable[[], float]:
    X, y = case.floats[:, :-1], case.floats[:, -1]
    return partial(
        sift.knn_mutual_information, X, y, mi_estimator="kraskov1"
    )  # the rivals' variant


def related(n_rows: int, n_columns: int) -> Callable[[Case], Case]:
    """Part of a case, with a last column that depends on the first."""

    def narrow(case: Case) -> Case:
        floats = case.floats[:n_rows, :n_columns].copy()
        floats[:, -1] += floats[:, 0]
        return Case(floats, case.y[:n_rows])

    return narrow


def tie_free(case: Case) -> bool:
    """On ties, these rivals follow other conventions or add noise."""
    return not case.has_ties


def short(limit: int) -> Callable[[Case], bool]:
    """For rivals that are quadratic in the rows."""
    return lambda case: len(case.y) <= limit


def first(n_columns: int) -> Callable[[Case], Case]:
    return lambda case: case.head(n_columns)


SORT = Rival("np.sort", "floor", timed(lambda case: np.sort(case.floats, axis=0)), None)
SHAPES = ("small", "wide", "medium", "tall")
same = agree.same_numbers()
kraskov_rivals = [
    peer("infomeasure", peers.infomeasure_kraskov, agree.same_numbers(0.005)),
    numpy(plain.kraskov, agree.same_numbers(1e-6)),
]

# fmt: off
JOBS = [
    Job("MI of coded columns", fit_codes(sift.InformationGain), [
        peer("praznik", peers.praznik("miScores"), same),
        peer("fast-select", peers.fast_select_scores, agree.same_numbers(1e-6)),
        numpy(plain.gain, same)], only=EVERY),
    Job("All pairs", lambda case: partial(sift.information_matrix, case.our_codes), [
        peer("praznik", peers.praznik("miMatrix"), agree.same_pairs),
        peer("fast-select", peers.fast_select_matrix, agree.same_pairs)],
        narrow=first(2000), only=EVERY),
    Job("mRMR", fit_codes(sift.MRMR), [
        peer("praznik", peers.praznik("MRMR"), agree.same_steps)], only=EVERY),
    Job("JMI", fit_codes(sift.JMI), [
        peer("praznik", peers.praznik("JMI"), agree.same_steps),
        numpy(plain.jmi, agree.same_steps, applies=short(100))], only=EVERY),
    Job("CMIM", fit_codes(sift.CMIM), [
        peer("praznik", peers.praznik("CMIM"), agree.same_steps)], only=EVERY),
    Job("FCBF", fit_codes(sift.FCBF, sized=False), [
        peer("Orange", peers.orange_fcbf, agree.same_survivors),
        numpy(plain.fcbf, agree.same_survivors)], only=EVERY),
    Job("MDLP", fit(sift.MDLP), [
        peer("Orange", peers.orange_cuts("EntropyMDL"), agree.same_bins),
        peer("fimdlp", peers.fimdlp, agree.same_bins,
             applies=lambda case: short(5000)(case) and tie_free(case)),
        numpy(plain.mdlp, agree.same_bins)], by_column=True),
    Job("CAIM", fit(sift.CAIM), [
        peer("caimcaim", peers.caimcaim, agree.same_bins,
             applies=lambda case: len(case.y) * case.n_classes <= 15_000 and tie_free(case)
             and case.form is np.ascontiguousarray and case.levels == 8),
        numpy(partial(plain.interdependence, method="CAIM"), agree.same_bins)], by_column=True),
    Job("ChiMerge", fit(sift.ChiMerge), [
        # toad's cuts are not those of R's chiM, which ours equal, so its time is only shown.
        Rival("toad", "stand-in", peers.toad_chimerge, None, short(5000)),
        numpy(plain.chimerge, agree.same_bins)], by_column=True),
    Job("Equal frequency", fit(lambda: sift.EqualFrequency(16)), [
        peer("scikit-learn", peers.sklearn_cuts("quantile"), agree.same_bins, applies=tie_free),
        peer("Orange", peers.orange_cuts("EqualFreq", n=16), agree.same_shares, applies=tie_free),
        SORT], by_column=True),
    Job("Quantizer (LBG)", fit(lambda: sift.LBG(4)), [
        peer("ckmeans", peers.ckmeans, agree.similar_distortion)], by_column=True),
    Job("Quantizer (optimal)", fit(lambda: sift.OptimalQuantizer(4)), [
        peer("ckmeans", peers.ckmeans, agree.same_distortion)], by_column=True),
    Job("Neighbour MI", lambda case: partial(sift.information_scores, case.our_floats, case.y), [
        peer("ennemi", peers.ennemi, agree.same_numbers(0.005), applies=tie_free),
        peer("scikit-learn", peers.sklearn_neighbours, agree.same_numbers(0.005), applies=tie_free),
        ], by_column=True),
    Job("Kraskov, 100,000 pairs", kraskov, kraskov_rivals,
        narrow=related(100_000, 2), only=("tall",)),
    Job("Kraskov, 10,000 x 5", kraskov, kraskov_rivals, narrow=related(10_000, 6), only=("tall",)),

    Job("Equal width", fit(lambda: sift.EqualWidth(16)), [
        peer("scikit-learn", peers.sklearn_cuts("uniform"), agree.same_bins, applies=tie_free),
        Rival("NumPy min and max", "floor", timed(plain.equal_width), None)],
        by_column=True, only=SHAPES),
    Job("Median split", fit(sift.MedianSplit), [SORT], only=SHAPES),
    Job("CACC", fit(sift.CACC), [
        numpy(partial(plain.interdependence, method="CACC"), agree.same_bins)],
        by_column=True, narrow=first(50), only=SHAPES[:3]),
    Job("MID", fit(sift.MID), [numpy(plain.mid, agree.same_bins)], by_column=True, only=SHAPES),
    Job("MIDS", fit(sift.MIDS), [stand_in("NumPy's MID alone", plain.mid)],
        by_column=True, only=SHAPES),
    Job("OptimalMI", fit(lambda: sift.OptimalMI(4)), [
        numpy(plain.optimal_mi, agree.same_information)], by_column=True, only=SHAPES[:2]),
    Job("RRFS", fit_codes(sift.RRFS, sized=False), [numpy(plain.rrfs, agree.same_order)],
        only=SHAPES),
    Job("Fitness filter", fit_codes(sift.FitnessFilter, sized=False), [numpy(plain.fitness, same)],
        narrow=lambda case: case.head(max(13, 1_000_000 // (len(case.y) + 1000))), only=SHAPES),
    Job("Fisher ratio", fit(sift.FisherRatio), [stand_in("SciPy's f_oneway", plain.fisher)],
        only=SHAPES),
    Job("Discretizer transform", transform(lambda: sift.EqualWidth(16)), [
        peer("scikit-learn", peers.sklearn_bins, same, applies=tie_free)], by_column=True),
    Job("Selector transform", transform(sift.MRMR), [
        Rival("SelectKBest", "floor", stand_ins.select_k_best_transform, None)], only=SHAPES),

    Job("DynamicWrapper", fit(lambda: stand_ins.wrapper(sift.HistogramNaiveBayes())), [
        stand_in("a scikit-learn loop", stand_ins.wrapper_loop)], by_column=True, only=SHAPES),
    Job("ForwardMI", fit(lambda: sift.ForwardMI(3)), [
        stand_in("a search on SciPy's tree", stand_ins.forward_mi)],
        narrow=first(13), only=("small", "medium")),
    Job("NeighborhoodRoughSet", fit(lambda: sift.NeighborhoodRoughSet(3)), [
        stand_in("a search on NearestNeighbors", stand_ins.rough_set)], only=("small",)),
    Job("HybridMI", fit(lambda: sift.HybridMI(n_features_to_select=3)), [
        stand_in("SequentialFeatureSelector", stand_ins.sequential)],
        narrow=first(13), only=("small", "medium")),
    Job("AutoSelector", fit(sift.AutoSelector), [stand_in("RFECV", stand_ins.rfecv)],
        only=SHAPES[:3]),
    Job("LinearSVM", fit_predict(sift.LinearSVM), [
        peer("scikit-learn", timed(lambda case: fit_predict(partial(SVC, kernel="linear"))(case)()),
             lambda case, ours, theirs: np.mean(ours == theirs) > 0.99)],
        narrow=lambda case: case.head(20 if len(case.y) > 1000 else 10_000), only=SHAPES[:3]),
    *(Job(model.__name__, fit_predict(model), [stand_in(name, rival)],
          narrow=first(13), only=("small", "medium"))
      for model, name, rival in stand_ins.CLASSIFIERS),
]
# fmt: on
