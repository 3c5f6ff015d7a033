"""The singular values and vectors of a large table at the speed of its Gram matrix, with R's signs.

For n >> p, `dgesdd` begins with a Householder QR whose signs depend only on the first p rows and on
X'X. So the SVD of [X[:p]; T], where T'T = X[p:]'X[p:], has R's V, signs included. T comes from
Cholesky, or from a QR by blocks where squaring would lose digits.

For the QR that precedes a tall SVD, see Chan (1982), ACM TOMS 8, 72-83.
"""

import functools

import numpy as np

from pyimpl.kernels import svd
from pyimpl.kernels.moments import cross_products
from pyimpl.kernels.rows import Rows, Source, one_blas_thread
from pyimpl.kernels.sums import Array

# Squaring costs about this factor in accuracy, as the ratio of the extreme eigenvalues.
_WORST_GRAM_CONDITION = 1e4
_SMALLEST_SQUARE = 1e-280


def _cholesky(products: Array, sizes: Array) -> Array | None:
    """None where the columns, each taken to unit length, are too near collinear."""
    if not (np.isfinite(products).all() and (sizes > _SMALLEST_SQUARE).all()):
        return None
    lengths = np.sqrt(sizes)
    unit = products / lengths / lengths[:, None]
    spectrum = np.linalg.eigvalsh(unit)
    if spectrum[0] * _WORST_GRAM_CONDITION < max(spectrum[-1], 1):
        return None
    factor: Array = np.linalg.cholesky(unit).T * lengths
    return factor


def _joined(triangle: Array, rows: Array) -> Array:
    """The R of the QR decomposition of one above the other."""
    return np.asarray(np.linalg.qr(np.vstack([triangle, rows]), mode="r"))


def _triangle(rows: Rows, center: Array, divisors: Array) -> Array:
    triangle = np.empty((0, rows.width))
    for block in rows.blocks(4 * rows.width):
        triangle = _joined(triangle, (block - center) / divisors)
    return triangle


def tall_svd(
    source: Source, products: Array, center: Array, divisors: Array
) -> tuple[Array, Array]:
    """The singular values and V of the standardised table, whose `products` are about `center`."""
    width = source.width
    head = (source.head(width) - center) / divisors
    with np.errstate(all="ignore"), one_blas_thread():
        whole = products / divisors / divisors[:, None]
        rest = _cholesky(whole - head.T @ head, whole.diagonal())
    if rest is None:
        work = functools.partial(_triangle, center=center, divisors=divisors)
        triangles = source.map_parts(work, skip=width)
    with one_blas_thread():
        if rest is None:
            rest = functools.reduce(_joined, triangles)
        _, values, vectors = svd.decompose(np.vstack([head, rest]))
    return values, vectors


def wide_svd(cells: Array, centred: bool) -> tuple[Array, Array, Array] | None:
    """U, the singular values and V, by the same means on the transpose; None if ill-conditioned.

    Centred rows add up to zero, so the last follows from the others, and the last value is zero.
    """
    count = len(cells)
    free = count - centred
    source, head = Rows(cells.T), cells[:, :count].T
    products = cross_products(source)[:free, :free]
    with one_blas_thread():
        rest = _cholesky(products - head[:, :free].T @ head[:, :free], products.diagonal())
        if rest is None:
            return None
        if centred:
            rest = np.pad(np.column_stack([rest, -rest.sum(axis=1)]), ((0, 1), (0, 0)))
        left, values, _ = svd.decompose(np.vstack([head, rest]).T)
    # V comes from dividing by the values, which costs as much accuracy as squaring.
    if values[0] ** 2 > _WORST_GRAM_CONDITION * values[free - 1] ** 2:
        return None
    weights = left / np.append(values[:free], [np.inf] * centred)
    right = source.transformed(
        lambda block, out: np.matmul(weights.T, block.T, out=out.T), None, count
    )
    if centred:
        with one_blas_thread():
            right[:, -1] = _at_right_angles(right[:, :free])
    return left, values, right


def _at_right_angles(basis: Array) -> Array:
    """A unit vector at right angles to the columns, from the axis that lies most outside them."""
    vector = np.zeros(len(basis))
    vector[np.argmin(np.einsum("ij,ij->i", basis, basis))] = 1
    for _ in range(2):
        vector -= basis @ (basis.T @ vector)
    return vector / np.linalg.norm(vector)
