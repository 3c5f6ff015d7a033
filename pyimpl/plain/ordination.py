"""Distances, ordination and clustering."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = [
    "as_dist",
    "as_matrix",
    "cmdscale",
    "cophenetic",
    "cutree",
    "dist",
    "fitted",
    "hclust",
    "kmeans",
    "loadings",
    "princomp",
    "set_seed",
]

as_dist = plain(r.as_dist)
as_matrix = plain(r.as_matrix)
cmdscale = plain(r.cmdscale)
cophenetic = plain(r.cophenetic)
cutree = plain(r.cutree)
dist = plain(r.dist)
fitted = plain(r.fitted)
hclust = plain(r.hclust)
kmeans = plain(r.kmeans)
loadings = plain(r.loadings)
princomp = plain(r.princomp)
set_seed = plain(r.set_seed)
