"""LinearSVM against LIBSVM, closed forms, and its own two solvers against each other."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_wine
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator

from infosift.kernels.models.svm_interior import solve_by_interior_point
from infosift.kernels.models.svm_smo import solve_by_smo
from infosift.models.svm import LinearSVM, fit_svm

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


def noisy_problem(n_rows, n_columns, seed=0):
    random = np.random.default_rng(seed)
    y = np.arange(n_rows) % 2
    return random.normal(size=(n_rows, n_columns)) + y[:, None] / np.sqrt(n_columns), y


def objective(model, X, y):
    margins = (2 * y - 1) * (X @ model.coef_[0] + model.intercept_[0])
    return (model.coef_**2).sum() / 2 + model.C * np.maximum(0, 1 - margins).sum()


@pytest.mark.parametrize("C", [0.001, 1, 10])
@pytest.mark.parametrize("shape", [(6, 1), (400, 1), (300, 8), (60, 40), (30, 500)])
def test_the_plane_is_libsvms(shape, C):
    X, y = noisy_problem(*shape)
    ours, theirs = LinearSVM(C).fit(X, y), SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    np.testing.assert_allclose(ours.coef_, theirs.coef_, atol=1e-3)
    np.testing.assert_allclose(ours.intercept_, theirs.intercept_, atol=1e-3)


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer, load_digits])
def test_min_max_predictions_are_libsvms_on_scaled_columns(load):
    X, y = load(return_X_y=True)
    scaled = MinMaxScaler().fit(X[::2]).transform(X)
    theirs = SVC(kernel="linear", tol=1e-8).fit(scaled[::2], y[::2]).predict(scaled)
    np.testing.assert_array_equal(LinearSVM(min_max=True).fit(X[::2], y[::2]).predict(X), theirs)


def test_both_solvers_find_the_same_weights():
    X, y = noisy_problem(120, 6)
    by_smo, smo_converged = solve_by_smo(X, 2.0 * y - 1, 1.0, 10**6)
    by_interior, interior_converged = solve_by_interior_point(X, 2.0 * y - 1, 1.0)
    assert smo_converged and interior_converged
    np.testing.assert_allclose(by_smo, by_interior, atol=1e-5)


@pytest.mark.parametrize("shape", [(200, 6), (20, 30)])
def test_badly_scaled_columns_reach_a_lower_objective_than_libsvm(shape):
    X, y = noisy_problem(*shape)
    X[:, :3] *= [1e5, 1e3, 1e-4]
    with pytest.warns(Warning, match="terminated early"):
        theirs = SVC(kernel="linear", max_iter=20_000).fit(X, y)
    assert objective(LinearSVM().fit(X, y), X, y) <= objective(theirs, X, y)


def test_units_and_offset_only_rescale_the_plane():
    X, y = noisy_problem(200, 4)
    plain, moved = LinearSVM().fit(X, y), LinearSVM(C=1e-12).fit(X * 1e6 + 1e10, y)
    np.testing.assert_allclose(moved.coef_ * 1e6, plain.coef_, atol=1e-5)


def test_two_points_are_split_in_the_middle_and_a_tie_goes_to_the_first_class():
    model = LinearSVM().fit([[0], [4]], ["a", "b"])
    np.testing.assert_allclose(model.decision_function([[0], [2], [4]]), [-1, 0, 1])
    assert list(model.predict([[1.9], [2], [2.1]])) == ["a", "a", "b"]


@pytest.mark.parametrize("n_columns", [0, 2])
def test_without_information_the_largest_class_wins(n_columns):
    X = np.ones((6, n_columns))
    assert set(fit_svm(X, np.array([0, 1, 1, 1, 2, 2]), min_max=True).predict(X)) == {1}


@pytest.mark.parametrize("settings", [{"C": 0}, {"C": np.nan}, {"C": "1"}, {"min_max": "no"}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=f"{next(iter(settings))} must be"):
        LinearSVM(**settings).fit(*noisy_problem(6, 1))


def test_it_is_a_scikit_learn_estimator():
    check_estimator(LinearSVM(), on_skip=None)
