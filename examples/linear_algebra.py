"""Ported from linear_algebra.R."""

from pyimpl import r

# Vectors: inner and outer products.
a = r.c(1, 2, 3)
b = r.c(4, 5, 6)
r.print(a @ b)
r.print(r.crossprod(a, b))
r.print(r.tcrossprod(a, b))

# Matrices: elementwise arithmetic, products, triangles, dimensions.
A = r.matrix(r.span(1, 12), nrow=3, ncol=4)
r.print(A * 2)
r.print(A + A)
r.print(A * A)
r.print(A @ r.t(A))
r.print(r.diag(a))
r.print(r.diag(A))
r.print(r.lower_tri(A, diag=False))
r.print(A.r[r.upper_tri(A, diag=True)])
r.print(r.dim(A))
r.print(r.nrow(A))
r.print(r.ncol(A))
r.print(r.row(A))
r.print(r.col(A))
r.print(r.qr(A).rank)

# The map (x, y) -> (2x + y, x - 3y): determinant, inverse, adjugate, eigenvalues 2.19 and -3.19.
M = r.matrix(r.c(2, 1, 1, -3), 2)
r.print(r.det(M))
r.print(r.solve(M))
r.print(r.solve(M, r.c(1, 2)))
r.print(r.det(M) * r.solve(M))
e = r.eigen(M)
r.print(e.values)
r.print(e.vectors @ r.diag(e.values) @ r.solve(e.vectors))
