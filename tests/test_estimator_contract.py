"""What holds for every public discretizer and selector, whatever its method."""

import inspect
import pickle

import numba
import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.base import TransformerMixin, clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import has_fit_parameter

import infosift
from infosift.discretize.base import Discretizer
from infosift.kernels import threads

PUBLIC = [getattr(infosift, name) for name in infosift.__all__]
BASES = [infosift.Discretizer, infosift.Selector, infosift.CountingSelector]
EVERY = [c() for c in PUBLIC if inspect.isclass(c) and hasattr(c, "fit") and c not in BASES]
ESTIMATORS = [e for e in EVERY if isinstance(e, TransformerMixin)]
SELECTORS = [e for e in ESTIMATORS if hasattr(e, "get_support")]
BINNERS = [e for e in ESTIMATORS if isinstance(e, Discretizer) and e.gives_bins]
BINNERS = [e for e in BINNERS if e not in SELECTORS]
CROSS_VALIDATED = {"AutoSelector", "HybridMI"}

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:No features were selected")


def name(estimator):
    return type(estimator).__name__


def each(estimators, but=()):
    return pytest.mark.parametrize("model", [e for e in estimators if name(e) not in but], ids=name)


def sample(seed=0, n_rows=120):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n_rows) % 3)
    X = y[:, None] * [0.6, 0, 1.5, 0, 0.9] + rng.normal(size=(n_rows, 5))
    return np.rint(X * 64) / 64, y  # these survive float32 and a large offset unchanged


def mixed(seed=0):
    X, y = sample(seed)
    frame = pd.DataFrame(
        {
            "float": np.where(X[:, 1] > 1, np.nan, X[:, 2]),
            "text": np.where(X[:, 3] > 1, None, np.where(X[:, 0] > 0.5, "high", "low")),
            "category": pd.Categorical(np.rint(X[:, 4]).clip(0, 2).astype(int).astype(str)),
            "boolean": X[:, 1] > 0,
            "nullable": pd.array(np.where(X[:, 0] > 2, np.nan, np.rint(X[:, 3] * 9)), "Int64"),
            "date": pd.Timestamp("2020-01-01") + pd.to_timedelta(np.rint(X[:, 4] * 64), "D"),
            "constant": 1.0,
            "empty": np.nan,
        }
    )
    return frame, np.array(["a", "b", "c"])[y]


def outcome(model, X, y, **fit):
    """What a fit decided, in a form that does not depend on the units of X."""
    fitted = clone(model).fit(X, y, **fit)
    if hasattr(fitted, "order_"):
        return fitted.order_.tolist()
    bins = fitted.transform(X)
    bins = pd.DataFrame(bins.toarray() if sparse.issparse(bins) else bins)
    return bins.rank(method="dense").fillna(-1).to_numpy().tolist()


@each(EVERY)
def test_scikit_learns_checks(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


@each(EVERY)
def test_the_fitted_attributes_are_the_whole_state(model):
    X, y = sample() if name(model) == "LinearSVM" else mixed()
    y = np.unique(y, return_inverse=True)[1]
    fitted, copy = clone(model).fit(X, y), clone(model)
    vars(copy).update({key: value for key, value in vars(fitted).items() if key.endswith("_")})
    apply = "transform" if model in ESTIMATORS else "predict"
    pd.testing.assert_frame_equal(*(pd.DataFrame(getattr(m, apply)(X)) for m in (copy, fitted)))


@each(BINNERS)
def test_edited_cuts_are_used(model):
    X, y = sample()
    fitted = clone(model).fit(X, y)
    fitted.cut_points_[1] = [0.5, -0.5]
    np.testing.assert_array_equal(fitted.transform(X)[:, 1], np.searchsorted([-0.5, 0.5], X[:, 1]))
    assert fitted.n_bins_[1] == 3
    fitted.cut_points_ = [[0.0]] * 5
    np.testing.assert_array_equal(fitted.transform(X), X > 0)
    fitted.cut_points_ = [[0.0]]
    with pytest.raises(ValueError, match="needs 5 arrays"):
        fitted.transform(X)


@each(ESTIMATORS)
def test_the_container_changes_nothing(model):
    X, y = sample()
    X[X < 0] = 0
    expected = outcome(model, X, y)
    for other in (
        np.asfortranarray(X),
        X.astype(np.float32),
        X.astype(object),
        X.tolist(),
        pd.DataFrame(X, index=range(100, 220)),
        pl.DataFrame(X),
        sparse.csr_matrix(X),
        sparse.coo_array(X),
    ):
        assert outcome(model, other, pd.Series(y)) == expected, type(other)


@each(ESTIMATORS)
def test_sparse_columns_may_be_negative_or_missing(model):
    X, y = sample()
    X[abs(X) < 0.5], X[::7, 2] = 0, np.nan
    assert outcome(model, sparse.csc_array(X), y) == outcome(model, X, y)


@each(ESTIMATORS)
def test_mixed_frames_work_in_pandas_and_polars_and_are_left_unchanged(model):
    X, y = mixed()
    assert outcome(model, pl.from_pandas(X), pl.Series(y)) == outcome(model, X, y)
    fitted = clone(model).set_output(transform="pandas").fit(X, y)
    result = fitted.transform(X)
    assert result.columns.tolist() == fitted.get_feature_names_out().tolist()
    assert "float" in result
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(fitted)).transform(X), result)
    pd.testing.assert_frame_equal(X, mixed()[0])


@each(ESTIMATORS)
@pytest.mark.parametrize("seed", range(2))
def test_units_and_label_names_change_nothing(model, seed):
    X, y = sample(seed)
    expected = outcome(model, X, y)
    assert outcome(model, X * [1e-6, 1, 3, 1e9, 0.1], y) == expected
    assert outcome(model, X, np.array(["z", "a", "m"])[y]) == expected


@each(ESTIMATORS)
def test_an_offset_changes_nothing(model):
    if name(model) == "RRFS":  # the paper's cosine is measured from zero
        model = clone(model).set_params(similarity="correlation")
    X, y = sample()
    assert outcome(model, X + 1e10, y) == outcome(model, X, y)


@each(ESTIMATORS, but=CROSS_VALIDATED)
@pytest.mark.parametrize("seed", range(2))
def test_row_order_changes_nothing(model, seed):
    X, y = mixed(seed)
    rows = np.random.default_rng(seed).permutation(len(y))
    first, second = clone(model).fit(X, y), clone(model).fit(X.iloc[rows], y[rows])
    pd.testing.assert_frame_equal(*(pd.DataFrame(m.transform(X)) for m in (first, second)))


@each(ESTIMATORS)
def test_column_order_only_renumbers(model):
    X, y = sample()
    columns = np.array([3, 0, 4, 2, 1])
    first, second = clone(model).fit(X, y), clone(model).fit(X[:, columns], y)
    if model in SELECTORS:
        np.testing.assert_allclose(second.scores_, first.scores_[columns], atol=1e-9)
        assert columns[second.order_[0]] == first.order_[0]
    else:
        np.testing.assert_array_equal(
            second.transform(X[:, columns]), first.transform(X)[:, columns]
        )


@each(ESTIMATORS)
def test_thread_count_changes_nothing(model, monkeypatch):
    X, y = mixed()
    monkeypatch.setattr(threads, "MIN_BLOCK_NS", 1)
    results = []
    for n_threads in (1, 3):
        monkeypatch.setattr(numba, "get_num_threads", lambda n=n_threads: n)
        scores = getattr(clone(model).fit(X, y), "scores_", np.empty(0))
        results.append((outcome(model, X, y), scores.tobytes()))
    assert results[0] == results[1]


@each([e for e in ESTIMATORS if has_fit_parameter(e, "sample_weight")])
def test_whole_weights_are_repeated_rows(model):
    X, y = mixed()
    weights = np.random.default_rng(0).integers(0, 4, len(y))
    rows = np.arange(len(y)).repeat(weights)
    fits = clone(model).fit(X, y, sample_weight=weights), clone(model).fit(X.iloc[rows], y[rows])
    pd.testing.assert_frame_equal(*(pd.DataFrame(m.transform(X)) for m in fits))


@each(ESTIMATORS)
def test_a_continuous_target_works_or_is_refused(model):
    X, _ = sample()
    y = X[:, 3] + 0.1 * np.random.default_rng(1).normal(size=len(X))
    if model.required_task == "classification":
        with pytest.raises(ValueError, match="continuous"):
            clone(model).fit(X, y)
    elif model in SELECTORS:
        assert clone(model).fit(X, y).order_[0] == 3
    else:
        assert clone(model).fit_transform(X, y).shape == X.shape


@each(ESTIMATORS)
def test_pipelines_and_grid_search(model):
    pipeline = make_pipeline(clone(model), DecisionTreeClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"decisiontreeclassifier__max_depth": [2, 3]}, cv=2)
    assert search.fit(*sample()).best_score_ > 0.45


@each(SELECTORS)
def test_no_signal_gives_finite_scores_and_copies_tie(model):
    rng = np.random.default_rng(0)
    y = np.arange(200) % 2
    assert np.isfinite(clone(model).fit(rng.normal(size=(200, 8)), y).scores_).all()
    x = (y + rng.normal(size=200)).round()
    fitted = clone(model).fit(np.c_[x, x, x], y)
    assert len(set(fitted.scores_)) == 1
    assert fitted.order_.tolist() == sorted(fitted.order_)


@each(SELECTORS)
def test_an_identifier_is_not_chosen_first(model):
    rng = np.random.default_rng(0)
    y = np.arange(1000) % 2
    X = pd.DataFrame(
        {
            "id": [f"row{i}" for i in range(1000)],
            "code": rng.integers(0, 200, 1000).astype(str),
            "weak": y + 1.5 * rng.normal(size=1000),
        }
    )
    assert clone(model).fit(X, y).order_[0] == 2


@each(SELECTORS)
def test_kept_columns_come_first(model):
    X, y = mixed()
    fitted = clone(model).set_params(keep=["boolean"]).fit(X, y)
    assert fitted.order_[0] == 3
    assert len(set(fitted.order_)) == len(fitted.order_) == len(fitted.step_scores_)


@each(BINNERS)
def test_missing_and_out_of_range_values(model):
    x, y = np.arange(90.0), np.arange(90) // 30
    fitted = clone(model).fit(np.c_[x], y)
    gaps = clone(model).fit(np.c_[[*x, np.nan, np.nan]], [*y, 0, 2])
    np.testing.assert_array_equal(gaps.cut_points_[0], fitted.cut_points_[0])
    n_bins = fitted.n_bins_[0]
    assert fitted.transform([[-5], [500], [np.nan]])[:, 0].tolist() == [0, n_bins - 1, n_bins]


@each(BINNERS)
def test_a_dominant_value_does_not_collapse_the_bins(model):
    x = np.c_[[0] * 17 + [4, 5, 6]]
    assert len(np.unique(clone(model).fit_transform(x, x[:, 0] > 0))) >= 2
