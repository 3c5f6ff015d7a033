import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings

import pyimpl
import rref

X = np.random.default_rng(0).normal(size=(6, 3))
SINGULAR = {"a": np.ones((2, 2))}


class Refused(Exception):
    pass


def refuse(a):
    raise Refused("singular")


def refuse_key(a):
    raise KeyError("a")


def unpack(a):
    (_,) = a


@pytest.mark.parametrize(
    "port",
    [lambda a: np.linalg.inv(a), refuse, refuse_key, functools.partial(refuse), pyimpl.solve],
)
def test_both_sides_refusing_agrees(port):
    assert "both refuse" in str(rref.check(port, "solve(a)", SINGULAR))


@pytest.mark.parametrize(
    ("port", "error"),
    [
        (lambda a: undefined, NameError),  # noqa: F821
        (lambda b: b, TypeError),
        (lambda a: a.inverse(), AttributeError),
        (lambda a: a[5], IndexError),
        (lambda a: 1 / 0, ZeroDivisionError),
        (unpack, ValueError),
    ],
)
def test_a_fault_of_the_port_is_no_refusal(port, error):
    with pytest.raises(error):
        rref.check(port, "solve(a)", SINGULAR)


@pytest.mark.parametrize("code", ["solve(", "slove(a)", "solve(b)", "nowhere::solve(a)", "base::slove(a)", "det(a, 1)(2)", "nchar(a, tipe = 1)", "source('nothing.R')", "solve(df)", "swiss[, 'nope']", "a[, 'nope']"])  # fmt: skip
def test_unsound_r_code_is_an_error_of_the_test(code):
    with pytest.raises(rref.BadRCode):
        rref.check(refuse, code, SINGULAR)


def test_one_side_failing_is_a_mismatch():
    with pytest.raises(rref.Mismatch, match="Python raises"):
        rref.check(refuse, "a", SINGULAR)
    with pytest.raises(rref.Mismatch, match="exactly singular"):
        rref.check(np.ones((2, 2)), "solve(a)", SINGULAR)


def test_checks_share_no_variables():
    rref.check(1, "kept <- 1")
    with pytest.raises(rref.BadRCode):
        rref.check(1, "kept")


def test_r_sees_the_inputs_as_they_were_before_the_port_changed_them():
    def doubling(x):
        x *= 2
        return x

    with pytest.raises(rref.Mismatch):
        rref.check(doubling, "x", {"x": X.copy()})


@dataclass
class Fit:
    n_obs: int
    means: np.ndarray


class Pair(NamedTuple):
    n_obs: int
    means: np.ndarray


@pytest.mark.parametrize("kind", [dict, Fit, Pair])
def test_records_are_judged_against_lists(kind):
    code = "list(n.obs = nrow(x), means = colMeans(x))"
    assert rref.check(kind(n_obs=6, means=X.mean(0)), code, {"x": X}).ok
    with pytest.raises(rref.Mismatch, match=r"\$n.obs: Python has 5, R has 6"):
        rref.check(kind(n_obs=5, means=X.mean(0)), code, {"x": X})


TURN = np.linalg.qr(X[:3])[0]
SHUFFLE = [3, 1, 5, 0, 2, 4]
GROUPS = "list(cluster = c(1, 1, 2, 3, 3, 3), size = c(2, 1, 3))"
FRAME = "data.frame(k = c('a', 'b', 'b'), v = c(1, 2, 3))"
DECLARED = [
    ("column_signs", "x", X * [1, -1, -1], X * [[1], [-1], [1], [1], [1], [1]]),
    ("column_signs", "x[, 1]", -X[:, 0], abs(X[:, 0])),
    ("column_signs", "list(a = x, b = 2 * x)", {"a": -X, "b": -2 * X}, {"a": -X, "b": 2 * X}),
    ("row_order", "x", X[SHUFFLE] * (1 + 1e-13), np.sort(X, axis=0)),
    ("row_order", "c(a = 1, b = 2)", pd.Series({"b": 2, "a": 1}), pd.Series({"b": 1, "a": 2})),
    ("row_order", FRAME, pd.DataFrame({"k": list("bab"), "v": [3, 1, 2]}), pd.DataFrame({"k": list("bab"), "v": [1, 3, 2]})),
    ("row_order", "c(1, 1, 2)", [2, 1, 1], [2, 2, 1]),
    (["row_order", "column_signs"], "x", X[SHUFFLE] * [1, -1, 1], X[SHUFFLE][:, ::-1]),
    ("row_order", "data.frame(v = c(3, 1, 2))[c(2, 3, 1), , drop = FALSE]", pd.DataFrame({"v": [2, 1, 3]}, [2, 1, 0]), pd.DataFrame({"v": [2, 1, 3]}, [1, 2, 0])),
    ("relabelling", "data.frame(id = 1:3, k = c(1, 1, 2))", pd.DataFrame({"id": [1, 2, 3], "k": [1, 1, 0]}), pd.DataFrame({"id": [9, 8, 7], "k": [1, 1, 2]})),
    ("relabelling", "list(year = c(2001, 2001, 2002), k = c(1, 1, 2))", {"year": [2001, 2001, 2002], "k": [1, 1, 0]}, {"year": [2000, 2000, 2001], "k": [1, 1, 2]}),
    ("relabelling", "c(1, 1, 2, 3)", [2, 2, 0, 1], [2, 2, 0, 0]),
    ("relabelling", "factor(c('a', 'a', 'b'))", [7, 7, 0], [7, 1, 0]),
    ("relabelling", GROUPS, {"cluster": [2, 2, 0, 1, 1, 1], "size": [1, 3, 2]}, {"cluster": [2, 2, 0, 1, 1, 1], "size": [2, 1, 3]}),
    ("rotation", "x", X @ TURN, X @ TURN * 1.001),
    ("rotation", "cbind(x[, 1:2], 0)", (X * [1, 1, 0]) @ TURN, X @ TURN),
]  # fmt: skip


@pytest.mark.parametrize(("up_to", "code", "right", "wrong"), DECLARED)
def test_a_declared_freedom_allows_that_and_no_more(up_to, code, right, wrong):
    assert rref.check(right, code, {"x": X}, up_to=up_to).verdict == "equivalent"
    for actual, freedom in ((right, ()), (wrong, up_to)):
        with pytest.raises(rref.Mismatch):
            rref.check(actual, code, {"x": X}, up_to=freedom)


def test_an_unknown_freedom_is_refused():
    with pytest.raises(ValueError, match="column_signs"):
        rref.check(1, "1", up_to="signs")


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(rref.strategies.frames())
def test_strategies_serve_check(x):
    rref.check(pyimpl.scale, "scale(x)", {"x": x})


@pytest.mark.parametrize(("wrong", "code"), [(7, "3"), ({"size": [5, 9, 1]}, "list(size = 3:5)")])
def test_counts_are_not_labels(wrong, code):
    with pytest.raises(rref.Mismatch):
        rref.check(wrong, code, up_to="relabelling")


def test_tripping_over_shapes_agrees_only_where_r_objects_to_them():
    assert rref.check(lambda x: x @ x, "x %*% x", {"x": X}).ok
    with pytest.raises(rref.Mismatch, match="different reasons"):
        rref.check(lambda x: x @ x, "stop('must be positive')", {"x": X})


@pytest.mark.parametrize("code", ["as.Date('2020-01-02')", "as.POSIXct('2020-01-02', tz = 'UTC')"])
def test_times_must_be_equal(code):
    assert rref.check(pd.to_datetime(["2020-01-02"]), code).ok
    with pytest.raises(rref.Mismatch):
        rref.check(pd.to_datetime(["2020-01-02 00:00:01"]), code)


def test_a_row_or_a_column_matches_a_vector():
    assert rref.check(X.mean(0, keepdims=True), "colMeans(x)", {"x": X}).ok
    assert rref.check(X[:, :1], "x[, 1]", {"x": X}).ok
    with pytest.raises(rref.Mismatch):
        rref.check(X, "c(x)", {"x": X})


def test_a_field_named_d_is_not_taken_for_singular_values():
    with pytest.raises(rref.Mismatch):
        rref.check({"d": [1, 3e-16]}, "list(d = c(1, 1e-20))")


@pytest.mark.parametrize(
    ("wrong", "code", "guess"), [([0.1, 0.4], "c(0.2, 0.8)", "divisor"), (2, "4", "square")]
)
def test_a_half_is_not_blamed_on_rarer_slips(wrong, code, guess):
    with pytest.raises(rref.Mismatch) as caught:
        rref.check(wrong, code)
    assert guess not in str(caught.value)


def test_a_categorical_must_have_the_levels_in_rs_order():
    labels, code = ["control", "High", "High"], "factor(c('control', 'High', 'High'))"
    assert rref.check(labels, code).ok
    assert rref.check(pd.Categorical(labels, ["control", "High"]), code).ok
    assert rref.check(pd.Categorical([5, 2, 2]), code, up_to="relabelling").ok
    with pytest.raises(rref.Mismatch, match="levels"):
        rref.check(pd.DataFrame({"f": pd.Categorical(labels)}), f"data.frame(f = {code})")
