"""Matrix products with R's treatment of values that are not finite.

R's help page `?options` describes that treatment, under `matprod`.
"""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.inexact]


def all_finite(x: Matrix) -> bool:
    """Whether no element is NaN or infinite, without a temporary of the size of `x`."""
    # Not by BLAS: numpy's threads would go on spinning, and halve the speed of scipy's.
    if x.size > 4096 and x.flags.forc and np.isfinite(np.einsum("i->", x.ravel(order="K"))):
        return True
    return bool(np.isfinite(x).all())


def product_in_order(x: Matrix, y: Matrix) -> tuple[Matrix, NDArray[np.intp]]:
    """`x @ y` term by term, which is R's way once it has seen a NaN or an Inf.

    Also, for each element, how many terms were added before its sum became NaN.
    """
    left, right = x[:, None, :], y.T[None, :, :]
    sums = np.cumsum(_multiply(left, right) if x.dtype.kind == "c" else left * right, axis=2)
    return sums[:, :, -1], (~np.isnan(sums)).sum(axis=2)


def _multiply(z: Matrix, w: Matrix) -> Matrix:
    """Complex multiplication by annex G of C99: an infinity times what is not 0 is infinite."""
    plain = z * w
    lost = np.isnan(plain.real) & np.isnan(plain.imag) & (np.isinf(z) | np.isinf(w))
    direction = _direction(z) * _direction(w)
    np.copyto(plain.real, np.inf * direction.real, where=lost)
    np.copyto(plain.imag, np.inf * direction.imag, where=lost)
    return plain


def _direction(z: Matrix) -> Matrix:
    real, imaginary = (
        np.where(np.isinf(z), np.copysign(np.isinf(part), part), np.nan_to_num(part))
        for part in (z.real, z.imag)
    )
    direction: Matrix = real + 1j * imaginary
    return direction
