"""Every rule rejects a value with one element off by a millionth, on well-conditioned input."""

import numpy as np
import pytest

import rref
from pyimpl.values import build
from pyimpl.values.extract import dollar
from pyimpl.values.indexing import replace_field
from pyimpl.values.value import Value
from rref.comparison.parts import parts_of, with_parts
from rref.conformance import runner
from rref.conformance.bounds import judge_call, ruled_functions
from rref.conformance.catalogue import Case

SETUP = (
    "library(vegan)",
    "library(MASS)",
    "x <- matrix(rnorm(24), 8)",
    "y <- rnorm(8)",
    "s <- cov(x) + diag(3:1)",
    "a <- s + upper.tri(s)",
    "counts <- matrix(rpois(32, 6) + 1, 8)",
    "d <- data.frame(u = y, f = ordered(rep(1:4, 2)))",
)
CALLS = {
    **{name: [f"{name}(x)"] for name in ("scale", "cov", "cor", "var")},
    "%*%": ["x %*% s"],
    "crossprod": ["crossprod(x)"],
    "tcrossprod": ["tcrossprod(x, s)"],
    "solve": ["solve(a)", "solve(qr(a), 1:3)"],
    "eigen": ["eigen(s)", "eigen(a)", "eigen(diag(3) + 1)", "eigen(rbind(c(1, -2), c(3, 1)))"],
    "prcomp": ["prcomp(x, scale. = TRUE)", "prcomp(x, rank. = 2)"],
    "predict": ["predict(prcomp(x), x)"],
    "princomp": ["princomp(x)"],
    "cmdscale": ["cmdscale(dist(x))", "cmdscale(dist(x), eig = TRUE, x.ret = TRUE)", "cmdscale(dist(x, 'manhattan'), add = TRUE)", "cmdscale(dist(x), add = TRUE)"],
    "qr": ["qr(x)", "qr(a)", "qr(x, LAPACK = TRUE)"],
    "svd": ["svd(x)", "svd(x, 0, 0)"],
    "qr.coef": ["qr.coef(qr(x), y)"],
    "qr.solve": ["qr.solve(a)"],
    "qr.Q": ["qr.Q(qr(x))"],
    "qr.X": ["qr.X(qr(x))"],
    "qr.qy": ["qr.qy(qr(x), y)"],
    "qr.qty": ["qr.qty(qr(x), y)"],
    "qr.resid": ["qr.resid(qr(x), y)"],
    "qr.fitted": ["qr.fitted(qr(x), y)"],
    "chol": ["chol(s)"],
    "chol2inv": ["chol2inv(chol(s))"],
    "backsolve": ["backsolve(a, 1:3)"],
    "forwardsolve": ["forwardsolve(a, 1:3)"],
    "det": ["det(a)", "det(diag(40) + 1)"],
    "determinant": ["determinant(a)"],
    "cov.wt": ["cov.wt(x, cor = TRUE)"],
    "rcond": ["rcond(a)"],
    "ginv": ["ginv(x)"],
    "model.matrix": ["model.matrix(~ u + f, d)"],
    "lm": ["lm(u ~ f, d)", "lm(u ~ v + w, data.frame(u = y, v = x[, 1], w = x[, 2]))"],
    "aov": ["aov(u ~ f, d)"],
    "manova": ["manova(cbind(u, v = u^2) ~ f, d)"],
    "summary": ["summary(manova(x ~ seq_len(8)))"],
    "poly": ["poly(y, 2)"],
    "qf": ["qf(c(0.1, 0.9), 3, 10)", "qf(0.9, 3, Inf)"],
    "qt": ["qt(c(0.1, 0.9), c(0.5, 4))"],
    "dnorm": ["dnorm(y, log = TRUE)"],
    "dt": ["dt(y, 3, log = TRUE)"],
    "dchisq": ["dchisq(1:3, 3, log = TRUE)"],
    "df": ["df(1:3, 3, 10, log = TRUE)"],
    "density": ["density(y, kernel = 'triangular')"],
    "uniroot": ["uniroot(cos, c(0, 3), tol = 1e-10)"],
    "optimize": ["optimize(cos, c(2, 5), tol = 1e-10)", "optimize(sin, lower = 0, upper = 3, maximum = TRUE, tol = 1e-10)"],
    "rda": ["rda(counts)", "rda(counts, x)"],
    "vegdist": ["vegdist(counts, 'horn')", "vegdist(counts, 'chord')"],
    "scores": ["scores(rda(counts, x), display = 'all')"],
}  # fmt: skip


@pytest.fixture(scope="module")
def cases():
    with rref.Session() as own_session:
        yield runner.CaseRunner(own_session)


def spoiled(value):
    """The value with one element moved, for the first, the largest and the last of each part."""
    for place, part in parts_of(value):
        if part.type in ("double", "complex") and len(part) and np.isfinite(part.data).all():
            sizes = np.abs(part.data)
            for position in {0, int(sizes.argmax()), len(part) - 1}:
                data = part.data.copy()
                data[position] += 1e-6 * max(sizes[position], 1)
                changed = {place.path: Value(part.type, data, part.attrs)}
                yield place.cell(part, position), with_parts(value, changed)


def test_every_rule_is_tried():
    assert {*CALLS, "load"} == set(ruled_functions())


@pytest.mark.parametrize(("name", "code"), [(n, c) for n, codes in CALLS.items() for c in codes])
def test_a_wrong_element_is_rejected(cases, monkeypatch, name, code):
    calls = []
    monkeypatch.setattr(runner, "judge_call", lambda *call: calls.append(call) or judge_call(*call))
    assert cases.run(Case(code, setup=SETUP)).result.ok
    ((called, arguments, actual, expected),) = calls
    wrong = list(spoiled(actual))
    assert called == name
    assert wrong
    assert [at for at, value in wrong if judge_call(name, arguments, value, expected).ok] == []


def never_called(x):
    raise AssertionError("a rule called the user's function")


def moved(value, **changes):
    for name, change in changes.items():
        name = name.replace("_", ".")
        part = dollar(value, name)
        value = replace_field(value, name, Value(part.type, part.data + change))
    return value


def test_a_root_is_free_only_within_the_tolerance(session):
    expected = session.eval("uniroot(cos, c(0, 3))")

    def verdict(given=None, **changes):
        arguments = {"f": never_called, "interval": [0, 3], **(given or {})}
        return judge_call("uniroot", arguments, moved(expected, **changes), expected).verdict

    assert verdict(root=1e-4, f_root=-1e-4, iter=1, estim_prec=1e-5) == "equivalent"
    assert verdict(root=3e-4) == "different"
    assert verdict({"tol": 1e-3}, root=3e-4) == "equivalent"
    assert verdict(f_root=1e-9) == "different"
    assert verdict(estim_prec=1e-4) == "different"


def test_a_minimum_is_free_only_within_the_tolerance(session):
    expected = session.eval("optimize(cos, c(2, 5))")
    arguments = {"f": never_called, "interval": [2, 5]}

    def verdict(**changes):
        return judge_call("optimize", arguments, moved(expected, **changes), expected).verdict

    assert verdict(minimum=1e-4, objective=5e-9) == "equivalent"
    assert verdict(minimum=3e-4) == "different"
    assert verdict(minimum=1e-9, objective=1e-6) == "different"
    assert verdict(minimum=1e-4, objective=0.01) == "different"
    other_way = expected.with_attrs({"names": build.character(["maximum", "objective"])})
    assert not judge_call("optimize", arguments, other_way, expected).ok


def test_load_must_give_the_names_that_r_assigns():
    loaded = build.record({"a": build.double(1.0)})
    assert judge_call("load", {}, loaded, build.character("a")).ok
    assert not judge_call("load", {}, loaded, build.character("b")).ok
