"""The tables that are timed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from infosift import EqualFrequency, load_dataset

SHAPES = {"small": (270, 13), "wide": (100, 10_000), "medium": (5_000, 500), "tall": (200_000, 50)}


@dataclass
class Case:
    """One input. Rivals get the plain arrays, and we get them in the given `form`."""

    floats: np.ndarray
    y: np.ndarray
    levels: int = 8
    form: Callable[[np.ndarray], Any] = np.ascontiguousarray

    @cached_property
    def codes(self) -> np.ndarray:
        return EqualFrequency(self.levels).fit_transform(self.floats).astype(np.int64, order="C")

    @cached_property
    def our_floats(self) -> Any:
        return self.form(self.floats)

    @cached_property
    def our_codes(self) -> Any:
        return self.form(self.codes)

    @cached_property
    def has_ties(self) -> bool:
        return bool((np.diff(np.sort(self.floats[:, :50], axis=0), axis=0) == 0).any())

    @property
    def n_columns(self) -> int:
        return self.floats.shape[1]

    @property
    def n_classes(self) -> int:
        return int(self.y.max()) + 1

    @property
    def size(self) -> int:
        """How many columns a selector picks."""
        return 50 if self.n_columns >= 50 else self.n_columns // 2

    def head(self, n_columns: int) -> Case:
        if n_columns >= self.n_columns:
            return self
        return replace(self, floats=np.ascontiguousarray(self.floats[:, :n_columns]))


def synthetic(
    n_rows: int, n_columns: int, classes: int = 3, ties: bool = False, **options: Any
) -> Case:
    """Normal noise; in a fifth of the columns its mean moves with the class."""
    rng = np.random.default_rng(2027)
    y = rng.permutation(np.arange(n_rows) % classes)
    floats = rng.normal(size=(n_rows, n_columns))
    means = rng.normal(size=(classes, len(range(0, n_columns, 5))))
    floats[:, ::5] += (means * rng.random(means.shape[1]))[y]
    return Case(floats.round(1) if ties else floats, y, **options)


def real(name: str, **options: Any) -> Case:
    X, y = load_dataset(name, numeric=True)
    return Case(np.ascontiguousarray(X, np.float64), pd.factorize(y)[0], **options)


medium = partial(synthetic, *SHAPES["medium"])
CASES: dict[str, Callable[[], Case]] = {
    **{name: partial(synthetic, *shape) for name, shape in SHAPES.items()},
    "medium, 2 levels, 2 classes": partial(medium, levels=2, classes=2),
    "wide, 32 levels": partial(synthetic, *SHAPES["wide"], levels=32),
    "medium, 32 levels": partial(medium, levels=32),
    "tall, 32 levels": partial(synthetic, *SHAPES["tall"], levels=32),
    "medium, 15 classes": partial(medium, classes=15),
    "medium, ties": partial(medium, ties=True),
    "medium, Fortran": partial(medium, form=np.asfortranarray),
    "medium, DataFrame": partial(medium, form=pd.DataFrame),
    "Basehock": partial(real, "basehock"),
    "Basehock, sparse": partial(real, "basehock", form=sparse.csr_array),
    "SRBCT": partial(real, "srbct"),
    "Spambase": partial(real, "spambase"),
}
