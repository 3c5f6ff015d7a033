"""Elements read one at a time take a quicker path than vectors, to the same results."""

import itertools
import operator
import warnings

import pytest

import rref
from pyimpl import r

VECTORS = {
    "doubles": "c(0, -0, 1, 2, -3, 7, 0.5, -2.25, 1e15, 1e308, 5e-324, Inf, -Inf, NaN, NA)",
    "integers": "c(0L, 1L, 2L, -3L, 7L, 46341L, .Machine$integer.max, NA)",
}
OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@pytest.mark.parametrize("symbol", OPERATORS)
@pytest.mark.parametrize(("left", "right"), list(itertools.product(VECTORS, repeat=2)))
def test_every_pair_of_elements(session, symbol, left, right):
    a, b = session.eval(VECTORS[left]), session.eval(VECTORS[right])
    pairs = itertools.product(range(1, len(a) + 1), range(1, len(b) + 1))
    with warnings.catch_warnings(action="ignore"):
        found = r.c(*(OPERATORS[symbol](a.r[i], b.r[j]) for i, j in pairs))
    code = f"suppressWarnings(rep(a, each = length(b)) {symbol} b)"
    expected = session.eval(code, {"a": a, "b": b})
    assert found.type == expected.type
    # Which of NA and NaN wins when they meet is the processor's choice.
    both_missing = session.eval("rep(is.na(a), each = length(b)) & is.na(b)", {"a": a, "b": b})
    result = rref.compare(found.r[~both_missing], expected.r[~both_missing])
    assert result.verdict == "identical", result


def test_assigning_into_an_element_changes_nothing_else(session):
    v = r.c(1.5, 2.5)
    s, t = v.r[1] + 1, v.r[2]
    s.r[3] = t
    v.r[2] = r.sqrt(s.r[1])
    code = (
        "v <- c(1.5, 2.5); s <- v[1] + 1; t <- v[2]; s[3] <- t; v[2] <- sqrt(s[1]); list(v, s, t)"
    )
    assert rref.compare(r.list(v, s, t), session.eval(code)).verdict == "identical"
