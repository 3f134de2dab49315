"""LBG against a slow twin in exact arithmetic, and against known quantizers."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import norm

from infosift import LBG


def mean(cell):
    return sum(cell) / len(cell)


def squared_error(cell):
    centre = mean(cell)
    return sum((value - centre) ** 2 for value in cell)


def slow_lloyd(cells):
    while True:
        centres = [mean(cell) for cell in cells]
        moved = [[] for _ in cells]
        for value in sum(cells, []):  # noqa: RUF017
            distances = [abs(value - centre) for centre in centres]
            moved[distances.index(min(distances))].append(value)
        if moved == cells:
            return cells
        cells = [cell for cell in moved if cell]


def slow_lbg(column, bits, limit):
    values = sorted(map(Fraction, column))
    cells = [values]
    for bit in range(1, bits + 1):
        while len(cells) < min(2**bit, len(set(values))):
            worst = sorted(cells, key=squared_error, reverse=True)[: 2**bit - len(cells)]
            finer = []
            for cell in cells:
                point = mean(cell) if cell in worst else cell[-1]
                finer += [[v for v in cell if v <= point], [v for v in cell if v > point]]
            cells = slow_lloyd([cell for cell in finer if cell])
        error = sum(map(squared_error, cells)) / len(values)
        if limit and error <= (Fraction(limit) * (values[-1] - values[0])) ** 2:
            break
    return [float(mean(left) + mean(right)) / 2 for left, right in pairwise(cells)]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(st.integers(-5, 5) | st.integers(-300, 300), min_size=2, max_size=30),
    st.integers(1, 4),
    st.sampled_from([None, 1 / 8, 1 / 32]),
)
def test_equals_slow_twin(column, bits, limit):
    fitted = LBG(bits, limit).fit(np.array(column, float)[:, None])
    np.testing.assert_allclose(fitted.cut_points_[0], slow_lbg(column, bits, limit), atol=1e-9)


def test_finds_the_lloyd_max_quantizer_of_a_normal():
    x = norm.ppf((np.arange(20_000) + 0.5) / 20_000)[:, None]
    np.testing.assert_allclose(LBG(2).fit(x).cut_points_[0], [-0.9816, 0, 0.9816], atol=2e-3)


@pytest.mark.parametrize(("scale", "offset"), [(1e-200, 0), (1e200, 0), (0.1, 7), (1, 1e10)])
def test_units_change_nothing(scale, offset):
    X = np.random.default_rng(0).poisson([3, 30, 300], (200, 3)).astype(float)
    model = LBG(6, max_distortion=0.03)
    np.testing.assert_array_equal(model.fit_transform(X * scale + offset), model.fit_transform(X))


def test_a_common_value_wastes_no_bins():
    x = np.r_[np.zeros(500), 1000 + np.arange(40.0)][:, None]
    assert len(np.unique(LBG(4).fit_transform(x))) == 16


def test_bits_follow_the_distortion_limit():
    # An even spread has a root mean squared error of range / (sqrt(12) * bins).
    X = np.c_[np.linspace(0, 1, 1024), np.arange(1024) % 2, np.ones(1024), np.full(1024, np.nan)]
    assert LBG(8, max_distortion=0.05).fit(X).bits_.tolist() == [3, 1, 0, 0]


@pytest.mark.parametrize("bad", [{"bits": 0}, {"bits": 40}, {"max_distortion": np.nan}])
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        LBG(**bad).fit([[1.0], [2.0]])
