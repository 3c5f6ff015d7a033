"""Matrix algebra on what Python users hold, and at sizes beyond the one-line cases."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

import pyimpl
import rref
from pyimpl import r

CALLS = {
    "eigen(x)": lambda ns, x: ns.eigen(x),
    "eigen(x, TRUE)": lambda ns, x: ns.eigen(x, True),
    "solve(x)": lambda ns, x: ns.solve(x),
    "solve(x, x[, 1] + 1)": lambda ns, x: ns.solve(x, r.as_matrix(x).r[:, 1] + 1),
    "crossprod(x)": lambda ns, x: ns.crossprod(x),
    "tcrossprod(x)": lambda ns, x: ns.tcrossprod(x),
    "x %*% x": lambda ns, x: ns.matmul(x, x),
    "lower.tri(x)": lambda ns, x: ns.lower_tri(x),
    "upper.tri(x, TRUE)": lambda ns, x: ns.upper_tri(x, diag=True),
}
CELLS = [[4, 7, 2], [1, 3, 6], [2, 9, 5]]
HOLDERS = {
    "lists": lambda: CELLS,
    "C": lambda: np.array(CELLS, float),
    "Fortran": lambda: np.array(CELLS, float, order="F"),
    "strided": lambda: np.repeat(np.array(CELLS, float), 2, axis=1)[:, ::2],
    "float32": lambda: np.array(CELLS, np.float32),
    "uint8": lambda: np.array(CELLS, np.uint8) * 20,
    "big-endian": lambda: np.array(CELLS, ">f8"),
    "masked": lambda: np.ma.array(CELLS),
    "complex": lambda: np.array(CELLS) + 1j * np.eye(3),
    "R value": lambda: r.as_matrix(CELLS),
}


def assert_agrees(actual, expected, **tolerance):
    result = rref.compare(actual, expected, **tolerance)
    assert result.ok, str(result)


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("code", CALLS)
def test_both_namespaces_give_rs_answer_and_leave_the_input_alone(session, code, holder):
    x = HOLDERS[holder]()
    before = np.array(x)
    expected = session.eval(code, {"x": x})
    for namespace in (r, pyimpl):
        assert_agrees(CALLS[code](namespace, x), expected)
    assert np.array_equal(np.asarray(x), before)


@pytest.mark.parametrize("dtype", ["float64", "Int64", "float64[pyarrow]"])
@pytest.mark.parametrize("code", CALLS)
def test_a_data_frame_is_a_labelled_matrix(session, code, dtype):
    table = pd.DataFrame(CELLS, index=["p", "q", "s"], columns=["a", "b", "a"]).astype(dtype)
    expected = session.eval(code, {"x": r.as_matrix(table)})
    assert_agrees(CALLS[code](pyimpl, table), expected)


def test_the_operator_follows_r_from_either_side(session):
    x = np.array(CELLS, float)
    assert_agrees(r.as_matrix(x) @ [1, 2, 3], session.eval("x %*% 1:3", {"x": x}))
    assert_agrees(x[0] @ r.as_matrix(x), session.eval("x[1, ] %*% x", {"x": x}))


@pytest.mark.parametrize("imaginary", ["", "+ 1i"])
@pytest.mark.parametrize("order", [199, 200])
def test_inverses_on_both_sides_of_the_switch(session, order, imaginary):
    x = session.eval(f"set.seed(1); x <- matrix(rnorm({order}^2), {order}) {imaginary}")
    assert_agrees(r.solve(x), session.eval("solve(x)"), atol=1e-12)


@pytest.mark.parametrize("damage", ["x[, 7] <- 0", "x <- diag(c(1e-20, 2:250))"])
def test_a_large_singular_matrix_gets_rs_error(session, damage):
    x = session.eval(f"set.seed(1); x <- matrix(rnorm(250^2), 250); {damage}; x")
    with pytest.raises(pyimpl.RError) as caught:
        r.solve(x)
    assert str(caught.value) == session.run("solve(x)").error


@pytest.mark.parametrize("order", [20, 120])
@pytest.mark.parametrize("code", ["crossprod(x)", "tcrossprod(x)", "x %*% x"])
def test_na_nan_and_inf_reach_the_same_elements_as_in_r(session, code, order):
    x = session.eval(
        f"set.seed(1); x <- matrix(runif({order}^2), {order});"
        "x[2, 3] <- NA; x[5, 8] <- NaN; x[11, 13] <- Inf; x[13, 17] <- x[11, 19] <- 0; x"
    )
    assert_agrees(CALLS[code](r, x), session.eval(code))


@pytest.mark.parametrize("function", [pyimpl.crossprod, pyimpl.tcrossprod])
def test_the_product_of_a_matrix_with_itself_is_exactly_symmetric(function):
    product = function(np.random.default_rng(0).normal(size=(301, 67)))
    assert np.array_equal(product, product.T)


@pytest.mark.parametrize(
    ("call", "note"),
    [
        (lambda: pyimpl.eigen(pd.DataFrame({"a": [1, 2], "b": [None, 4]})), "row 1 of column 'b'"),
        (lambda: pyimpl.eigen(np.ones((2, 3))), "2 x 3"),
        (lambda: pyimpl.solve([[1, 2], [2, 4]]), "Column 2"),
        (lambda: pyimpl.matmul(np.ones((2, 3)), np.ones((4, 5))), r"\(2 x 3\) by \(4 x 5\)"),
        (lambda: pyimpl.crossprod(pd.DataFrame({"a": [1], "b": ["u"]})), "'x' is character"),
    ],
)
def test_a_note_names_the_cause(call, note):
    with pytest.raises(pyimpl.RError, match=note):
        call()


def test_labelled_results_can_be_handed_on(session):
    scaled = pyimpl.scale(pyimpl.data("swiss"))
    gram = pyimpl.crossprod(scaled)
    assert pyimpl.isSymmetric(gram) is True
    expected = session.eval("x <- scale(swiss); solve(crossprod(x), crossprod(x[, 6:1], x))")
    assert_agrees(pyimpl.solve(gram, pyimpl.crossprod(scaled.iloc[:, ::-1], scaled)), expected)


def test_nan_from_numpy_is_na(session):
    x = np.array([[1.0, np.nan], [2.0, 3.0]])
    assert_agrees(r.crossprod(x), session.eval("crossprod(cbind(1:2, c(NA, 3)))"))


def test_crossprod_does_not_copy_an_array():
    x = np.ones((50_000, 20))
    tracemalloc.start()
    pyimpl.crossprod(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < x.nbytes / 10


@pytest.mark.parametrize("code", ["eigen(x)", "solve(x)", "crossprod(x)", "x %*% x"])
def test_overflow_gives_no_warning_of_numpys(session, code):
    x = session.eval("x <- diag(c(1e308, 1e200, 1:98)); x[2, 1] <- x[1, 2] <- 1e200; x")
    theirs = session.run(code)
    if theirs.error is None:
        assert_agrees(CALLS[code](r, x), theirs.value)
    else:
        with pytest.raises(pyimpl.RError, match="singular"):
            CALLS[code](r, x)
