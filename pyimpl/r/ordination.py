"""Distances, ordination and clustering."""

from pyimpl.stats.cmdscale import cmdscale as cmdscale
from pyimpl.stats.dendrogram import as_dendrogram as as_dendrogram
from pyimpl.stats.dist import as_dist as as_dist
from pyimpl.stats.dist import dist as dist
from pyimpl.stats.fitted import fitted as fitted
from pyimpl.stats.hclust import cophenetic as cophenetic
from pyimpl.stats.hclust import cutree as cutree
from pyimpl.stats.hclust import hclust as hclust
from pyimpl.stats.kmeans import kmeans as kmeans
from pyimpl.stats.loadings import loadings as loadings
from pyimpl.stats.princomp import princomp as princomp
