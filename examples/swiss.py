"""Ported from swiss.R."""

from pyimpl import r

# PCA of R's swiss data: how many components are worth keeping?
swiss = r.data("swiss")
df = swiss.r[:, -1]
print(r.head(df))
pca_result = r.prcomp(swiss, center=True, scale=True)
print(r.summary(pca_result))
