"""On random tables of up to 1,000 x 50: R's bits, and R's signs."""

import numpy as np
import pytest

import rref
from pyimpl import r
from rref.conformance.runner import BITS_ARE_PROMISED


@pytest.fixture(params=range(25))
def table(request):
    rng = np.random.default_rng(request.param)
    columns = int(rng.integers(2, 51))
    cells = rng.normal(size=(int(rng.integers(columns + 1, 1001)), columns))
    return cells @ rng.normal(size=(columns, columns)) * rng.lognormal(0, 1, columns) + rng.normal(
        0, 50
    )


@pytest.mark.parametrize("name", ["scale", "cov", "cor"])
def test_bit_for_bit(session, table, name):
    result = rref.compare(getattr(r, name)(table), session.eval(f"{name}(x)", {"x": table}))
    assert result.verdict == "identical" if BITS_ARE_PROMISED else result.ok, result


def test_prcomp_has_rs_signs(session, table):
    result = rref.compare(
        r.prcomp(table, scale=True), session.eval("prcomp(x, scale. = TRUE)", {"x": table})
    )
    assert result.verdict in ("identical", "close"), result
