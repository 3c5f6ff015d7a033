"""R's values through Python's own syntax."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest

import rref
from pyimpl import RError, r

SETUP = "m <- matrix(1:6 + 0.5, 2); v <- c(a = 1, b = 5); d <- head(iris, 3); l <- list(one = 1, in.side = list(k = 1:3))"
EXPRESSIONS = [
    ("m[, 2:3]", lambda m, **_: m.r[:, 2:3]),
    ("m[-1, ]", lambda m, **_: m.r[-1, :]),
    ("m[2, 3]", lambda m, **_: m.r[2, 3]),
    ("m[1, , drop = FALSE]", lambda m, **_: m.r(drop=False)[1, :]),
    ("v[2:0]", lambda v, **_: v.r[2:0]),
    ("v[v > 2]", lambda v, **_: v.r[v > 2]),
    ("d$Sepal.Width", lambda d, **_: d.Sepal_Width),
    ("l$in.s$k[[2]]", lambda l, **_: l.in_s.k.element[2]),
    ("l[['one']]", lambda l, **_: l["one"]),
    ("2^-v %% 3 - 1 / 0", lambda v, **_: 2**-v % 3 - r.c(1) / 0),
    ("c(1, 10) * m", lambda m, **_: np.array([1.0, 10.0]) * m),
    ("c(1, 10) < m", lambda m, **_: np.array([1.0, 10.0]) < m),
    ("c(1, 10) - v", lambda v, **_: pd.Series([1.0, 10.0]) - v),
    ("c(1, 10) %*% m", lambda m, **_: np.array([1.0, 10.0]) @ m),
    ("!(v > 2) & TRUE", lambda v, **_: ~(v > 2) & True),
    ("c(a = 1, 2)", lambda **_: r.c(r.named("a", 1), 2)),
]


@pytest.fixture
def variables(session):
    session.eval(SETUP)
    return {name: session.eval(name) for name in "mvdl"}


@pytest.mark.parametrize(("code", "python"), EXPRESSIONS)
def test_an_expression_means_what_it_does_in_r(session, variables, code, python):
    result = rref.compare(python(**variables), session.eval(code))
    assert result.verdict == "identical", result


def test_assignments_reach_what_they_name_and_no_copy(session, variables):
    copies = {name: value.copy() for name, value in variables.items()}
    before = {name: session.eval(name) for name in variables}
    m, v, d, listed = variables.values()
    for _ in range(2):
        m.r[1, 2] = 0
        m.r[:, 3] = [7, 8]
        v.r["c"] = 2
        d.Sepal_Length.r[2] = 0
        d.r[3, "Petal.Width"] = 9
        d["new"] = 1
        listed.in_side.k.r[2] = 0.5
        listed.element["two"] = "x"
        listed["three"].r[2] = 1
    session.eval(
        "m[1, 2] <- 0; m[, 3] <- 7:8; v['c'] <- 2; d$Sepal.Length[2] <- 0; d[3, 'Petal.Width'] <- 9;"
        "d$new <- 1; l$in.side$k[2] <- 0.5; l[['two']] <- 'x'; l$three[2] <- 1"
    )
    for name, value in variables.items():
        assert rref.compare(value, session.eval(name)).verdict == "identical"
        assert rref.compare(copies[name], before[name]).verdict == "identical"


def test_what_was_read_earlier_does_not_change():
    m = r.matrix(0, 2, 2)
    m.r[1, 1] = 1
    held = [np.asarray(m), m.r[:, :], r.t(m), r.list(m).element[1], next(iter(m))]
    m.r[1, 1] = 2
    m.r[1, :] = 3
    assert [np.asarray(x).flat[0] for x in held] == [1] * 5


def test_an_attribute_that_was_read_is_a_copy():
    v = r.c(a=1)
    names = r.names(v)
    names.r[1] = "z"
    assert list(np.asarray(r.names(v))) == ["a"]


@pytest.mark.parametrize("target", ["x.r[2, 1]", "x.r[2, :]", "d.r[2, 1]", "d.a.r[2]"])
def test_filling_does_not_copy(target):
    scope = {"x": r.matrix(0, 50, 50), "d": r.data_frame(a=np.zeros(50), b=1)}

    def address():
        held = scope["x"] if target[0] == "x" else scope["d"].data[0]
        return held.data.ctypes.data

    exec(f"{target} = 1; {target} = 2", scope)
    first = address()
    exec(f"{target} = 3", scope)
    assert address() == first


def test_plain_brackets_follow_python():
    x = r.c(3, 9, 4)
    assert x[np.argmax(x)] == 9
    assert x[-1] == 4
    with pytest.raises(TypeError, match=r"x\.r"):
        x[0] = 1
    with pytest.raises(TypeError, match="both ends"):
        x.r[2:]


def test_constants_cannot_be_changed():
    with pytest.raises(TypeError, match="constant"):
        r.pi.r[1] = 3


def test_truth_is_that_of_rs_if():
    with pytest.raises(RError, match="length > 1"):
        bool(r.c(1, 2) > 0)
    with pytest.raises(RError, match="missing value"):
        bool(r.NA)


def test_values_survive_pickle_and_copy(variables):
    for clone in (pickle.loads(pickle.dumps(variables["d"])), copy.deepcopy(variables["d"])):
        assert rref.compare(clone, variables["d"]).verdict == "identical"
