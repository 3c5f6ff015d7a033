"""The stages of redundancy analysis (Legendre and Legendre 2012, section 11.1)."""

from typing import NamedTuple

import numpy as np

from pyimpl.kernels import svd
from pyimpl.kernels.qr import QR
from pyimpl.kernels.sums import Array

# An eigenvalue below this, or below this share of the first, gives no axis.
_NEGLIGIBLE = np.finfo(np.float64).eps ** 0.5
_LARGE = 20_000


class Axes(NamedTuple):
    """Eigenvalues, with the unit vectors of the rows (`u`) and of the columns (`v`)."""

    eig: Array
    u: Array
    v: Array


def _is_large_and_tall(rows: int, columns: int) -> bool:
    return rows >= 2 * columns and rows * columns > _LARGE


def _count_axes(values: Array) -> int:
    return int((values**2 > _NEGLIGIBLE * max(1.0, values[0] ** 2)).sum())


def _right_vectors(table: Array) -> tuple[Array, Array]:
    """`dgesdd` begins a tall table with this QR, so the triangle alone gives its signs."""
    _, values, right = svd.decompose(np.linalg.qr(table, mode="r"))
    count = _count_axes(values)
    return values[:count], right[:, :count]


def principal_axes(table: Array) -> Axes:
    if _is_large_and_tall(*table.shape):
        values, right = _right_vectors(table)
        return Axes(values**2, ((right / values).T @ table.T).T, right)
    left, values, right = svd.decompose(table)
    count = _count_axes(values)
    return Axes(values[:count] ** 2, left[:, :count], right[:, :count])


def constrained_axes(table: Array, constraints: QR) -> tuple[Axes, Array]:
    """The axes of the fitted values, and the residuals."""
    rows, columns = table.shape
    if not _is_large_and_tall(rows, columns):
        return principal_axes(constraints.fitted(table)), constraints.residuals(table)
    basis = constraints.qy(np.eye(rows, constraints.rank))
    effects = basis.T @ table
    # The QR of a table depends only on its first rows and on the cross-products of the others.
    short = np.vstack([basis[:columns], np.linalg.qr(basis[columns:], mode="r")])
    values, right = _right_vectors(short @ effects)
    axes = Axes(values**2, basis @ (effects @ right / values), right)
    fitted = (effects.T @ basis.T).T
    return axes, np.subtract(table, fitted, out=fitted)
