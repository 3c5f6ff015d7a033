"""What is R's to the last bit, signs included, where scipy and R share a BLAS.

`tox -e same-blas` runs this file. Its name keeps it out of the other runs, where pip's scipy
brings a BLAS of its own.
"""

import os

import numpy as np
import pytest
import scipy.linalg  # noqa: F401 (loads the BLAS that threadpoolctl reports)
from threadpoolctl import threadpool_info

import rref
from pyimpl import r

ORDERS = [1, 2, 3, 6, 17, 33, 50, 150]


@pytest.fixture(scope="module")
def session():
    with rref.Session(r="system") as shared:
        yield shared


def assert_identical(actual, expected):
    result = rref.compare(actual, expected)
    assert result.verdict == "identical", str(result)


def test_scipy_and_r_load_the_same_library(session):
    ours = {
        os.path.realpath(pool["filepath"])
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    assert ours == {os.path.realpath(session.eval("La_library()").data[0])}


@pytest.mark.parametrize("name", ["swiss", "USArrests", "mtcars"])
def test_eigen_of_the_covariance_of_a_data_set(session, name):
    ours = r.eigen(r.cov(r.scale(session.eval(name))))
    assert_identical(ours, session.eval(f"eigen(cov(scale({name})))"))


@pytest.mark.parametrize("seed", range(100))
def test_eigen_of_the_covariance_of_a_random_table(session, seed):
    random = np.random.default_rng(seed)
    rows, columns = (1000, 50) if seed == 0 else (random.integers(3, 1001), random.integers(2, 51))
    x = random.normal(
        random.normal(0, 100, columns), random.lognormal(0, 2, columns), (rows, columns)
    )
    assert_identical(r.eigen(r.cov(r.scale(x))), session.eval("eigen(cov(scale(x)))", {"x": x}))


@pytest.mark.parametrize("only_values", [False, True])
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("kind", ["symmetric", "general", "hermitian", "complex"])
def test_eigen_of_each_kind_of_matrix(session, kind, order, only_values):
    real, imaginary = np.random.default_rng(order).normal(size=(2, order, order))
    x = real + 1j * imaginary if kind in ("hermitian", "complex") else real
    if kind in ("symmetric", "hermitian"):
        x = x + x.conj().T
    expected = session.eval("eigen(x, only.values = only)", {"x": x, "only": only_values})
    assert_identical(r.eigen(x, only_values=only_values), expected)


@pytest.mark.parametrize("order", ORDERS)
def test_solve(session, order):
    a, b = np.random.default_rng(order).normal(size=(2, order, order))
    assert_identical(r.solve(a), session.eval("solve(a)", {"a": a}))
    assert_identical(r.solve(a, b), session.eval("solve(a, b)", {"a": a, "b": b}))
