import copy

import numpy as np
import pytest

import pyimpl
import rref
from pyimpl import r


@pytest.mark.parametrize("shape", [(600, 40), (130, 200), (2000, 90), (3000, 8)])
@pytest.mark.parametrize("arguments", ["x", "x, y", "x, y, z"])
def test_large_tables_have_rs_axes_and_signs(session, shape, arguments):
    generator = np.random.default_rng(shape)
    y, z = generator.normal(size=(shape[0], 6)), generator.normal(size=(shape[0], 2))
    x = generator.poisson(3, shape) + y @ generator.normal(size=(6, shape[1]))
    theirs = session.eval(f"vegan::rda({arguments})", {"x": x, "y": y, "z": z})
    ours = r.rda(*(x, y, z)[: len(arguments.split())], call=theirs.call)
    result = rref.compare(ours, theirs)
    # Centring leaves a wide table a zero singular value, and then rounding chooses signs.
    assert result.ok if shape[0] < shape[1] else result.verdict in ("identical", "close")


@pytest.mark.parametrize("empty_first_column", [False, True])
def test_many_species_on_few_constraints(session, empty_first_column):
    generator = np.random.default_rng(1)
    x, y = generator.normal(size=(700, 300)), generator.normal(size=(700, 5))
    x[:, 0] *= not empty_first_column
    theirs = session.eval("vegan::rda(x, y)", {"x": x, "y": y})
    result = rref.compare(r.rda(x, y, call=theirs.call), theirs)
    assert result.ok, str(result)


def test_a_formula_from_python_prints_as_in_r(session):
    dune, env = pyimpl.data("dune"), pyimpl.data("dune.env")
    fit = pyimpl.rda(pyimpl.formula("dune~A1+Management", dune=dune), env)
    code = "data(dune, dune.env); data <- dune.env; fit <- rda(dune ~ A1 + Management, data)"
    assert f"{fit}\n" == session.run(f"library(vegan); {code}; print(fit)").output
    sites = pyimpl.scores(fit, display="sites")
    theirs = session.eval(f"{code}; scores(fit, display = 'sites')")
    assert rref.compare(sites, theirs).ok
    assert rref.compare(pyimpl.RsquareAdj(fit), session.eval(f"{code}; RsquareAdj(fit)")).ok


def test_signs_are_free_only_jointly(session):
    theirs = session.eval("vegan::rda(swiss[1:3], swiss[4:5])")
    ours = copy.copy(theirs)
    for name in ("u", "v", "wa", "biplot"):
        assert rref.compare(ours, theirs).ok == (name == "u")
        stage = ours["CCA"].copy()
        stage[name] = -stage[name]
        ours["CCA"] = stage
    assert rref.compare(ours, theirs).verdict == "equivalent"


@pytest.mark.parametrize("name", ["eig", "u", "v", "wa", "biplot", "tot.chi"])
def test_a_small_error_in_any_field_differs(session, name):
    theirs = session.eval("vegan::rda(swiss[1:3] * 1e6, swiss[4:5])")
    ours, stage = copy.copy(theirs), theirs["CCA"].copy()
    stage[name] = stage[name] * (1 + 1e-6)
    ours["CCA"] = stage
    assert not rref.compare(ours, theirs).ok


def test_what_is_not_implemented_is_refused():
    table = pyimpl.data("swiss")
    with pytest.raises(pyimpl.Unsupported, match="chao"):
        r.vegdist(table, "chao")
    with pytest.raises(pyimpl.Unsupported, match="rclr"):
        r.decostand(table, "rclr")
    for function in (r.rda, r.prcomp, r.princomp):
        with pytest.raises(TypeError, match="only with a formula"):
            function(table, data=table)
