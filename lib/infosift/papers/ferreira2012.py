"""Ferreira and Figueiredo (2012): its data, its U-LBG1, its sampling and its count of bits."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.pipeline import Pipeline

from infosift.columns import Block, estimator_class
from infosift.datasets import load_labelled
from infosift.discretize.dynamic import DynamicWrapper
from infosift.discretize.lbg import LBG
from infosift.discretize.unsupervised import EqualFrequency
from infosift.evaluation.progress import map_parallel
from infosift.kernels import Cuts, Tally
from infosift.kernels.cuts.lbg import MAX_LLOYD_STEPS

Data = Mapping[str, tuple[np.ndarray, np.ndarray]]
Row = dict[str, Any]

# The columns of a result with no datasets, so that a notebook can run on any subset of them.
NO_RUNS = pd.DataFrame(
    columns=["dataset", "run", "method", "error_pct", "held_out_pct", "unweighted_pct"], dtype=float
)


def load(names: Iterable[str]) -> Data:
    """The datasets as numbers, shaped as the paper's Table 1 lists them, under its names for them.

    The paper gives no rule for any of these changes. Missing values become 0.
    """
    data = {}
    for name, (X, y) in load_labelled(names, numeric=True, allow_none=True).items():
        if name == "Abalone":
            y = y >= 10  # rings; this halves the rows
        elif name == "Contraceptive":
            y = y > 1  # any method against none
        elif name == "Spambase":
            X = X.iloc[:, :54]  # without the three counts of capital letters
        elif name == "Lung":
            X = X.drop(columns="a4")  # it has four of the five missing values
        data[name] = np.nan_to_num(X.to_numpy()), pd.factorize(y, sort=True)[0]
    return data


@estimator_class
class ULBG1(LBG):
    """U-LBG1 as printed: stop once the mean *squared* error is `max_distortion` times the range.

    The two sides have different units, so the bits depend on the units of the column.
    """

    bits: int = 7
    max_distortion: float | None = 0.05

    def _limits(self, tally: Tally) -> np.ndarray:
        limits, varies = super()._limits(tally), np.diff(tally.starts) > 1
        ranges = (
            tally.values[tally.starts[1:][varies] - 1] - tally.values[tally.starts[:-1][varies]]
        )
        limits[varies] = np.sqrt(limits[varies] / ranges)
        return limits


class UniformStartLBG(ULBG1):
    """Another reading of "the LBG algorithm": Lloyd's iteration from evenly spaced codewords.

    Nothing is split, and a codeword that attracts no row stays where it is and keeps its bin
    number. This is for dense columns without missing values.
    """

    def _cuts(self, block: Block) -> Cuts:
        return Cuts.of([self._column_cuts(column) for column in block.values])

    def _column_cuts(self, x: np.ndarray) -> np.ndarray:
        for bits in range(1 if self.max_distortion else self.bits, self.bits + 1):
            codebook = x.min() + np.ptp(x) * (np.arange(2**bits) + 0.5) / 2**bits
            bins = np.full(len(x), -1)
            for _ in range(MAX_LLOYD_STEPS):
                cuts = (codebook[:-1] + codebook[1:]) / 2
                bins, previous = np.searchsorted(cuts, x), bins
                if np.array_equal(bins, previous):
                    break
                sizes = np.bincount(bins, minlength=2**bits)
                np.divide(np.bincount(bins, x, 2**bits), sizes, out=codebook, where=sizes > 0)
            if np.mean((x - codebook[bins]) ** 2) <= (self.max_distortion or 0) * np.ptp(x):
                break
        return cuts


class RepeatedQuantiles(EqualFrequency):
    """Another reading of EFB: repeated quantiles stay, so a common value skips bin numbers."""

    def _cuts(self, block: Block) -> Cuts:
        levels = np.arange(1, self.n_bins) / self.n_bins
        return Cuts.of(list(np.quantile(block.values, levels, axis=1).T))


def total_bits(discretizer: Any) -> float:
    """The bits a row, as the paper's totals imply that it counts them.

    A fixed size is charged in full, however few values a column has. DWD is charged each kept
    column's best number of bits, even where the raw column did as well and was kept.
    """
    if isinstance(discretizer, DynamicWrapper):
        return float(np.sum(1 + np.nanargmin(discretizer.costs_[discretizer.support_, 1:], axis=1)))
    if getattr(discretizer, "max_distortion", None):
        return float(discretizer.bits_.sum())
    size = discretizer.get_params()
    if "bits" not in size and "n_bins" not in size:
        return np.nan
    return float(discretizer.n_features_in_ * (size.get("bits") or np.log2(size["n_bins"])))


@dataclass
class Split:
    """One run's training sample, and the whole dataset, without the sample's constant columns."""

    X: np.ndarray
    y: np.ndarray
    train: np.ndarray

    def fit(self, model: Any) -> Any:
        """A clone of the model, fitted to the training sample."""
        return clone(model).fit(self.X[self.train], self.y[self.train])

    def errors(self, predicted: np.ndarray) -> dict[str, float]:
        """Error rates in percent, from a prediction for every row.

        `error_pct` weighs all classes alike, and includes the training rows: it is the mean error
        of a class-balanced test sample drawn without regard to the training sample.
        `held_out_pct` leaves the training rows out; `unweighted_pct` also weighs all rows alike.
        """
        wrong, unseen = predicted != self.y, np.ones(len(self.y), bool)
        unseen[self.train] = False
        return {
            "error_pct": _balanced_pct(wrong, self.y),
            "held_out_pct": _balanced_pct(wrong[unseen], self.y[unseen]),
            "unweighted_pct": 100 * float(wrong[unseen].mean()),
        }


@dataclass(frozen=True)
class Protocol:
    """Repeated random training samples: a share of each class, rounded up, to a most.

    With `equal_classes` every class gives as many rows as one of average size would, and a class
    with fewer repeats its rows.
    """

    runs: int = 10
    random_state: int = 0
    share: float = 0.5
    most: int = 100
    equal_classes: bool = False

    def split(self, X: np.ndarray, y: np.ndarray, run: int) -> Split:
        """The sample of one run."""
        rng, counts = np.random.default_rng([self.random_state, run]), np.bincount(y)
        sizes = np.full(len(counts), counts.mean()) if self.equal_classes else counts
        wanted = np.minimum(np.ceil(self.share * sizes), self.most).astype(int)
        train = np.concatenate(
            [np.resize(rng.permutation(np.flatnonzero(y == c)), n) for c, n in enumerate(wanted)]
        )
        return Split(X[:, np.ptp(X[train], axis=0) > 0], y, train)

    def map(self, rows: Callable[[Split], Iterable[Row]], data: Data, label: str) -> pd.DataFrame:
        """Gather `rows(split)` over every dataset and run, on all cores."""

        def on_run(job: tuple[tuple[str, Any], int]) -> list[Row]:
            (dataset, (X, y)), run = job
            return [{"dataset": dataset, "run": run, **row} for row in rows(self.split(X, y, run))]

        jobs = product(data.items(), range(self.runs))
        gathered = [row for part in map_parallel(on_run, jobs, label) for row in part]
        return pd.DataFrame(gathered) if gathered else NO_RUNS.copy()

    def evaluate(self, models: Mapping[str, Any], data: Data, label: str = "runs") -> pd.DataFrame:
        """One row for each dataset, run and model: a classifier, or a two-step pipeline."""

        def test(split: Split) -> Iterator[Row]:
            for method, model in models.items():
                fitted = split.fit(model)
                row = {"method": method, **split.errors(fitted.predict(split.X))}
                yield row | _sizes(fitted[0]) if isinstance(fitted, Pipeline) else row

        return self.map(test, data, label)


def summarize(runs: pd.DataFrame, by: Iterable[str] = ("dataset", "method")) -> pd.DataFrame:
    """The mean of each quantity over the runs, and the standard deviations of the two errors."""
    groups = runs.drop(columns="run").groupby(list(by), sort=False)
    spread = {f"{name}_sd": groups[f"{name}_pct"].std() for name in ("error", "held_out")}
    return groups.mean().assign(**spread)


def _sizes(discretizer: Any) -> Row:
    sizes = {"total_bits": total_bits(discretizer)}
    if not isinstance(discretizer, DynamicWrapper):
        return sizes
    kept = discretizer.support_.sum()
    raw_pct = 100 * discretizer.raw_.sum() / kept
    return sizes | {"eta": discretizer.kept_fraction, "n_features": kept, "raw_pct": raw_pct}


def _balanced_pct(wrong: np.ndarray, y: np.ndarray) -> float:
    sizes = np.bincount(y)
    return 100 * float(np.mean(np.bincount(y, wrong)[sizes > 0] / sizes[sizes > 0]))
