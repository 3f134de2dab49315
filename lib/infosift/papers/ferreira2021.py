"""The data and the evaluation of Ferreira and Figueiredo (2021), on the fitness filter."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from infosift.columns import estimator_class
from infosift.datasets import load_labelled
from infosift.evaluation.evaluate import class_folds
from infosift.evaluation.progress import map_parallel
from infosift.kernels.models.svm import ON_THE_PLANE
from infosift.models import Fold, Trial, cross_validate, summarize
from infosift.models.svm import Planes, fit_svm
from infosift.select import Coding, CountingSelector, Problem, best_first
from infosift.select.fitness import RESOLUTION, FitnessFilter
from infosift.select.rrfs import keep_dissimilar
from infosift.study.verdicts import judge

# The paper's errors are those of KEEL's copies of these two.
KEEL_COPIES = {"heart": "heart_keel", "sonar": "sonar_keel"}

Numbers = tuple[pd.DataFrame, pd.Series]


def load(names: str | Iterable[str]) -> dict[str, Numbers]:
    """The datasets under the paper's labels, with all columns numeric and 0 for a missing value."""
    names = [names] if isinstance(names, str) else names
    loaded = load_labelled([KEEL_COPIES.get(name, name) for name in names], numeric=True)
    return {label: (X.fillna(0), y) for label, (X, y) in loaded.items()}


@estimator_class
class PooledRRFS(CountingSelector):
    """RRFS as the paper's sizes imply: it only looks at the `pool` most relevant columns.

    Unlike `RRFS`, it never looks further to replace a column that it skips, and it keeps a column
    whose codes are constant if its values are not all zero.
    """

    pool: int | None = None
    _: KW_ONLY
    max_similarity: float = 0.8
    relevance: str = "mutual_information"
    discretizer: Coding = None

    def _choose(self, problem: Problem) -> tuple[list[int], np.ndarray]:
        relevance, values = problem.relevance(self.relevance), problem.table.dense()
        ranking = best_first(relevance, [])[: self.pool]
        products = values @ values.T
        lengths = np.sqrt(products.diagonal())

        def cosine(a: int, b: int) -> float:
            return abs(products[a, b]) / (lengths[a] * lengths[b])

        order = keep_dissimilar(ranking[lengths[ranking] > 0], cosine, self.max_similarity)
        return order, relevance


@dataclass(frozen=True)
class TrainingRows:
    """The training rows of a fold, after its discretizer. Selectors never see the test rows."""

    X: np.ndarray
    y: np.ndarray

    @property
    def columns(self) -> np.ndarray:
        """The positions of all the columns."""
        return np.arange(self.X.shape[1])

    def select(self, selector: Any, among: np.ndarray | None = None) -> np.ndarray:
        """Fit `selector` to the columns `among`, and return its positions in X, best first."""
        among = self.columns if among is None else np.sort(among)
        return among[selector.fit(self.X[:, among], self.y).order_] if len(among) else among


def fit_enough(fitted: FitnessFilter, threshold: float) -> np.ndarray:
    """What a fitted filter would select at a threshold above its own, without counting again."""
    return fitted.order_[fitted.step_scores_ >= threshold - RESOLUTION]


Choice = Callable[[TrainingRows], Mapping[str, np.ndarray]]


def evaluate_subsets(
    choose: Choice,
    data: Mapping[str, Numbers],
    discretizer: Any,
    cv: Any,
    C: float = 1.0,
) -> pd.DataFrame:
    """Test WEKA's linear SVM on each named subset of columns that `choose` gives for a fold.

    It equals `evaluate` on a pipeline for each subset. But a fold is discretized once, one
    selector's result can feed another, and methods that agree share an SVM.

    Returns a row for each dataset and method: the mean ``n_features``, ``error_pct``, and the
    ``least_error_pct`` and ``most_error_pct`` that breaking ties in other ways gives: a test row
    may lie exactly on a plane, or split the vote. An empty subset predicts the largest class.
    """
    if not C > 0:
        raise ValueError(f"C must be positive, not {C!r}.")
    columns = ["n_features", "error_pct", "least_error_pct", "most_error_pct"]
    tables: dict[tuple[str, str], pd.Series] = {}
    for dataset, (X, y) in data.items():
        folds = class_folds(np.asarray(X, np.float64), np.unique(y, return_inverse=True)[1], cv)
        mapper = partial(map_parallel, description=dataset)
        rows = pd.DataFrame(cross_validate(partial(_trials, choose, discretizer, C), folds, mapper))
        table, n_test = summarize(rows), rows["n_test"].mean()
        table[columns[2:]] = 100 * table[["least", "most"]] / n_test
        tables |= {(dataset, method): row for method, row in table[columns].iterrows()}
    index = pd.MultiIndex.from_tuples(tables, names=["dataset", "method"])
    return pd.DataFrame(list(tables.values()), index, columns)


def _trials(choose: Choice, discretizer: Any, C: float, fold: Fold) -> Iterator[Trial]:
    values = fold.X if discretizer is None else fold.fit(discretizer).transform(fold.X)
    train, test, truth = values[fold.train], values[fold.test], fold.target.values[fold.test]
    outcomes = {}
    for method, chosen in choose(TrainingRows(train, fold.y_train)).items():
        columns = np.sort(chosen)
        if (key := columns.tobytes()) not in outcomes:
            planes = fit_svm(train.take(columns, axis=1), fold.y_train, C, min_max=True)
            rows = test[:, columns]
            outcomes[key] = _errors_over_ties(planes, rows, truth), planes.predict(rows)
        ties, predicted = outcomes[key]
        yield {"method": method, "n_features": len(columns), **ties}, predicted


def _errors_over_ties(planes: Planes, X: np.ndarray, y: np.ndarray) -> dict[str, int]:
    """The errors if all ties go to the true class, and if none does."""
    other_side = planes._replace(intercepts=planes.intercepts + 2 * ON_THE_PLANE)
    votes = np.array([planes.votes(X), other_side.votes(X)])
    could_win = (votes == votes.max(axis=2, keepdims=True)).any(axis=0)
    is_true = planes.classes == y[:, None]
    never_right = ~(could_win & is_true).any(axis=1)
    return {"least": int(never_right.sum()), "most": int((could_win & ~is_true).any(axis=1).sum())}


def second_opinion(rows: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """Set the `results` of an experiment beside those ledger `rows` that it computed again.

    `rows` hold the published values as printed, and a column ``run`` with each one's method in
    `results`. A published size is ``reached`` if the experiment gives it exactly. A published
    error is if it lies within the experiment's range over ties, and ``nearly reached`` if it lies
    within one point of that range.
    """
    joined = rows.join(results, on=["dataset", "run"], how="inner")
    is_error = joined["quantity"] == "error_pct"
    low, high = (joined[f"{end}_error_pct"].round(2) for end in ("least", "most"))
    published = joined["published"].astype(float)
    gap = (published - published.clip(low, high)).abs()
    sizes = zip(joined["published"], joined["n_features"], strict=True)
    same_size = [judge("n_features", printed, size) == "exact" for printed, size in sizes]
    return joined[["table", "dataset", "method", "quantity", "published", "ours"]].assign(
        experiment=joined["error_pct"].where(is_error, joined["n_features"]),
        least=low.where(is_error),
        most=high.where(is_error),
        outcome=np.select(
            [np.where(is_error, gap == 0, same_size).astype(bool), is_error & (gap <= 1)],
            ["reached", "nearly reached"],
            "missed",
        ),
    )
