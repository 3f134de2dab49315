"""One leak-free protocol under which any selectors and discretizers can be compared."""

import hashlib
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import RepeatedStratifiedKFold

from infosift.classify.heom import HEOMNeighbors
from infosift.classify.histogram_bayes import HistogramNaiveBayes
from infosift.classify.svm import LinearSVM
from infosift.columns import Table, read_sample
from infosift.select.sampling import sample_rows, split_rows, take_rows
from infosift.study.evaluation import map_parallel
from infosift.study.stability import selection_stability

KEYS = ["dataset", "method", "size"]


def compare_methods(
    methods: Mapping[str, Any],
    datasets: Mapping[str, tuple[Any, Any]],
    *,
    sizes: Sequence[int] | str | None = None,
    classifiers: Mapping[str, Any] | None = None,
    n_splits: int = 3,
    n_repeats: int = 2,
    seed: int = 0,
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
    sizes : list of int, or the name of a method, optional
        How many columns to ask of each method that has ``n_features_to_select``, and of
        ``SelectKBest``; never over half of a dataset's columns. A method with ``order_`` is fitted
        once, at the largest size. A name asks for as many as that method chose in the same fold.
        By default every method runs as given.
    classifiers : mapping of names to classifiers, optional
        By default a linear SVM, histogram naive Bayes and 5 nearest neighbours.
    n_splits, n_repeats, seed : int
        The folds. A dataset gets no more splits than its largest class has rows.
    max_rows : int, optional
        A taller dataset is cut to a fixed random sample of at most this many rows.
    n_jobs : int, default=-1
        Worker processes.

    Returns
    -------
    DataFrame
        A row for each ``dataset``, ``method``, ``size`` (0 if no list is given) and ``classifier``:
        ``error_pct`` over all test rows, mean ``n_features``, Nogueira's ``stability`` (for
        selectors), and the mean CPU ``seconds`` of fitting the method.

    Examples
    --------
    ``compare_methods({"mine": MRMR()}, {"wine": load_dataset("wine")}, sizes=[5])``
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
        table = _read(name, X, y, max_rows)
        widths[name] = table.n_columns
        assert table.target is not None
        most = max(2, int(np.bincount(table.target.labels).max()))
        cv = RepeatedStratifiedKFold(
            n_splits=min(n_splits, most), n_repeats=n_repeats, random_state=seed
        )
        splits = split_rows(cv, table, None, None)
        folds += [_Fold(name, table, *split, methods, sizes, classifiers) for split in splits]
    parts = map_parallel(_Fold.run, folds, "contest", n_jobs=n_jobs)
    return _summarize(pd.DataFrame([row for part in parts for row in part]), widths)


@dataclass
class _Fold:
    dataset: str
    table: Table
    train: np.ndarray
    test: np.ndarray
    methods: Mapping[str, Any]
    sizes: Sequence[int] | str | None
    classifiers: Mapping[str, Any]

    def run(self) -> list[dict[str, Any]]:
        assert self.table.target is not None
        self.X, self.y = _fill_gaps(self.table.dense().T, self.train), self.table.target.labels
        self._mistakes: dict[bytes, dict[str, int]] = {}
        half = max(1, self.table.n_columns // 2)
        listed = [] if isinstance(self.sizes, str) else self.sizes or []
        counts: dict[int, int | None] = {size: min(size, half) for size in listed} or {0: None}
        rows = []
        for name in sorted(self.methods, key=lambda name: name != self.sizes):
            try:
                outcomes = list(self._outcomes(self.methods[name], counts))
            except Exception as error:
                error.add_note(f"While testing {name!r} on {self.dataset!r}.")
                raise
            if name == self.sizes:
                counts = {0: outcomes[0]["n_features"]}
            rows += [{"dataset": self.dataset, "method": name, **row} for row in outcomes]
        return rows

    def _outcomes(self, method: Any, counts: dict[int, int | None]) -> Iterator[dict[str, Any]]:
        parameter = _size_parameter(method)
        fitted_count: Any = "not fitted"
        order = None
        for size, asked in sorted(counts.items(), reverse=True):
            count = asked if parameter else None
            if order is None and count != fitted_count:
                entry = "drop" if count == 0 else method
                fitted, Z, seconds = self._fit(entry, {parameter: count} if count else {})
                fitted_count, order = count, getattr(fitted, "order_", None)
            selected: Any = (
                fitted.get_support(indices=True) if hasattr(fitted, "get_support") else None
            )
            shown: Any = Z
            if order is not None and count is not None:
                shown, selected = Z[:, np.isin(selected, order[:count])], order[:count]
            for classifier, n_errors in self._count_mistakes(shown).items():
                yield {
                    "size": size,
                    "classifier": classifier,
                    "n_errors": n_errors,
                    "n_test": len(self.test),
                    "n_features": shown.shape[1],
                    "selected": selected,
                    "seconds": seconds,
                }

    def _fit(self, method: Any, parameters: dict[str, Any]) -> tuple[Any, np.ndarray, float]:
        """The method fitted on the training rows, its output for all rows, and the time taken."""
        if isinstance(method, str):
            return None, self.X if method == "passthrough" else self.X[:, :0], 0.0
        method = clone(method).set_params(**parameters)
        if method.get_params().get("categorical_features", "absent") is None:
            method.set_params(categorical_features=self.table.categorical)
        with warnings.catch_warnings():
            # An empty selection is an outcome, scored as the majority class.
            warnings.filterwarnings("ignore", "Nothing is informative|No features were selected")
            started = process_time()
            method.fit(self.X[self.train], self.y[self.train])
            seconds = process_time() - started
            output = method.transform(self.X)
        return method, np.asarray(getattr(output, "toarray", lambda: output)(), float), seconds

    def _count_mistakes(self, Z: np.ndarray) -> dict[str, int]:
        key = hashlib.sha256(Z.tobytes()).digest()  # methods often agree
        if key not in self._mistakes:
            seen, unseen = self.y[self.train], self.y[self.test]
            self._mistakes[key] = {}
            for name, classifier in self.classifiers.items():
                predicted = np.bincount(seen).argmax()
                if Z.shape[1]:
                    predicted = clone(classifier).fit(Z[self.train], seen).predict(Z[self.test])
                self._mistakes[key][name] = int(np.count_nonzero(predicted != unseen))
        return self._mistakes[key]


def _check_entries(methods: Any, datasets: Any, classifiers: Any, sizes: Any) -> None:
    for name, value in {
        "methods": methods,
        "datasets": datasets,
        "classifiers": classifiers,
    }.items():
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


def _read(name: str, X: Any, y: Any, max_rows: int | None) -> Table:
    table = read_sample(X, y)
    assert table.target is not None
    table.target.require_classes(f"The contest on {name!r}")
    rows = sample_rows(np.arange(table.n_rows), max_rows, 1)
    # Thousands of column names would be copied to a worker for every fold.
    table.names = None
    return take_rows(table, rows)


def _size_parameter(method: Any) -> str:
    if isinstance(method, SelectKBest):
        return "k"
    return "n_features_to_select" if hasattr(method, "n_features_to_select") else ""


def _fill_gaps(X: np.ndarray, train: np.ndarray) -> np.ndarray:
    for column in np.flatnonzero(np.isnan(X).any(axis=0)):
        known = X[train, column][~np.isnan(X[train, column])]
        X[np.isnan(X[:, column]), column] = np.median(known) if len(known) else 0.0
    return X


def _summarize(folds: pd.DataFrame, widths: dict[str, int]) -> pd.DataFrame:
    groups = folds.groupby([*KEYS, "classifier"], sort=False)
    table = groups[["n_features", "seconds"]].mean()
    table.insert(0, "error_pct", 100 * groups["n_errors"].sum() / groups["n_test"].sum())
    table["stability"] = [
        np.nan
        if any(selection is None for selection in selections)
        else selection_stability(selections, widths[key[0]])
        for key, selections in groups["selected"]
    ]
    return table.reset_index()
