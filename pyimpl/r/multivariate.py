"""Scaling, covariance and ordination."""

from pyimpl.base.linalg.scale import scale as scale
from pyimpl.stats.descriptive.cor import cor as cor
from pyimpl.stats.descriptive.cor import cov as cov
from pyimpl.stats.descriptive.cor import var as var
from pyimpl.stats.models.predict import predict as predict
from pyimpl.stats.multivariate.prcomp import prcomp as prcomp
