import numpy as np
import pandas as pd
import pytest

from infosift.files import InputError, TableFile
from infosift.report.roles import assign_roles

N = 100


def problem(target="label", columns=None, **roles):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"x": random.normal(size=N), "label": pd.Categorical(np.repeat(["a", "b"], N // 2))}
    )
    return assign_roles(TableFile(frame.assign(**(columns or {})), []), target, **roles)


LEAK = "left out: row number, and a leak: its order follows the target"
SHUFFLED = np.random.default_rng(1).permutation(N)


@pytest.mark.parametrize(
    ("name", "values", "role"),
    [
        ("n", np.arange(N), LEAK),
        ("n", np.delete(np.arange(N + 3), [5, 6, 70]), LEAK),
        ("n", SHUFFLED, "left out: row number"),
        ("n", pd.Categorical([f"P{i}" for i in range(N)]), "left out: identifier"),
        ("customerId", SHUFFLED**2, "left out: identifier"),
        ("__index_level_0__", SHUFFLED**2, "left out: identifier"),
        ("column_1", SHUFFLED**2, "left out: identifier"),
        ("account", 2**60 + SHUFFLED**2, "left out: identifier"),
        ("nanoseconds", 2**60 + np.arange(N) ** 2, "candidate"),
        ("gappy", pd.array([None, *(2**60 + np.arange(1, N) ** 2)], "Int64"), "candidate"),
        ("n", np.uint64(2**63) + np.arange(N, dtype=np.uint64), LEAK),
        ("paid", SHUFFLED**2, "candidate"),
        ("population", np.arange(N) ** 2, "candidate"),
        ("n", np.ones(N), "left out: constant"),
        ("n", np.full(N, np.nan), "left out: empty"),
        ("ticked", np.where(SHUFFLED < 30, 1, np.nan), "candidate"),
    ],
)
def test_role_of_a_column(name, values, role):
    result = problem(columns={name: values})
    assert result.columns.set_index("column").role[name] == role
    assert (name in result.X) == (role == "candidate")


@pytest.mark.parametrize("option", ["keep", "trusted"])
def test_the_user_overrules_a_suspicion(option):
    assert "n" in problem(columns={"n": np.arange(N)}, **{option: ["N"]}).X


def test_a_copy_of_the_target_is_named():
    assert "one to one" in problem(columns={"code": np.repeat([7, 3], N // 2)}).notes[0]


def test_task_follows_the_target():
    assert problem("x").regression
    assert not problem("grade", {"grade": SHUFFLED % 5}).regression
    assert problem("grade", {"grade": SHUFFLED % 5}, task="regression").regression


def test_rows_without_a_target_stay_only_in_the_reduced_table():
    result = problem("t", {"t": np.where(SHUFFLED < 4, np.nan, SHUFFLED % 2)})
    assert len(result.X) == N - 4
    assert list(result.y.cat.categories) == ["0", "1"]
    assert len(result.frame) == N


def test_time_orders_the_rows():
    result = problem(columns={"day": SHUFFLED}, time="day")
    assert result.X.index.tolist() == np.argsort(SHUFFLED).tolist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"columns": {"label": pd.Categorical(["a"] * N)}}, "single class"),
        ({"target": "x", "task": "classification"}, "too many to be classes"),
        ({"task": "regression"}, "must hold numbers"),
        ({"keep": ["label"]}, "two roles"),
        ({"target": "x", "group": "label"}, "folds need at least 3"),
        ({"columns": {"t": pd.Categorical(list("abcd") * 25)}, "time": "t"}, "dates or numbers"),
        ({"columns": {"x": 1}}, "No column is left"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        problem(**arguments)
