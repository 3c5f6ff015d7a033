"""Distances, ordination and clustering."""

from pyimpl.stats.models.fitted import fitted as fitted
from pyimpl.stats.multivariate.cmdscale import cmdscale as cmdscale
from pyimpl.stats.multivariate.dendrogram import as_dendrogram as as_dendrogram
from pyimpl.stats.multivariate.dist import as_dist as as_dist
from pyimpl.stats.multivariate.dist import dist as dist
from pyimpl.stats.multivariate.hclust import cophenetic as cophenetic
from pyimpl.stats.multivariate.hclust import cutree as cutree
from pyimpl.stats.multivariate.hclust import hclust as hclust
from pyimpl.stats.multivariate.kmeans import kmeans as kmeans
from pyimpl.stats.multivariate.loadings import loadings as loadings
from pyimpl.stats.multivariate.princomp import princomp as princomp
