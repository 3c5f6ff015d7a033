"""Scaling, covariance and ordination."""

from pyimpl.base.scale import scale as scale
from pyimpl.stats.cor import cor as cor
from pyimpl.stats.cor import cov as cov
from pyimpl.stats.cor import var as var
from pyimpl.stats.prcomp import prcomp as prcomp
from pyimpl.stats.predict import predict as predict
