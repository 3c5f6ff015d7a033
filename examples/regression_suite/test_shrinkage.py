"""A port of shrinkage.R in plain numpy, guarded by R's recorded answers."""

import numpy as np
import pytest

import pyimpl

ARRESTS = pyimpl.data("USArrests").to_numpy()


def shrunk_cov(x, weight):
    s = np.cov(x, rowvar=False)
    return (1 - weight) * s + weight * np.diag(np.diag(s))


def leading_axes(x, weight, k):
    return np.linalg.eigh(shrunk_cov(x, weight)).eigenvectors[:, ::-1][:, :k]


@pytest.mark.parametrize("weight", [0.0, 0.3])
def test_shrunk_cov(r_session, weight):
    r_session.source("shrinkage.R")
    r_session.check(shrunk_cov, "shrunk_cov(x, weight)", {"x": ARRESTS, "weight": weight})


def test_leading_axes(r_session):
    r_session.source("shrinkage.R")
    inputs = {"x": ARRESTS, "weight": 0.3, "k": 2}
    r_session.check(leading_axes, "leading_axes(x, weight, k)", inputs, up_to="column_signs")


def test_a_singular_matrix_is_refused(r_session):
    r_session.check(lambda a: np.linalg.inv(a), "solve(a)", {"a": np.ones((2, 2))})
