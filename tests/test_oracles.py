"""Results of WEKA 3.6.14, R's discretization 1.0.1 and praznik 11.0.0."""

import json
from pathlib import Path

import numpy as np
import pytest

from infosift import CAIM, CMIM, FCBF, JMI, MDLP, MRMR, ChiMerge, InformationGain, load_dataset

ORACLES = {
    path.stem: json.loads(path.read_text())
    for path in sorted((Path(__file__).parent / "oracles").glob("*.json"))
}


def cases(tool):
    return [pytest.param(name, o[tool], id=name) for name, o in ORACLES.items() if tool in o]


def numeric(name):
    X, y = load_dataset(name)
    return X.astype(float), y


def assert_same_cuts(discretizer, expected):
    for ours, theirs in zip(discretizer.cut_points_, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=1e-15)


@pytest.mark.parametrize(("name", "weka"), cases("weka_3.6.14"))
def test_mdlp_gain_and_uncertainty_equal_weka(name, weka):
    X, y = numeric(name)
    assert_same_cuts(MDLP().fit(X, y), weka["mdlp_cuts"])
    gain, fcbf = InformationGain(discretizer=MDLP()).fit(X, y), FCBF(discretizer=MDLP()).fit(X, y)
    np.testing.assert_allclose(gain.scores_, weka["mdlp_gain_bits"], atol=1e-12)
    np.testing.assert_allclose(fcbf.scores_, weka["mdlp_symmetrical_uncertainty"], atol=1e-12)


@pytest.mark.parametrize(("name", "r"), cases("r_discretization_1.0.1"))
def test_chimerge_equals_r(name, r):
    assert_same_cuts(ChiMerge(alpha=0.05).fit(*numeric(name)), r["chimerge_0.05_cuts"])


@pytest.mark.parametrize(("name", "r"), cases("r_discretization_1.0.1"))
def test_caim_equals_r(name, r):
    assert_same_cuts(CAIM().fit(*numeric(name)), r["caim_cuts"])


@pytest.mark.parametrize("selector", [MRMR, JMI, CMIM])
@pytest.mark.parametrize(("name", "praznik"), cases("r_praznik_11.0.0"))
def test_forward_selectors_equal_praznik(name, praznik, selector):
    X, y = numeric(name)
    order = selector(6, discretizer=None).fit(MDLP().fit_transform(X, y), y).order_
    assert order.tolist() == praznik[f"{selector.__name__.lower()}_order_on_mdlp_codes"]
