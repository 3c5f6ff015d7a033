"""What Jupyter shows for a fit."""

import pytest
from IPython.core.formatters import DisplayFormatter

import pyimpl
from pyimpl import r


@pytest.mark.parametrize("namespace", [pyimpl, r], ids=["pyimpl", "r"])
def test_a_fit_shows_as_its_r_text_and_nothing_else(session, namespace):
    fit = namespace.prcomp(namespace.data("swiss"), scale=True)
    for shown, code in ((fit, "fit"), (namespace.summary(fit), "summary(fit)")):
        expected = session.run(f"fit <- prcomp(swiss, scale = TRUE); print({code})").output
        assert DisplayFormatter().format(shown)[0] == {"text/plain": expected.removesuffix("\n")}
