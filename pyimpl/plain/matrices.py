"""Building, reducing and decomposing matrices."""

from pyimpl import r
from pyimpl.plain.conversion import plain, with_plain_callback

__all__ = [
    "aperm",
    "apply",
    "backsolve",
    "cbind",
    "chol",
    "chol2inv",
    "col",
    "colMeans",
    "colSums",
    "cov2cor",
    "cov_wt",
    "det",
    "determinant",
    "diag",
    "forwardsolve",
    "ginv",
    "kronecker",
    "mahalanobis",
    "mvrnorm",
    "norm",
    "outer",
    "qr",
    "qr_Q",
    "qr_R",
    "qr_X",
    "qr_coef",
    "qr_fitted",
    "qr_qty",
    "qr_qy",
    "qr_resid",
    "qr_solve",
    "rbind",
    "rcond",
    "row",
    "rowMeans",
    "rowSums",
    "set_diag",
    "svd",
    "sweep",
]

aperm = plain(r.aperm)
apply = plain(with_plain_callback(r.apply))
backsolve = plain(r.backsolve)
cbind = plain(r.cbind)
chol = plain(r.chol)
chol2inv = plain(r.chol2inv)
col = plain(r.col)
colMeans = plain(r.colMeans)
colSums = plain(r.colSums)
cov2cor = plain(r.cov2cor)
cov_wt = plain(r.cov_wt)
det = plain(r.det, scalar=True)
determinant = plain(r.determinant)
diag = plain(r.diag)
forwardsolve = plain(r.forwardsolve)
ginv = plain(r.ginv)
kronecker = plain(with_plain_callback(r.kronecker))
mahalanobis = plain(r.mahalanobis)
mvrnorm = plain(r.mvrnorm)
norm = plain(r.norm, scalar=True)
outer = plain(with_plain_callback(r.outer))
qr = plain(r.qr)
qr_Q = plain(r.qr_Q)
qr_R = plain(r.qr_R)
qr_X = plain(r.qr_X)
qr_coef = plain(r.qr_coef)
qr_fitted = plain(r.qr_fitted)
qr_qty = plain(r.qr_qty)
qr_qy = plain(r.qr_qy)
qr_resid = plain(r.qr_resid)
qr_solve = plain(r.qr_solve)
rbind = plain(r.rbind)
rcond = plain(r.rcond, scalar=True)
row = plain(r.row)
rowMeans = plain(r.rowMeans)
rowSums = plain(r.rowSums)
set_diag = plain(r.set_diag)
svd = plain(r.svd)
sweep = plain(with_plain_callback(r.sweep))
