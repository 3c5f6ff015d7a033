"""R makes both the right answer and the wrong one; `compare` must tell them apart."""

import numpy as np
import pandas as pd
import pytest

import rref

SETUP = """
m <- cov(swiss); fit <- prcomp(swiss, scale. = TRUE); e <- eigen(m)
flip <- function(x, j) { x[, j] <- -x[, j]; x }
turn <- function(x, j, a = 0.7) { x[, j] <- x[, j] %*% matrix(c(cos(a), sin(a), -sin(a), cos(a)), 2); x }
set <- function(.x, ...) { .x[names(list(...))] <- list(...); .x }
twice <- eigen(diag(4) + 1 + diag(c(3, 0, 0, 0)))
wide <- prcomp(t(swiss[1:9, 1:4]))
general <- eigen(matrix(c(1, 2, -3, 1, 0, 2, 5, 1, 1), 3))
scales <- eigen(diag(c(1e12, 2, 1)))
"""

WRONG = [
    ("m", "`[<-`(m, 2, 3, m[2, 3] * (1 + 1e-6))", '["Agriculture", "Examination"]'),
    ("m", "`rownames<-`(m, NULL)", "dimnames(result)[[1]]"),
    ("m", "unname(m)", "dimnames(result)"),
    ("m", "`[<-`(m, , 1:2, m[, 2:1])", "elements differ"),
    ("m", "c(m)", "6 x 6 double matrix"),
    ("m", "structure(m, extra = 1)", "no such attribute"),
    ("c(1, NaN)", "c(1, NA)", "Python has NA, R has NaN"),
    ("c(1, NA)", "c(1, NaN)", "Python has NaN, R has NA"),
    ("c(1, Inf)", "c(1, -Inf)", "[2]"),
    ("c(1, Inf)", "c(1, 1e308)", "[2]"),
    ("c(1e308, 1)", "c(-1e308, 1)", "[1]"),
    ("1e-12", "2e-12", "Python has 2e-12"),
    ("c(0.5, 1e-20)", "c(0.5, 3e-20)", "[2]"),
    ("0", "1e-300", "R has 0"),
    ("1:3", "c(1, 2, 3)", "integer"),
    ("TRUE", "1L", "logical"),
    ("c('a', NA)", "c('a', 'NA')", "[2]"),
    ("1 + 2i", "1 - 2i", "1-2i"),
    ("complex(real = Inf, imaginary = 1)", "complex(real = Inf, imaginary = 2)", "Inf"),
    ("NULL", "list()", "NULL"),
    ("list(a = 1, b = 2)", "list(b = 2, a = 1)", "names"),
    ("factor(c('a', 'b'))", "factor(c('a', 'b'), c('b', 'a'))", "levels"),
    ("iris[1:3, ]", "`rownames<-`(iris[1:3, ], 2:4)", "row.names"),
    ("y ~ x", "y ~ z", "y ~ z"),
    ("list2env(list(a = 1))", "list2env(list(a = 2))", "environment"),
    ("scale(swiss)", "`attr<-`(scale(swiss), 'scaled:scale', 1:6 + 0)", "scaled:scale"),
    ("fit", "set(fit, rotation = flip(fit$rotation, 2))", "$x["),
    ("fit", "set(fit, x = flip(fit$x, 2))", "$x["),
    ("fit", "set(fit, rotation = `[<-`(fit$rotation, , 1:2, fit$rotation[, 2:1]))", "$rotation"),
    ("fit", "set(fit, rotation = `[<-`(fit$rotation, 5, 2, fit$rotation[5, 2] + 1e-6))", '$rotation["Catholic", "PC2"]'),
    ("fit", "set(fit, rotation = turn(fit$rotation, 1:2), x = turn(fit$x, 1:2))", "$rotation"),
    ("fit", "set(fit, sdev = fit$sdev * sqrt(46 / 47))", "$sdev"),
    ("e", "set(e, vectors = e$vectors * 2)", "$vectors"),
    ("e", "set(e, vectors = e$vectors * 0)", "$vectors"),
    ("e", "set(e, values = rev(e$values), vectors = e$vectors[, 6:1])", "$values"),
    ("eigen(diag(c(1, -1)))", "set(e, values = c(-1, 1), vectors = diag(2)[, 2:1])", "$values"),
    ("twice", "set(twice, vectors = turn(twice$vectors, 2:3))", "$vectors"),
    ("twice", "set(twice, vectors = twice$vectors[, c(1, 2, 3, 3)])", "$vectors"),
    ("scales", "set(scales, vectors = scales$vectors[, c(1, 3, 2)])", "$vectors"),
    ("wide", "set(wide, rotation = `[<-`(wide$rotation, , 4, wide$rotation[, 1]))", "$rotation"),
    ("general", "set(general, vectors = Conj(general$vectors))", "$vectors"),
]  # fmt: skip

RIGHT = [
    ("fit", "fit", "identical", ""),
    ("c(NA, NaN)", "c(NA_real_ + 1, -NaN)", "identical", ""),
    ("data.frame(a = 1:3)", "data.frame(a = 1:5)[1:3, , drop = FALSE]", "identical", ""),
    ("0", "-0", "close", ""),
    ("m", "m * (1 + 1e-12)", "close", ""),
    ("wide", "set(wide, sdev = c(wide$sdev[1:3], 0))", "close", "rounding noise"),
    ("fit", "set(fit, rotation = flip(fit$rotation, 2), x = flip(fit$x, 2))", "equivalent", "PC2"),
    ("e", "set(e, vectors = flip(e$vectors, c(1, 6)))", "equivalent", "column 1, 6"),
    ("twice", "set(twice, vectors = turn(twice$vectors, 3:4))", "equivalent", "repeated"),
    ("general", "set(general, vectors = general$vectors * 1i)", "equivalent", "sign"),
    ("wide", "set(wide, rotation = `[<-`(wide$rotation, , 4, MASS::Null(wide$rotation[, 1:3])[, 2]))", "equivalent", "value 0"),
]  # fmt: skip


@pytest.fixture
def value(session):
    session.eval(SETUP)
    return session.eval


@pytest.mark.parametrize(("right", "wrong", "named"), WRONG)
def test_a_wrong_answer_is_rejected_with_its_place(value, right, wrong, named):
    result = rref.compare(value(wrong), value(right))
    assert result.verdict == "different"
    assert not result
    assert named in str(result)


@pytest.mark.parametrize(("right", "other", "verdict", "named"), RIGHT)
def test_a_right_answer_gets_its_verdict(value, right, other, verdict, named):
    result = rref.compare(value(other), value(right))
    assert result.verdict == verdict, result
    assert named in str(result)


TABLE = pd.DataFrame({"a": [1.0, 2.0], "b": [3.0, 4.0]}, index=["u", "v"])
R_MATRIX = "cbind(a = c(u = 1, v = 2), b = 3:4)"
PLAIN = [
    (np.array([[1, 3], [2, 4]]), R_MATRIX, True),
    (np.array([[1, 2], [3, 4]]), R_MATRIX, False),
    (np.array([1, 2, 3, 4]), R_MATRIX, False),
    (TABLE, R_MATRIX, True),
    (TABLE, f"as.data.frame({R_MATRIX})", True),
    (TABLE.to_numpy(), f"as.data.frame({R_MATRIX})", True),
    (pd.DataFrame(TABLE.to_numpy()), R_MATRIX, True),
    (TABLE.rename(columns={"a": "c"}), R_MATRIX, False),
    (TABLE.set_axis(["v", "u"]), R_MATRIX, False),
    (TABLE.set_axis(["v", "u"]), f"as.data.frame({R_MATRIX})", False),
    (TABLE[["b", "a"]], R_MATRIX, False),
    (pd.Series([5.0, 7.0], index=[1, 2]), "c(`2` = 5, `3` = 7)", True),
    (pd.Series([5.0, 7.0], index=[1, 3]), "c(`2` = 5, `3` = 7)", False),
    ([np.nan, np.nan], "c(NA, NaN)", True),
    ([np.nan, 1.0], "c(0, 1)", False),
    (11, "c(1, 2) %*% c(3, 4)", True),
    ([1.0, 2.0], "cbind(1:2)", True),
    (np.array([[1.0, 2.0]]), "cbind(1:2)", False),
    ([True, False], "c(1, 0)", False),
    (["a", None], "factor(c('a', NA))", True),
    ([1, 2], "factor(c('a', 'b'))", False),
    ({"b_c": [1, 2], "a": "x"}, "list(a = 'x', b.c = 1:2)", True),
    ({"a": "x"}, "list(a = 'x', b.c = 1:2)", False),
    ({"b": 2, "a": 1}, "c(a = 1, b = 2)", True),
    ({"b": 1, "a": 2}, "c(a = 1, b = 2)", False),
    ([np.ones(2), np.zeros(2)], "list(c(1, 1), c(0, 0))", True),
    ([], "1", False),
    (None, "NA", False),
    (None, "NULL", True),
]


@pytest.mark.parametrize(("actual", "code", "agrees"), PLAIN)
def test_a_plain_value_is_judged_on_what_it_can_carry(session, actual, code, agrees):
    result = rref.compare(actual, session.eval(code))
    assert result.ok == agrees, result


def test_numpy_eigenvectors_are_judged_up_to_sign(value):
    values, vectors = np.linalg.eigh(np.asarray(value("m")))
    assert rref.compare({"values": values[::-1], "vectors": -vectors[:, ::-1]}, value("e")).ok
    assert not rref.compare({"values": values, "vectors": vectors}, value("e")).ok


def test_tolerances_are_the_users_to_give():
    assert rref.compare(1.001, 1.0, rtol=0.01).verdict == "close"
    assert rref.compare(1e-13, 0.0, atol=1e-12).verdict == "close"
    with pytest.raises(ValueError, match="rtol"):
        rref.compare(1.0, 2.0, rtol=float("nan"))
