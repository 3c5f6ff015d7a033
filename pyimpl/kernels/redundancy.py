"""The stages of redundancy analysis: Legendre and Legendre (2012), Numerical Ecology, 11.1."""

from typing import NamedTuple

import numpy as np

from pyimpl.kernels import svd
from pyimpl.kernels.qr import QR
from pyimpl.kernels.rows import one_blas_thread
from pyimpl.kernels.sums import Array

# An eigenvalue below this, or below this share of the first, gives no axis. As the second of two
# orthogonal columns shrinks, vegan's rank falls at a variance of 2^-26 if the first has 0.01 or 1,
# and at 100 times that if it has 100.
_NEGLIGIBLE = np.finfo(np.float64).eps ** 0.5
# The constants below choose among routes to the same axes, and stand for nothing in vegan.
_LARGE = 20_000
_MANY_COLUMNS = 256
_NOISE = 1e-13
# Above this order `dbdsdc` divides and conquers, as it does on the whole table.
_PADDING = 25
# The least reciprocal condition number of cross-products that are factorised.
_WELL_POSED = 1e-4


class Axes(NamedTuple):
    """Eigenvalues, with the unit vectors of the rows (`u`) and of the columns (`v`)."""

    eig: Array
    u: Array
    v: Array


def _is_large_and_tall(rows: int, columns: int) -> bool:
    return rows >= 2 * columns and rows * columns > _LARGE


def _count_axes(values: Array) -> int:
    return int((values**2 > _NEGLIGIBLE * max(1.0, values[0] ** 2)).sum())


def _triangle(table: Array) -> Array:
    """`dgesdd` begins a tall table with this QR, so the triangle alone gives its signs."""
    return np.asarray(np.linalg.qr(table, mode="r"))


def _shortened(table: Array) -> Array:
    """Twice as many rows as columns with the same QR, if cross-products keep enough digits.

    A QR depends only on a table's first rows and on the cross-products of the others.
    """
    from scipy.linalg import lapack

    head, rest = table[: table.shape[1]], table[table.shape[1] :]
    products = rest.T @ rest
    # scipy's BLAS threads, once woken, would spin beside numpy's through the steps that follow.
    with one_blas_thread():
        factor, failed = lapack.dpotrf(products)
        condition = 0 if failed else lapack.dpocon(factor, np.abs(products).sum(axis=0).max())[0]
    return np.vstack([head, factor]) if condition > _WELL_POSED else table


def _right_vectors(table: Array) -> tuple[Array, Array]:
    _, values, right = svd.decompose(_triangle(table))
    count = _count_axes(values)
    return values[:count], right[:, :count]


def _right_vectors_of_low_rank(table: Array, rank: int) -> tuple[Array, Array]:
    """From a small square with the same bidiagonal form, which mostly keeps the leading signs."""
    triangle = _triangle(table)
    rows = triangle[:rank]
    if np.abs(triangle[rank:]).max() > _NOISE * np.abs(rows).max():
        return _right_vectors(table)
    narrow = np.hstack([rows[:, : rank + 1], _triangle(rows[:, rank + 1 :].T).T])
    square = np.zeros((narrow.shape[1] + _PADDING,) * 2)
    square[:rank, : narrow.shape[1]] = narrow
    left, values, _ = svd.decompose(square)
    count = _count_axes(values)
    return values[:count], rows.T @ left[:rank, :count] / values[:count]


def principal_axes(table: Array) -> Axes:
    if _is_large_and_tall(*table.shape):
        values, right = _right_vectors(_shortened(table))
        return Axes(values**2, ((right / values).T @ table.T).T, right)
    left, values, right = svd.decompose(table)
    count = _count_axes(values)
    return Axes(values[:count] ** 2, left[:, :count], right[:, :count])


def constrained_axes(table: Array, constraints: QR) -> tuple[Axes, Array]:
    """The axes of the fitted values, and the residuals."""
    rows, columns = table.shape
    if not _is_large_and_tall(rows, columns):
        return principal_axes(constraints.fitted(table)), constraints.residuals(table)
    with one_blas_thread():
        basis = constraints.qy(np.eye(rows, constraints.rank))
    effects = basis.T @ table
    short = np.vstack([basis[:columns], _triangle(basis[columns:])])
    if columns > max(_MANY_COLUMNS, 2 * constraints.rank):
        values, right = _right_vectors_of_low_rank(short @ effects, constraints.rank)
    else:
        values, right = _right_vectors(short @ effects)
    axes = Axes(values**2, basis @ (effects @ right / values), right)
    fitted = (effects.T @ basis.T).T
    return axes, np.subtract(table, fitted, out=fitted)
