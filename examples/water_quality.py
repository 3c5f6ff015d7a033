"""Ported from water_quality.R."""

from pyimpl import r

r.plot_as_script()

# PCA by hand: standardise, diagonalise the covariance matrix, project, plot.
water_quality = r.read_csv("water_quality.csv", row_names=1)
zdata = r.scale(water_quality, center=True, scale=True)
cov = r.cov(zdata)
cov_eigen = r.eigen(cov)
r.print(cov_eigen)

# The eigenvalues stand on the diagonal; all else is rounding noise.
r.print(r.t(cov_eigen.vectors) @ cov @ cov_eigen.vectors)

newdim = zdata @ cov_eigen.vectors
r.plot(newdim.r[:, 1:2], xlab="PC1", ylab="PC2", pch=r.span(1, 10))
coef = r.data_frame(
    PC1=cov_eigen.vectors.r[:, 1],
    PC2=cov_eigen.vectors.r[:, 2],
    row_names=r.colnames(zdata),
)
r.print(coef)
