"""Ported from linear_algebra.R."""

from pyimpl import r

# Vectors: inner and outer products.
a = r.c(1, 2, 3)
b = r.c(4, 5, 6)
print(a @ b)
print(r.crossprod(a, b))
print(r.tcrossprod(a, b))

# Matrices: elementwise arithmetic, products, triangles, dimensions.
A = r.matrix(r.seq(1, 12), nrow=3, ncol=4)
print(A * 2)
print(A + A)
print(A * A)
print(A @ r.t(A))
print(r.diag(a))
print(r.diag(A))
print(r.lower_tri(A, diag=False))
print(A.r[r.upper_tri(A, diag=True)])
print(r.dim(A))
print(r.nrow(A))
print(r.ncol(A))
print(r.row(A))
print(r.col(A))
print(r.qr(A).rank)

# The map (x, y) -> (2x + y, x - 3y): determinant, inverse, adjugate, eigenvalues 2.19 and -3.19.
M = r.matrix(r.c(2, 1, 1, -3), 2)
print(r.det(M))
print(r.solve(M))
print(r.solve(M, r.c(1, 2)))
print(r.det(M) * r.solve(M))
e = r.eigen(M)
print(e.values)
print(e.vectors @ r.diag(e.values) @ r.solve(e.vectors))
