"""Scaling, covariance and ordination."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = ["cor", "cov", "prcomp", "predict", "scale", "var"]

scale = plain(r.scale)
cov = plain(r.cov, scalar=True)
cor = plain(r.cor, scalar=True)
var = plain(r.var, scalar=True)
prcomp = plain(r.prcomp)
predict = plain(r.predict)
