import re
import tracemalloc
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.preprocessing import KBinsDiscretizer

from infosift import CMIM, FCBF, JMI, MDLP, MRMR, RRFS, FitnessFilter, InformationGain
from tests import naive

FORWARD = {
    "gain": InformationGain,
    "difference": MRMR,
    "quotient": partial(MRMR, scheme="quotient"),
    "jmi": JMI,
    "cmim": CMIM,
}
quick = settings(max_examples=15, deadline=None, derandomize=True)
samples = st.builds(naive.coded_sample, st.integers(0, 9999), st.sampled_from([12, 40, 150]))


@pytest.mark.parametrize("name", FORWARD)
@quick
@given(sample=samples, keep=st.sampled_from([[], [4], [5, 1]]))
def test_forward_selectors_equal_their_twin(name, sample, keep):
    order, steps = naive.forward(name, *sample, 5, keep)
    fitted = FORWARD[name](5, discretizer=None, keep=keep).fit(*sample)
    assert fitted.order_.tolist() == order
    np.testing.assert_allclose(fitted.step_scores_, steps, rtol=1e-9, atol=1e-11)


def test_lazy_cmim_equals_its_twin_past_the_first_batch():
    X, y = naive.coded_sample(0, 60, 150, levels=2, n_classes=2)
    assert CMIM(8, discretizer=None).fit(X, y).order_.tolist() == naive.forward("cmim", X, y, 8)[0]


@quick
@given(samples)
def test_threshold_selectors_equal_their_twins(sample):
    assert FCBF(discretizer=None).fit(*sample).order_.tolist() == naive.fcbf(*sample)
    rrfs = RRFS(max_similarity=0.7, discretizer=None).fit(*sample)
    assert rrfs.order_.tolist() == naive.rrfs(*sample, 0.7)
    fitted, fitness = FitnessFilter(discretizer=None).fit(*sample), naive.fitness(*sample)
    np.testing.assert_allclose(fitted.scores_, fitness, atol=1e-11)
    assert fitted.order_.tolist() == [j for j in naive.ranking(fitness) if fitness[j] > -1e-11]


def test_fitness_takes_other_measures_and_follows_another_selector():
    X, y = naive.coded_sample(0, 150, 8)
    first = InformationGain(4, discretizer=None)
    fitted = FitnessFilter(
        -1, relevance="mutual_information", redundancy=naive.su, after=first, discretizer=None
    ).fit(X, y)
    columns = first.fit(X, y).get_support(indices=True)
    assert sorted(fitted.order_) == columns.tolist()
    np.testing.assert_allclose(fitted.scores_[columns], naive.fitness(X[:, columns], y, naive.mi))


def test_an_automatic_fitness_threshold_separates_signal_from_noise():
    rng = np.random.default_rng(0)
    y = np.arange(300) % 2
    X = rng.normal(size=(300, 30)) + np.outer(y, np.arange(30) < 4) * 2
    fitted = FitnessFilter("auto").fit(X, y)
    assert sorted(fitted.order_) == [0, 1, 2, 3]
    assert fitted.scores_[4:].max() < fitted.threshold_ < fitted.scores_[:4].min()


def test_fitness_never_keeps_a_one_bin_column():
    y = np.arange(20) % 2
    fitted = FitnessFilter(-0.1, discretizer=MDLP()).fit(np.c_[np.arange(20), y], y)
    assert fitted.order_.tolist() == [1]


@pytest.mark.parametrize("selector", [MRMR(2), MRMR(2, scheme="quotient"), JMI(2), CMIM(2), FCBF()])
def test_a_copy_is_redundant_also_to_a_kept_column(selector):
    a, b = np.arange(200) % 2, np.arange(200) // 2 % 2
    X = pd.DataFrame({"a": a, "copy": a, "b": b})
    assert selector.fit(X, 2 * a + b).order_.tolist() == [0, 2]
    assert selector.set_params(keep=["copy"]).fit(X, 2 * a + b).order_.tolist() == [1, 2]


@pytest.mark.parametrize("name", FORWARD)
@pytest.mark.parametrize("seed", range(3))
def test_identifiers_and_noise_rank_below_a_weak_column(name, seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(0, 2, 1000)
    X = pd.DataFrame(
        {
            "id": [f"row{i}" for i in range(1000)],
            "code": pd.Categorical(rng.integers(0, 200, 1000)),
            "number": rng.integers(0, 200, 1000),
            "float": rng.normal(size=1000),
            "flag": rng.integers(0, 2, 1000),
            "strong": y + rng.normal(size=1000),
            "weak": y + 2 * rng.normal(size=1000),
        }
    )
    assert FORWARD[name](2).fit(X, y).order_.tolist() == [5, 6]


def test_a_many_levelled_column_that_matters_is_found():
    rng = np.random.default_rng(0)
    town = rng.integers(0, 200, 1000)
    X = pd.DataFrame({"weak": town % 2 + 2 * rng.normal(size=1000), "town": town.astype(str)})
    assert InformationGain(1).fit(X, town % 2).order_.tolist() == [1]


def test_any_transformer_can_discretize():
    X, y = naive.coded_sample(0, 150, levels=30)
    bins = KBinsDiscretizer(3, encode="ordinal", strategy="uniform")
    expected = [naive.mi(x, y) for x in bins.fit_transform(X).T]
    np.testing.assert_allclose(InformationGain(discretizer=bins).fit(X, y).scores_, expected)


def test_a_sparse_matrix_is_not_densified():
    rng = np.random.default_rng(0)
    y = np.arange(20_000) % 2
    noise = sparse.random_array((20_000, 20_000), density=2e-4, random_state=rng)
    X = sparse.hstack([noise, sparse.csc_array(np.c_[y])], format="csr")
    MRMR(3).fit(X[:50, -9:], y[:50])  # compiles
    tracemalloc.start()
    order = MRMR(3).fit(X, y).order_
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert order[0] == 20_000
    assert peak < 20_000**2 / 8  # less than one bit a cell


@pytest.mark.parametrize(
    ("selector", "message"),
    [
        (MRMR(0), "n_features_to_select"),
        (MRMR(scheme="ratio"), "difference"),
        (MRMR(discretizer="mdlp"), "discretizer must be"),
        (MRMR(keep=["nope"]), "keep holds 'nope'"),
        (MRMR(1, keep=[0, 1]), "fewer than the 2 columns"),
        (RRFS(similarity="angle"), "cosine"),
        (FitnessFilter(relevance="mi"), "mutual_information"),
    ],
)
def test_a_bad_parameter_is_named(selector, message):
    with pytest.raises(ValueError, match=message):
        selector.fit(*naive.coded_sample(0, 30))


@pytest.mark.parametrize(
    ("selector", "reason"),
    [
        (FitnessFilter(), r"fittest column, 'x\d', has a relevance of 0.0.* threshold of 0\."),
        (FitnessFilter(discretizer=MDLP()), "no candidate has any relevance"),
        (FitnessFilter(after=FCBF(0.9)), "FCBF, which runs before it, left no candidate"),
        (FCBF(0.9), "not above the threshold of 0.9"),
        (RRFS(discretizer=MDLP()), "may all be constant"),
    ],
)
def test_an_empty_selection_says_why_in_fit(selector, reason):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(300, 1)) + rng.normal(size=(300, 4)) / 2).add_prefix("x")
    with pytest.warns(UserWarning, match="No features were selected") as caught:
        selector.fit(X, np.arange(300) % 2)
    assert len(selector.order_) == 0
    assert re.search(reason, str(caught[-1].message))
