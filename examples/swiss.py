"""Ported from swiss.R."""

from pyimpl import r

# PCA of R's swiss data: how many components are worth keeping?
swiss = r.data("swiss")
df = swiss.r[:, -1]
r.print(r.head(df))
pca_result = r.prcomp(swiss, center=True, scale=True)
r.print(r.summary(pca_result))
