"""Ordination and clustering of tables too large for a case, and from numpy and pandas."""

import numpy as np
import pandas as pd
import pytest

import pyimpl
import rref
from pyimpl import r
from pyimpl.kernels.agglomeration import UPDATES
from pyimpl.kernels.distances import METHODS
from pyimpl.kernels.leading_eigen import leading_eigen
from rref.conformance.bounds import judge_call
from rref.conformance.runner import BITS_ARE_PROMISED

AGREES = ("identical",) if BITS_ARE_PROMISED else ("identical", "close")


def table(kind, rows, columns):
    rng = np.random.default_rng(rows + columns)
    if kind == "tied":
        return rng.integers(0, 4, (rows, columns)) * 1.0
    cells = rng.normal(size=(rows, columns))
    return np.where(rng.random(cells.shape) < 0.2, np.nan, cells) if kind == "holes" else cells


@pytest.mark.parametrize("kind", ["normal", "tied", "holes"])
@pytest.mark.parametrize("method", METHODS)
def test_distances_are_r_s_bit_for_bit(session, method, kind):
    x = table(kind, 260, 21)
    expected = session.eval("c(dist(x, m, p = 3))", {"x": x, "m": method})
    assert rref.compare(r.as_vector(r.dist(x, method, p=3)), expected).verdict in AGREES


@pytest.mark.parametrize("kind", ["normal", "tied"])
@pytest.mark.parametrize("method", UPDATES)
def test_trees_are_r_s(session, method, kind):
    d = r.dist(table(kind, 300, 4))
    expected = session.eval("hclust(d, m)", {"d": d, "m": method})
    assert rref.compare(r.hclust(d, method, call=expected["call"]), expected).verdict in AGREES


@pytest.mark.parametrize("kind", ["normal", "tied"])
@pytest.mark.parametrize("algorithm", ["Hartigan-Wong", "Lloyd", "MacQueen"])
@pytest.mark.parametrize(("rows", "columns", "k"), [(900, 2, 2), (700, 5, 9), (120, 13, 40)])
def test_clusters_are_r_s_from_the_same_seed(session, algorithm, kind, rows, columns, k):
    x = table(kind, rows, columns)
    code = "set.seed(5); kmeans(x, k, 99, 2, a)"
    expected = session.eval(code, {"x": x, "k": k, "a": algorithm})
    r.set_seed(5)
    assert rref.compare(r.kmeans(x, k, 99, 2, algorithm), expected).verdict in AGREES


GRID = np.array([(i, j) for i in range(21) for j in range(21)], float)


@pytest.mark.parametrize(
    ("x", "method", "k"),
    [
        (table("normal", 450, 20), "euclidean", 2),
        (table("normal", 450, 2), "euclidean", 2),
        (table("tied", 450, 8), "manhattan", 4),
        (table("normal", 450, 5) * 1e-9, "euclidean", 2),
        (GRID, "manhattan", 1),
        (GRID, "manhattan", 2),
    ],
)
def test_large_principal_coordinates(session, x, method, k):
    d = r.dist(x, method)
    expected = session.eval("cmdscale(d, k)", {"d": d, "k": k})
    result = judge_call("cmdscale", {"d": d}, r.cmdscale(d, k), expected)
    assert result.ok, str(result)


def test_lanczos_answers_only_where_the_wanted_values_stand_clear():
    spectrum = np.concatenate([[9, 9, 5], np.linspace(-20, 1, 497)])
    values, _ = leading_eigen(np.diag(spectrum + np.eye(500)[0]), 2)
    np.testing.assert_allclose(values, [10, 9])
    assert leading_eigen(np.diag(spectrum), 1) is None
    assert leading_eigen(np.diag(spectrum - 6), 3) is None


def changed(x, change):
    return r.Value(
        "double", change(np.array(x.data.reshape(x.dim or -1, order="F"))).ravel("F"), x.attrs
    )


def nudged(cells):
    cells.flat[1] *= 1 + 1e-6
    return cells


def flipped(cells):
    cells[:, 1] *= -1
    return cells


def swapped(cells):
    return cells[:, ::-1]


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("cmdscale", {"points": nudged}),
        ("cmdscale", {"points": swapped}),
        ("cmdscale", {"points": lambda cells: cells * (1 + 1e-6)}),
        ("cmdscale", {"eig": nudged}),
        ("cmdscale", {"GOF": nudged}),
        ("princomp", {"sdev": nudged}),
        ("princomp", {"scores": nudged}),
        ("princomp", {"loadings": nudged}),
        ("princomp", {"scores": flipped}),
        ("princomp", {"loadings": flipped, "scores": flipped}),
        ("princomp", {"loadings": swapped, "scores": swapped}),
    ],
)
def test_the_bounds_reject_wrong_answers(session, name, changes):
    code = {"cmdscale": "cmdscale(dist(swiss), eig = TRUE)", "princomp": "princomp(swiss)"}[name]
    expected = session.eval(code)
    wrong = expected.copy()
    for part, change in changes.items():
        wrong[part] = changed(expected[part], change)
    assert not judge_call(name, {"d": session.eval("dist(swiss)")}, wrong, expected).ok


def test_pandas_in_and_out(session):
    arrests = pyimpl.data("USArrests")
    before = arrests.copy()
    d = pyimpl.dist(arrests)
    pyimpl.set_seed(1)
    for actual, code in [
        (pyimpl.as_matrix(d), "as.matrix(dist(USArrests))"),
        (pyimpl.cutree(pyimpl.hclust(d), 3), "cutree(hclust(dist(USArrests)), 3)"),
        (pyimpl.kmeans(arrests, 3).cluster, "set.seed(1); kmeans(USArrests, 3)$cluster"),
        (
            pyimpl.cmdscale(pyimpl.as_dist(pyimpl.as_matrix(d))).abs(),
            "abs(cmdscale(dist(USArrests)))",
        ),
        (pyimpl.princomp(arrests).scores, "princomp(USArrests)$scores"),
        (
            pyimpl.princomp(covmat=pyimpl.cov(arrests)).sdev,
            "princomp(covmat = cov(USArrests))$sdev",
        ),
    ]:
        assert isinstance(actual, pd.DataFrame | pd.Series)
        assert rref.compare(actual, session.eval(code)).ok, code
    pd.testing.assert_frame_equal(arrests, before)


def test_distances_are_left_unchanged():
    d = r.dist(table("normal", 9, 3))
    square = np.asfortranarray(r.as_matrix(d)).copy(order="F")
    kept = d.data.copy(), square.copy()
    r.hclust(d, "average")
    r.cmdscale(square, add=True)
    np.testing.assert_array_equal(d.data, kept[0])
    np.testing.assert_array_equal(square, kept[1])


def test_a_fit_prints_the_call_that_it_is_given():
    tree = r.hclust(r.dist([1, 2, 6]), call="hclust(d = gaps)")
    assert "\nhclust(d = gaps)\n" in repr(tree)


def test_a_tree_that_uses_an_observation_twice_is_refused():
    tree = r.hclust(r.dist([1, 2, 6]))
    tree["merge"] = [[-1, -2], [-1, 1]]
    with pytest.raises(pyimpl.RError, match="invalid 'tree'"):
        r.cutree(tree, 2)
