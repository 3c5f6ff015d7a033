"""Mistakes that people make in porting R code: each is rejected, with its cause or with none."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage

import rref

X = np.array([[1, 2, 4, 7, 9], [2, 1, 7, 3, 8], [5, 3, 2, 8, 1]], dtype=float).T
V = np.array([1.0, 2, 6])
GAP = np.array([1, np.nan, 3, 8])
SQUARE = np.arange(1.0, 17).reshape(4, 4, order="F")
INPUTS = {"X": X, "V": V, "GAP": GAP}


def standard(x):
    return (x - x.mean(axis=0)) / x.std(axis=0)


TRAPS = [
    ("scale(V)[1]", lambda: standard(V)[0], "square root of n/(n-1), n = 3"),
    ("scale(V, center = FALSE)[1]", lambda: V[0] / V.std(ddof=1), None),
    ("scale(GAP)", lambda: standard(GAP), "NA spread"),
    ("scale(c(2, 2, 2))", lambda: np.zeros(3), "guard"),
    ("cov(X)", lambda: np.cov(X), "rows taken for variables"),
    ("cov(GAP, c(2, 1, 4, 9))", lambda: pd.Series(GAP).cov(pd.Series([2, 1, 4, 9])), "NA dropped"),
    ("eigen(cov(X))$values", lambda: np.linalg.eigvalsh(np.cov(X.T)), "reversed"),
    ("prcomp(X, scale. = TRUE)$sdev[1]^2", lambda: np.linalg.eigvalsh(np.cov(standard(X).T))[-1], "times n/(n-1), n = 5"),
    ("princomp(X)$sdev[1]^2", lambda: np.linalg.eigvalsh(np.cov(X.T))[-1], "times n/(n-1), n = 5"),
    ("solve(matrix(c(1, 1, 1, 1 + 2^-52), 2))", lambda: np.linalg.inv([[1, 1], [1, 1 + 2**-52]]), None),
    ("qr(cbind(1:3, 1:3 + c(0, 0, 1e-9)))$rank", lambda: np.linalg.matrix_rank([[1, 1], [2, 2], [3, 3 + 1e-9]]), None),
    ("qr.coef(qr(cbind(1, 1:4, 2 * (1:4))), c(1, 3, 2, 6))", lambda: np.linalg.lstsq([[1, i, 2 * i] for i in range(1, 5)], [1, 3, 2, 6])[0], None),
    ("chol(matrix(c(4, 2, 2, 3), 2))", lambda: np.linalg.cholesky([[4, 2], [2, 3]]), "transposed"),
    ("svd(X)$v", lambda: np.linalg.svd(X)[2], "transposed"),
    ("matrix(1:6, 2)", lambda: np.arange(1, 7).reshape(2, 3), "filled by row"),
    ("matrix(1:6, 2)[1, ]", lambda: np.arange(1, 7).reshape(2, 3)[0], None),
    ("matrix(1:16, 4)[lower.tri(diag(4))]", lambda: SQUARE[np.tril_indices(4, -1)], "triangle read by row"),
    ("matrix(1, 2, 2) * c(1, 10)", lambda: np.ones((2, 2)) * [1, 10], "transposed"),
    ("round(c(0.15, 0.35, 2.675), c(1, 1, 2))", lambda: [np.round(0.15, 1), np.round(0.35, 1), np.round(2.675, 2)], None),
    ("set.seed(7); rnorm(2)", lambda: np.random.RandomState(7).normal(size=2), None),
    ("vegan::rda(X)$CA$eig[1]", lambda: np.linalg.svd(X - X.mean(axis=0))[1][0], "singular values for variances"),
    ("hclust(dist(X), 'ward.D')$height[4]", lambda: linkage(X, "ward")[3, 2], None),
    ("names(read.csv(text = '1a,TN (mg/L)\\n1,2'))", lambda: pd.read_csv(io.StringIO("1a,TN (mg/L)\n1,2")).columns, None),
    ("is.na(read.csv(text = 'a\\nn/a\\nNone\\nNA')$a)", lambda: pd.read_csv(io.StringIO("a\nn/a\nNone\nNA")).a.isna(), None),
    ("colSums(X)", lambda: X.sum(axis=0) * 2.5, "constant factor: Python is R times 2.5"),
    ("apply(X, 2, sd)", lambda: X.var(axis=0, ddof=1), "squared"),
    ("apply(X, 2, var)", lambda: X.std(axis=0, ddof=1), "not squared"),
    ("X", lambda: X * [1, -1, 1], "sign of column 2"),
    ("X", lambda: X[:, [1, 0, 2]], "permuted"),
    ("order(X[, 2])", lambda: np.argsort(X[:, 1]), "off by one"),
    ("cor(X)", lambda: np.corrcoef(X.T, dtype=np.float32), "single precision"),
    ("GAP * 2", lambda: GAP[~np.isnan(GAP)] * 2, "NA dropped"),
    ("list(a = var(V), b = 1.5)", lambda: {"a": V.var(), "b": 1.7}, None),
    ("c(1, -1, 2, -2)", lambda: [1, -1, 2, -2.1], None),
]  # fmt: skip


@pytest.mark.parametrize(("code", "naive", "cause"), TRAPS, ids=[trap[0] for trap in TRAPS])
def test_a_naive_port_is_rejected(code, naive, cause):
    with pytest.raises(rref.Mismatch) as caught:
        rref.check(naive(), code, INPUTS)
    named = [note for note in caught.value.result.notes if "likely cause" in note]
    assert not named if cause is None else cause in named[0], caught.value
