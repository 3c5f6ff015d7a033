"""A table of ports as people and models write them: for each R expression, one right and one wrong.

The ports were written by a language model for this test, so their labels are model-labelled. The
data are synthetic.
"""

import math
import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray as xr
from scipy import linalg, stats
from scipy.cluster import hierarchy
from scipy.spatial import distance

import pyimpl
import rref

chance = np.random.default_rng(5)
X = chance.normal(size=(30, 4)) * [1, 2, 5, 0.5] + [0, 3, -2, 10]
x, y = X[:, 0], X[:, 1] + X[:, 0]
S = np.cov(X.T)
A = chance.normal(size=(4, 4))
b = chance.normal(size=4)
gap = np.where(np.arange(30) % 7 == 0, np.nan, x)
w = chance.uniform(1, 3, 30)
counts = chance.poisson(4, (6, 5)).astype(float) + 1
d = pd.DataFrame({"x": x, "y": y, "g": chance.choice(list("abc"), 30), "cyl": chance.choice([4.0, 6.0, 8.0], 30)})  # fmt: skip
n = d[["x", "y"]]
t = 1.7e9 + np.arange(10.0)
ms = 1.7e12 + np.cumsum(chance.uniform(5, 50, 10))
day, price = 2460000.5, 1e7
year = day + np.arange(365.0)
INPUTS = {name: globals()[name] for name in ("X", "x", "y", "S", "A", "b", "gap", "w", "counts", "d", "n", "t", "ms", "day", "year", "price")}  # fmt: skip
Z = (X - X.mean(0)) / X.std(0, ddof=1)
U, D, VT = np.linalg.svd(X - X.mean(0), full_matrices=False)
DESIGN = np.column_stack([np.ones(30), x])
BETA = np.linalg.lstsq(DESIGN, y)[0]
RESIDUALS = y - DESIGN @ BETA
LIBRARIES = {"math": math, "pl": pl, "xr": xr, "linalg": linalg, "stats": stats, "hierarchy": hierarchy, "distance": distance, "pyimpl": pyimpl}  # fmt: skip

# R | right | wrong | a freedom
TABLE = """
mean(x) | x.mean() | np.median(x)
var(x) | x.var(ddof=1) | x.var()
sd(x) | stats.tstd(x) | np.std(x)
mad(x) | 1.4826 * stats.median_abs_deviation(x) | stats.median_abs_deviation(x)
IQR(x) | stats.iqr(x) | stats.iqr(x, interpolation="midpoint")
quantile(x) | pd.Series(x).quantile([0, .25, .5, .75, 1]) | pd.Series(x).quantile([0, .2, .5, .8, 1])
quantile(x, 0.9, type = 6) | np.quantile(x, .9, method="weibull") | np.quantile(x, .9)
mean(x, trim = 0.1) | stats.trim_mean(x, .1) | stats.trim_mean(x, .05)
weighted.mean(x, w) | np.average(x, weights=w) | np.mean(x * w)
mean(gap, na.rm = TRUE) | np.nanmean(gap) | np.nan_to_num(gap).mean()
sum(gap) | gap.sum() | pd.Series(gap).sum()
sum(is.na(gap)) | np.isnan(gap).sum() | (gap == np.nan).sum()
cumsum(x) | x.cumsum() | x.cumsum() - x
diff(x, lag = 2) | x[2:] - x[:-2] | np.diff(x, 2)
rank(round(x)) | stats.rankdata(x.round()) | x.round().argsort().argsort() + 1
order(x) | x.argsort() + 1 | x.argsort()
which.max(x) | x.argmax() + 1 | x.argmax()
rev(sort(x))[1:3] | np.sort(x)[::-1][:3] | np.sort(x)[::-1][1:3]
x[-1] | x[1:] | x[-1]
round(x * 10) %/% 3 | (x * 10).round() // 3 | np.trunc((x * 10).round() / 3)
round(x * 10) %% 3 | (x * 10).round() % 3 | np.fmod((x * 10).round(), 3)
log(w, 2) | np.log2(w) | np.log(w)
log1p(w * 1e-12) | np.log1p(w * 1e-12) | np.log(1 + w * 1e-12)
ifelse(gap > 0, 1, 0) | np.where(np.isnan(gap), np.nan, gap > 0) | np.where(gap > 0, 1, 0)
pmax(x, 0) | np.maximum(x, 0) | np.max(x, 0)
seq(0, 1, by = 0.25) | np.linspace(0, 1, 5) | np.arange(0, 1, .25)
rep(1:2, each = 2) | np.repeat([1, 2], 2) | np.tile([1, 2], 2)
as.integer(cut(w, c(1, 2, 3))) | pd.cut(w, [1, 2, 3]).codes + 1 | pd.cut(w, 2).codes
colMeans(X) | X.mean(0) | X.mean(1)
rowSums(counts) | counts.sum(1) | counts.sum(0)
apply(X, 2, sd) | pd.DataFrame(X).std() | X.std(0)
scale(X) | stats.zscore(X, ddof=1) | stats.zscore(X)
scale(X, scale = FALSE) | X - X.mean(0) | X - X.mean()
colMeans(scale(X)) | Z.mean(0) | Z.mean(0) + 1e-6
sweep(counts, 1, rowSums(counts), "/") | counts / counts.sum(1, keepdims=True) | counts / counts.sum(0)
cov(X) | np.cov(X, rowvar=False) | np.cov(X)
cov(n) | n.cov() | n.cov(ddof=0)
cor(X) | np.corrcoef(X.T) | np.cov(stats.zscore(X).T)
cor(x, y, method = "spearman") | stats.spearmanr(x, y).statistic | stats.pearsonr(x, y).statistic
cor(x, y, method = "kendall") | stats.kendalltau(x, y).statistic | stats.spearmanr(x, y).statistic
cor(gap, y, use = "complete") | pd.Series(gap).corr(pd.Series(y)) | np.corrcoef(np.nan_to_num(gap), y)[0, 1]
cov2cor(S) | S / np.sqrt(np.outer(S.diagonal(), S.diagonal())) | S / S.diagonal()
cov.wt(X, w / sum(w))$cov | np.cov(X.T, aweights=w) | np.cov(X.T, aweights=w, ddof=0)
crossprod(X) | X.T @ X | X @ X.T
tcrossprod(A) | A @ A.T | A.T @ A
A %*% A | A @ A | A * A
A^2 | A**2 | np.linalg.matrix_power(A, 2)
A * b | A * b[:, None] | A * b
outer(b, 1:4) | np.outer(b, [1, 2, 3, 4]) | np.outer([1, 2, 3, 4], b)
kronecker(diag(2), A) | np.kron(np.eye(2), A) | np.kron(A, np.eye(2))
matrix(1:6, 2) | np.arange(1, 7).reshape(2, 3, order="F") | np.arange(1, 7).reshape(2, 3)
c(A) | A.ravel("F") | A.ravel()
A[lower.tri(A)] | A.T[np.triu_indices(4, 1)] | A[np.tril_indices(4, -1)]
sum(diag(A)) | A.trace() | A.sum()
solve(A) | np.linalg.inv(A) | 1 / A
solve(A, b) | linalg.solve(A, b) | linalg.solve(A.T, b)
solve(S) %*% S | np.linalg.inv(S) @ S | np.linalg.inv(S) * S
MASS::ginv(X) | np.linalg.pinv(X) | np.linalg.pinv(X).T
det(A) | np.linalg.det(A) | A.diagonal().prod()
determinant(S)$modulus | np.linalg.slogdet(S)[1] | np.linalg.slogdet(S)[0]
chol(S) | linalg.cholesky(S) | np.linalg.cholesky(S)
chol2inv(chol(S)) | linalg.cho_solve(linalg.cho_factor(S), np.eye(4)) | np.linalg.inv(linalg.cholesky(S))
norm(A) | np.linalg.norm(A, 1) | np.linalg.norm(A)
kappa(A, exact = TRUE) | np.linalg.cond(A) | np.linalg.cond(A, 1)
qr.R(qr(A)) | np.linalg.qr(A)[1] | np.linalg.qr(A.T)[1]
eigen(S)$values | np.linalg.eigvalsh(S)[::-1] | np.linalg.eigvalsh(S)
eigen(S)$vectors | np.linalg.eigh(S)[1][:, ::-1] | np.linalg.eigh(S)[1][:, ::-1].T | column_signs
eigen(S) | dict(values=np.linalg.eigvalsh(S)[::-1], vectors=np.linalg.eigh(S)[1][:, ::-1]) | dict(values=np.linalg.eigvalsh(S)[::-1], vectors=np.linalg.eigh(S)[1])
svd(A)$d | linalg.svdvals(A) | linalg.svdvals(A) ** 2
prcomp(X)$sdev | D / np.sqrt(29) | D / np.sqrt(30)
prcomp(X)$rotation | VT.T | VT | column_signs
prcomp(X)$x | U * D | U | column_signs
prcomp(X)$x[, 1:2] | (U * D)[:, 1::-1] | (U * D)[:, 1:3] | rotation
summary(prcomp(X))$importance[2, ] | (D**2 / (D**2).sum()).round(5) | (D / D.sum()).round(5)
princomp(X)$sdev | D / np.sqrt(30) | D / np.sqrt(29)
mahalanobis(X, colMeans(X), S) | [distance.mahalanobis(v, X.mean(0), np.linalg.inv(S)) ** 2 for v in X] | [distance.mahalanobis(v, X.mean(0), np.linalg.inv(S)) for v in X]
c(dist(X)) | distance.pdist(X) | distance.pdist(X, "sqeuclidean")
c(dist(X, "maximum")) | distance.pdist(X, "chebyshev") | distance.pdist(X, "cityblock")
c(vegan::vegdist(counts)) | distance.pdist(counts, "braycurtis") | distance.pdist(counts, "canberra")
vegan::diversity(counts) | stats.entropy(counts, axis=1) | stats.entropy(counts, base=2, axis=1)
hclust(dist(X), "ward.D2")$height | hierarchy.linkage(X, "ward")[:, 2] | hierarchy.linkage(X, "average")[:, 2]
cutree(hclust(dist(X)), 3) | hierarchy.fcluster(hierarchy.linkage(X, "complete"), 3, "maxclust") | hierarchy.fcluster(hierarchy.linkage(X), 3, "maxclust") | relabelling
dist(n) | pyimpl.dist(n) | pyimpl.dist(n, "manhattan")
hclust(dist(n)) | pyimpl.hclust(pyimpl.dist(n)) | pyimpl.hclust(pyimpl.dist(n), "single")
princomp(n) | pyimpl.princomp(n) | pyimpl.princomp(n, cor=True)
vegan::vegdist(counts) | pyimpl.vegdist(counts) | pyimpl.vegdist(counts, "jaccard")
lm(y ~ x, n) | pyimpl.lm("y ~ x", n) | pyimpl.lm("x ~ y", n)
t.test(x, y) | pyimpl.r.t_test(x, y) | pyimpl.r.t_test(x, y, paired=True)
coef(lm(y ~ x)) | np.polyfit(x, y, 1)[::-1] | np.polyfit(x, y, 1)
resid(lm(y ~ x)) | RESIDUALS | -RESIDUALS
summary(lm(y ~ x))$sigma | np.sqrt(RESIDUALS @ RESIDUALS / 28) | RESIDUALS.std(ddof=1)
summary(lm(y ~ x))$r.squared | stats.linregress(x, y).rvalue ** 2 | stats.linregress(x, y).rvalue
t.test(x, y)$p.value | stats.ttest_ind(x, y, equal_var=False).pvalue | stats.ttest_ind(x, y).pvalue
chisq.test(counts[1:2, 1:2] * 3)$p.value | stats.chi2_contingency(counts[:2, :2] * 3).pvalue | stats.chi2_contingency(counts[:2, :2] * 3, correction=False).pvalue
pnorm(9, lower.tail = FALSE) | stats.norm.sf(9) | 1 - stats.norm.cdf(9)
qt(0.975, 29) | stats.t.ppf(.975, 29) | stats.norm.ppf(.975)
dgamma(w, 2, 3) | stats.gamma.pdf(w, 2, scale=1 / 3) | stats.gamma.pdf(w, 2, scale=3)
tapply(d$x, d$g, mean) | d.groupby("g").x.mean() | d.groupby("g").y.mean()
tapply(d$x, d$cyl, mean) | d.groupby("cyl").x.mean() | d.groupby("cyl").x.mean().set_axis([8.0, 6.0, 4.0])
table(d$g, d$cyl) | pd.crosstab(d.g, d.cyl) | pd.crosstab(d.cyl, d.g)
table(d$x > 0) | (d.x > 0).value_counts().sort_index() | (d.x > 0).value_counts().sort_index().set_axis([True, False])
aggregate(x ~ g, d, sd) | d.groupby("g", as_index=False).x.std() | d.groupby("g", as_index=False).x.var()
d[order(d$x), c("x", "g")] | d.sort_values("x")[["x", "g"]] | d.sort_values("y")[["x", "g"]]
data.frame(a = 1:2, b = 3:4) | pl.DataFrame({"a": [1, 2], "b": [3, 4]}) | pl.DataFrame({"b": [1, 2], "a": [3, 4]})
c(a = 1, b = 2) | xr.DataArray([1, 2], {"k": ["a", "b"]}) | xr.DataArray([1, 2], {"k": ["b", "a"]})
max(t) | t.max() | t.min()
round(t / 10) * 10 | (t / 10).round() * 10 | t // 10 * 10
mean(t) | t.mean() | t.mean() + 0.5
ms - mean(ms) | ms - ms.mean() | ms - ms.mean() + 0.01
sd(ms) | ms.std(ddof=1) | ms.std(ddof=1) + 0.01
ms / 1000 | ms * 0.001 | ms // 1000
day + 1 / 24 | day + 1 / 24 | day + 1 / 24 + 0.014
200000000L | 200_000_000 | 200_000_001
2000000000L | 2e9 | 2e9 + 10.5
2^50 | 2**50 | 2**50 + 1
choose(60, 30) | math.comb(60, 30) | math.comb(60, 29)
cbind(a = 2^53) | pl.DataFrame({"a": [2**53]}) | pl.DataFrame({"a": [2**53 + 1]})
c(2^53, NA) | pd.Series([2**53, None], dtype="Int64") | pd.Series([2**53 + 1, None], dtype="Int64")
structure(c(5e-324, -0), class = "integer64") | [1, None] | [0, 0]
year | year + 1e-9 | year + 0.014
mean(year) + 0.25 | year.mean() + 0.25 | year.mean() + 0.26
price * (1 + 0.05 / 365)^365 | price * np.exp(365 * np.log1p(0.05 / 365)) | price * np.exp(0.05)
c(`1` = 10, `0` = 20) | pd.Series([10, 20], pd.Index([1, 0], name="am")) | pd.Series([10, 20], pd.Index([0, 1], name="am"))
table(c(2, 2, 3)) | pd.Series([2, 2, 3]).value_counts() | pd.Series([1, 1, 2]).value_counts()
quantile(x, 1 / 3) | pd.Series(x).quantile([1 / 3]) | pd.Series(x).quantile([0.33])
as.Date(5) | pd.Timestamp("1970-01-06") | pd.Timedelta(seconds=5)
vegan::vegdist(outer(w[1:4], 1:9), "hellinger") | pyimpl.vegdist(np.outer(w[:4], np.arange(1, 10)), "hellinger") | pyimpl.vegdist(np.add.outer(w[:4], np.arange(1, 10)), "hellinger")
2^53 | np.int64(2**53) | np.int64(2**53 + 1)
as.difftime(c(1, 2), units = "mins") | pd.to_timedelta([1, 2], "min") | pd.to_timedelta([1, 2], "s")
as.Date("2020-02-28") + 1:2 | pd.date_range("2020-02-29", periods=2) | pd.date_range("2020-02-28", periods=2)
"""
ROWS = [line.split(" | ") for line in TABLE.strip().split("\n")]


def passes(code, python, up_to):
    inputs = {name: item for name, item in INPUTS.items() if name in re.findall(r"[\w.]+", code)}
    try:
        rref.check(eval(python, globals() | LIBRARIES), code, inputs, up_to=up_to)
    except rref.Mismatch:
        return False
    return True


def test_no_wrong_port_passes():
    assert len(ROWS) >= 100
    assert [wrong for code, _, wrong, *up_to in ROWS if passes(code, wrong, up_to)] == []


def test_few_right_ports_fail():
    failing = [right for code, right, _, *up_to in ROWS if not passes(code, right, up_to)]
    assert len(failing) <= 0.02 * len(ROWS), failing


def forgets_to_return(X):
    np.linalg.svd(X)


def only_checks(X):
    if np.isnan(X).any():
        raise ValueError("missing values")


@pytest.mark.parametrize(
    ("port", "code"),
    [
        (lambda X: X.T @ X if X else 0, "t(as.data.frame(X)) %*% as.data.frame(X)[0]"),
        (lambda X: np.linalg.cholesky(-X.T @ X), "stopifnot(anyNA(X))"),
        (lambda X: only_checks(X * np.nan), "solve(X)"),
        (forgets_to_return, "prcomp(X)$loadings"),
        (forgets_to_return, "(function() prcomp(X)$loadings)()"),
        (None, "prcomp(X)[['loadings']]"),
        (None, "loadings(prcomp(X))  # of the first two"),
        ({"a": None, "b": 1}, "list(a = prcomp(X)$loadings, b = 1)"),
        (lambda X: 1 if X else 0, "kmeans(X, 50)"),
    ],
)
def test_two_accidents_do_not_agree(port, code):
    with pytest.raises(rref.Mismatch):
        rref.check(port, code, {"X": X})


def test_a_null_that_is_meant_agrees():
    assert rref.check(only_checks, "stopifnot(!anyNA(X))", {"X": X}).ok
    assert rref.check(None, "colnames(X)", {"X": X}).ok


def test_a_freedom_that_would_accept_anything_is_an_error():
    with pytest.raises(ValueError, match="any answer"):
        rref.check(np.eye(4), "prcomp(X)$rotation", {"X": X}, up_to="rotation")
    with pytest.raises(ValueError, match="any answer"):
        rref.check(np.arange(1, 31), "order(x)", {"x": x}, up_to="row_order")


@pytest.mark.parametrize("act", ["system(paste('echo 1 >>', path))", "dir.create(tempfile(tmpdir = dirname(path)))", "png(tempfile(tmpdir = dirname(path))); plot(1); dev.off()"])  # fmt: skip
def test_code_that_acts_runs_once(tmp_path, act):
    with pytest.raises(rref.Mismatch):
        rref.check(0.5, f"{act}; mean(x)", {"x": x, "path": str(tmp_path / "log")})
    (made,) = tmp_path.iterdir()
    assert made.name != "log" or made.read_text() == "1\n"
