"""Its recording has format 1, and must never be made again."""

import numpy as np
import pytest

from pyimpl import RError, RWarning, r

X = (np.arange(900.0).reshape(300, 3) % 17) / 7


def test_every_feature(r_session):
    r_session.source("reference.R")
    r_session.check(np.full(3, 3e-17), "centred_means(x)", {"x": X})
    odd = r_session.eval(
        "list(c(NA, NaN, -Inf, -0), 1i, c('总', NA), iris[1, ], y ~ x, NULL, as.raw(1))"
    )
    assert r.is_nan(odd.element[1]).data.tolist() == [0, 1, 0, 0]
    assert [str(part) for part in odd][4:] == ["y ~ x", "NULL", "[1] 01"]
    with pytest.warns(RWarning, match="NaNs"), pytest.raises(RError, match="no"):
        r_session.eval("cat('said'); sqrt(-1); stop('no')")
