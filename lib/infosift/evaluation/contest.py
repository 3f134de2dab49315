"""One leak-free protocol under which any selectors and discretizers can be compared."""

import hashlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, clone
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import RepeatedStratifiedKFold

from infosift.columns import TableLike, Target, Vector, read_sample
from infosift.evaluation.progress import map_parallel
from infosift.evaluation.stability import selection_stability
from infosift.models import Fold, Trial, cross_validate, sample_rows, split_rows, summarize
from infosift.models.heom import HEOMNeighbors
from infosift.models.histogram_bayes import HistogramNaiveBayes
from infosift.models.svm import LinearSVM
from infosift.select.base import EmptySelectionWarning

KEYS = ["dataset", "method", "asked", "classifier"]


def compare_methods(
    methods: Mapping[str, BaseEstimator | str],
    datasets: Mapping[str, tuple[TableLike, Vector]],
    *,
    sizes: Sequence[int] | str | None = None,
    classifiers: Mapping[str, BaseEstimator] | None = None,
    n_splits: int = 3,
    n_repeats: int = 2,
    random_state: int = 0,
    max_rows: int | None = None,
    n_jobs: int = -1,
) -> pd.DataFrame:
    """Test selectors or discretizers, with everything fitted inside repeated stratified folds.

    The folds depend only on the dataset and the arguments that shape them, so the rows of separate
    calls can be joined. Methods receive floats: categories as codes, and each gap as the median of
    the training rows. One with a ``categorical_features`` parameter is told the categories.

    Parameters
    ----------
    methods : mapping of names to transformers
        ``"passthrough"`` stands for all features, and ``"drop"`` for the majority class.
    datasets : mapping of names to (X, y)
        Each y must hold classes.
    sizes : list of int, or the name of a method, optional
        How many columns to ask of each method that has ``n_features_to_select``, and of
        ``SelectKBest``; never over half of a dataset's columns. A method with ``order_`` is fitted
        once, at the largest size. A name asks for as many as that method chose in the same fold.
        By default every method runs as given.
    classifiers : mapping of names to classifiers, optional
        By default a linear SVM, histogram naive Bayes and 5 nearest neighbours.
    n_splits, n_repeats, random_state : int
        The folds. A dataset gets no more splits than its largest class has rows.
    max_rows : int, optional
        A taller dataset is cut to a fixed random sample of at most this many rows.
    n_jobs : int, default=-1
        Worker processes.

    Returns
    -------
    DataFrame
        A row for each ``dataset``, ``method``, ``asked`` (an entry of the list `sizes`, or else 0)
        and ``classifier``: ``error_pct`` over all test rows, mean ``n_features``, the mean CPU
        ``seconds`` of fitting the method, and Nogueira's ``stability`` (for selectors). ``size`` is
        the number of columns that the method really had; it is 0 if that differs between the
        folds, or if no list is given.

    Examples
    --------
    >>> from infosift import MRMR, compare_methods, load_dataset
    >>> wine = {"wine": load_dataset("wine")}
    >>> compare_methods({"mRMR": MRMR()}, wine, sizes=[5], n_jobs=1)["error_pct"].round().tolist()
    [3.0, 4.0, 4.0]
    """
    if classifiers is None:
        classifiers = {
            "SVM": LinearSVM(min_max=True),
            "naive Bayes": HistogramNaiveBayes(),
            "k-NN": HEOMNeighbors(5),
        }
    _check_entries(methods, datasets, classifiers, sizes)
    folds, widths = [], {}
    for name, (X, y) in datasets.items():
        table = read_sample(X, y, task="classification", method=f"The contest on {name!r}")
        table.names = None  # Thousands of names would be copied to a worker for every fold.
        table = table.take_rows(sample_rows(np.arange(table.n_rows), max_rows, 1))
        widths[name] = table.n_columns
        most = max(2, int(table.class_totals.max()))
        cv = RepeatedStratifiedKFold(
            n_splits=min(n_splits, most), n_repeats=n_repeats, random_state=random_state
        )
        labels = Target(table.target.labels, False)
        folds += [Fold((name, table), labels, *split) for split in split_rows(cv, labels)]
    mapper = partial(map_parallel, description="contest", n_jobs=n_jobs)
    rows = pd.DataFrame(
        cross_validate(partial(_trials, methods, sizes, classifiers), folds, mapper)
    )
    stability = [
        np.nan if any(s is None for s in chosen) else selection_stability(chosen, widths[key[0]])
        for key, chosen in rows.groupby(KEYS, sort=False)["selected"]
    ]
    summary = summarize(rows, KEYS)[["error_pct", "n_features", "seconds"]]
    steady = rows.groupby(KEYS, sort=False)["n_features"].nunique() == 1
    size = summary["n_features"].where(steady, 0).round().astype(int).to_numpy()
    summary = summary.assign(stability=stability).reset_index()
    summary.insert(3, "size", np.where(summary["asked"] > 0, size, 0))
    return summary


def _trials(methods: Any, sizes: Any, classifiers: Any, fold: Fold) -> Iterator[Trial]:
    dataset, table = fold.X
    fold = replace(fold, X=_fill_gaps(table.dense().T, fold.train))
    listed = [] if isinstance(sizes, str) else sizes or []
    half = max(1, table.n_columns // 2)
    counts: dict[int, int | None] = {size: min(size, half) for size in listed} or {0: None}
    predictions: dict[bytes, list[np.ndarray]] = {}  # methods often agree
    for name in sorted(methods, key=lambda name: name != sizes):
        try:
            for entries, Z in _outputs(methods[name], counts, fold, table.categorical):
                if (key := hashlib.sha256(Z.tobytes()).digest()) not in predictions:
                    shown, columns = replace(fold, X=Z), [range(Z.shape[1])]
                    predictions[key] = [shown.predict(c, columns)[0] for c in classifiers.values()]
                entries |= {"dataset": dataset, "method": name, "n_features": Z.shape[1]}
                for classifier, predicted in zip(classifiers, predictions[key], strict=True):
                    yield entries | {"classifier": classifier}, predicted
        except Exception as error:
            error.add_note(f"While testing {name!r} on {dataset!r}.")
            raise
        if name == sizes:
            counts = {0: entries["n_features"]}


def _outputs(
    method: Any, counts: dict[int, int | None], fold: Fold, categorical: np.ndarray
) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    """At each size, from the largest: what was measured, and the method's output for all rows."""
    parameter = "k" if isinstance(method, SelectKBest) else "n_features_to_select"
    fitted_count: int | None = -1
    order = None
    for size, asked in sorted(counts.items(), reverse=True):
        count = asked if hasattr(method, parameter) else None
        if order is None and count != fitted_count:
            entry = "drop" if count == 0 else method
            parameters = {parameter: count} if count else {}
            fitted, Z, seconds = _fit(entry, parameters, fold, categorical)
            fitted_count, order = count, getattr(fitted, "order_", None)
        selected = fitted.get_support(indices=True) if hasattr(fitted, "get_support") else None
        shown = Z
        if order is not None and selected is not None and count is not None:
            shown, selected = Z[:, np.isin(selected, order[:count])], order[:count]
        yield {"asked": size, "selected": selected, "seconds": seconds}, shown


def _fit(
    method: Any, parameters: dict[str, Any], fold: Fold, categorical: np.ndarray
) -> tuple[Any, np.ndarray, float]:
    """The method fitted on the training rows, its output for all rows, and the time taken."""
    if isinstance(method, str):
        return None, fold.X if method == "passthrough" else fold.X[:, :0], 0.0
    method = clone(method).set_params(**parameters)
    if method.get_params().get("categorical_features", "absent") is None:
        method.set_params(categorical_features=categorical)
    # An empty selection is an outcome, scored as the majority class.
    with warnings.catch_warnings(action="ignore", category=EmptySelectionWarning):
        started = process_time()
        method.fit(fold.X[fold.train], fold.y_train)
        seconds, output = process_time() - started, method.transform(fold.X)
    return (
        method,
        np.asarray(output.toarray() if sparse.issparse(output) else output, float),
        seconds,
    )


def _check_entries(methods: Any, datasets: Any, classifiers: Any, sizes: Any) -> None:
    for name, value in dict(methods=methods, datasets=datasets, classifiers=classifiers).items():
        if not isinstance(value, Mapping) or not value:
            raise ValueError(f"{name} must be a dict with at least one named entry.")
    for name, method in methods.items():
        if method not in ("drop", "passthrough") and not hasattr(method, "fit_transform"):
            raise ValueError(f'{name!r} is neither a transformer, "passthrough" nor "drop".')
    if isinstance(sizes, str):
        valid = sizes in methods
    else:
        valid = sizes is None or (
            np.ndim(sizes) == 1 and all(isinstance(size, int) and size > 0 for size in sizes)
        )
    if not valid:
        raise ValueError(f"sizes must be a list of counts or a method's name, not {sizes!r}.")


def _fill_gaps(X: np.ndarray, train: np.ndarray) -> np.ndarray:
    for column in np.flatnonzero(np.isnan(X).any(axis=0)):
        known = X[train, column][~np.isnan(X[train, column])]
        X[np.isnan(X[:, column]), column] = np.median(known) if len(known) else 0.0
    return X
