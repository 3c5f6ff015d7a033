"""A fit that comes from R lacks its formula's environment, so no conformance case can show this."""

import pytest

import pyimpl
import rref
from pyimpl import r


@pytest.mark.parametrize("rows", [1, 2])
def test_new_data_without_the_predictor_falls_back_on_the_formulas_variables(session, rows):
    fit = r.lm(r.formula("y ~ x", y=[1, 3, 2, 6], x=[1, 2, 3, 4]))
    code = f"predict(local({{y <- c(1, 3, 2, 6); x <- 1:4; lm(y ~ x)}}), data.frame(z = 1:{rows}))"
    with pytest.warns(pyimpl.RWarning) as caught:
        found = r.predict(fit, r.data_frame(z=r.seq_len(rows)))
    assert rref.compare(found, session.eval(f"suppressWarnings({code})")).ok
    words = session.eval(f"tryCatch({code}, warning = conditionMessage)").data.tolist()
    assert [str(each.message) for each in caught] == words
