"""The matrix functions beyond their conformance cases: whole scripts, sizes, Python's side."""

import numpy as np
import pandas as pd
import pytest

import pyimpl
import rref
from pyimpl import r
from pyimpl.values.value import Value
from rref.conformance.bounds import judge_call


def test_a_lesson_in_linear_algebra_prints_as_in_r(session):
    a, b = r.c(1, 2, 3), r.c(4, 5, 6)
    A = r.matrix(r.seq(1, 12), nrow=3, ncol=4)
    M = r.matrix(r.c(2, 1, 1, -3), 2)
    e = r.eigen(M)
    session.run(
        "a = c(1, 2, 3); b = c(4, 5, 6); A = matrix(1:12, nrow = 3, ncol = 4)\n"
        "M = matrix(c(2, 1, 1, -3), 2); e = eigen(M)"
    ).unwrap()
    ported = {
        "a %*% b": a @ b,
        "crossprod(a, b)": r.crossprod(a, b),
        "tcrossprod(a, b)": r.tcrossprod(a, b),
        "A * 2": A * 2,
        "A + A": A + A,
        "A * A": A * A,
        "A %*% t(A)": A @ r.t(A),
        "diag(a)": r.diag(a),
        "diag(A)": r.diag(A),
        "lower.tri(A, diag = FALSE)": r.lower_tri(A, diag=False),
        "A[upper.tri(A, diag = TRUE)]": A.r[r.upper_tri(A, diag=True)],
        "dim(A)": r.dim(A),
        "nrow(A)": r.nrow(A),
        "ncol(A)": r.ncol(A),
        "row(A)": r.row(A),
        "col(A)": r.col(A),
        "qr(A)$rank": r.qr(A).rank,
        "det(M)": r.det(M),
        "solve(M)": r.solve(M),
        "solve(M, c(1, 2))": r.solve(M, r.c(1, 2)),
        "det(M) * solve(M)": r.det(M) * r.solve(M),
        "e$values": e.values,
        "e$vectors %*% diag(e$values) %*% solve(e$vectors)": (
            e.vectors @ r.diag(e.values) @ r.solve(e.vectors)
        ),
    }
    for code, value in ported.items():
        assert rref.compare(value, session.eval(code)).verdict in ("identical", "close"), code
        assert f"{value!r}\n" == session.run(f"print({code})").output, code


@pytest.mark.parametrize("shape", [(200, 60), (40, 70)])
def test_a_large_qr_drops_the_columns_that_r_drops(session, shape):
    rng = np.random.default_rng(1)
    x, y = rng.normal(size=shape), rng.normal(size=shape[0])
    x[:, 2], x[:, 30] = x[:, 0] - x[:, 1], 0
    found, inputs = r.qr(x), {"x": x, "y": y}
    assert rref.compare(found.pivot, session.eval("qr(x)$pivot", inputs)).ok
    assert rref.compare(r.qr_coef(found, y), session.eval("qr.coef(qr(x), y)", inputs)).ok


@pytest.mark.parametrize("shape", [(30, 5), (6, 6), (5, 30)])
def test_svd_has_the_signs_of_r(session, shape):
    x = np.random.default_rng(2).normal(size=shape)
    verdict = rref.compare(r.svd(x), session.eval("svd(x)", {"x": x})).verdict
    assert verdict in ("identical", "close")


def nudged(x):
    return Value(x.type, x.data * np.r_[1 + 1e-6, np.ones(len(x) - 1)], x.attrs)


def test_the_bounds_reject_wrong_answers():
    x = r.as_matrix(r.data("swiss"))
    S, y, q = r.cov(x), r.sweep(x, 2, 1).r[:, 1], r.qr(x)
    calls = {
        "qr.coef": {"qr": r.qr(x.r[:, -1]), "y": y},
        "qr.solve": {"a": x.r[:, -1], "b": y},
        "qr.Q": {"qr": q},
        "qr.resid": {"qr": q, "y": y},
        "chol": {"x": S},
        "chol2inv": {"x": r.chol(S)},
        "backsolve": {"r": r.chol(S), "x": y},
        "det": {"x": S},
        "rcond": {"x": S},
        "ginv": {"X": S},
    }
    for name, arguments in calls.items():
        right = getattr(r, name.replace(".", "_"))(**arguments)
        assert not judge_call(name, arguments, nudged(right), right).ok, name
    for table in (x, r.cbind(x, x)):
        right, wrong = r.qr(table), r.qr(table)
        wrong["qr"] = nudged(wrong["qr"])
        assert not judge_call("qr", {"x": table}, wrong, right).ok
    right, flipped = r.svd(x), r.svd(x)
    flipped["u"], flipped["v"] = -right.u, -right.v
    assert not judge_call("svd", {"x": x}, flipped, right).ok


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    "name", ["qr", "svd", "chol", "chol2inv", "det", "rcond", "cov2cor", "ginv"]
)
def test_the_callers_array_is_left_alone(name, order):
    x = np.array([[4.0, 0.0, 1.0], [0.0, 3.0, 1.0], [1.0, 1.0, 2.0]], order=order)
    value, before = r.as_matrix(x), x.copy()
    getattr(r, name)(x), getattr(r, name)(value)
    assert np.array_equal(x, before)
    assert np.array_equal(np.asarray(value), before)


def test_the_plain_namespace_speaks_pandas_to_callbacks_too():
    table = pd.DataFrame({"a": [1.0, 4.0], "b": [3.0, 2.0]}, index=[10, 20])
    assert pyimpl.apply(table, 1, lambda row: row["a"] - row.min()).to_dict() == {10: 0, 20: 2}
    assert pyimpl.rowSums(table).to_dict() == {10: 4, 20: 6}
    assert pyimpl.outer([1, 5], [2, 3], np.maximum).tolist() == [[2, 3], [5, 5]]
    assert pyimpl.det(table) == pytest.approx(-10)
    assert pyimpl.svd([3, 4]).d.tolist() == [5]
    assert pyimpl.qr_coef(pyimpl.qr(table), [4, 6]).to_dict() == pytest.approx({"a": 1, "b": 1})


def test_written_code_labels_only_where_r_would(session):
    x, m = r.c(1, 2), r.diag(2)
    ported = r.cbind(*r.written(x=x, **{"x + 1": x + 1}, m=m))
    assert rref.compare(ported, session.eval("cbind(x, x + 1, m)", {"x": x, "m": m})).ok
