"""Matrix algebra."""

from pyimpl import r
from pyimpl.plain.conversion import plain

__all__ = [
    "crossprod",
    "eigen",
    "isSymmetric",
    "lower_tri",
    "matmul",
    "solve",
    "tcrossprod",
    "upper_tri",
]

crossprod = plain(r.crossprod)
eigen = plain(r.eigen)
isSymmetric = plain(r.isSymmetric, scalar=True)
lower_tri = plain(r.lower_tri)
matmul = plain(r.matmul)
solve = plain(r.solve)
tcrossprod = plain(r.tcrossprod)
upper_tri = plain(r.upper_tri)
