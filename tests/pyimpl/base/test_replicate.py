"""A case evaluates each argument once, so it cannot hold `replicate` to R."""

import pytest

import rref
from pyimpl import r


@pytest.mark.parametrize(
    ("code", "expr"),
    [
        ("runif(1)", lambda: r.runif(1)),
        ("runif(2)", lambda: r.runif(2)),
        ("matrix(runif(4), 2)", lambda: r.matrix(r.runif(4), 2)),
    ],
)
def test_each_result_is_drawn_anew(session, code, expr):
    expected = session.eval(f"set.seed(1); replicate(3, {code})")
    r.set_seed(1)
    assert rref.compare(r.replicate(3, expr), expected).verdict == "identical"
