"""Matrix products with R's treatment of values that are not finite."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.inexact]

# Up to this many multiplications, a product with NaN or Inf in it is summed as R sums it.
_EXTENDED_LIMIT = 1_000_000


def all_finite(x: Matrix) -> bool:
    """Whether no element is NaN or infinite, without a temporary of the size of `x`."""
    if x.size > 4096 and x.flags.forc:
        flat = x.ravel(order="K")
        if np.isfinite(np.vdot(flat, flat)):
            return True
    return bool(np.isfinite(x).all())


def product_beyond_finite(x: Matrix, y: Matrix) -> Matrix:
    """`x @ y` where R leaves BLAS for sums in long double, because of a NaN or an Inf."""
    small = x.size * y.shape[1] <= _EXTENDED_LIMIT
    if x.dtype.kind == "c":
        return _complex_product(x, y)
    return (x.astype(np.longdouble) @ y).astype(np.float64) if small else x @ y


def _complex_product(x: Matrix, y: Matrix) -> Matrix:
    """Finite rows and columns meet in BLAS, and the rest term by term."""
    result = x @ y
    for i in np.flatnonzero(~np.isfinite(x).all(axis=1)):
        result[i] = _multiply(x[i, :, None], y).sum(axis=0)
    for j in np.flatnonzero(~np.isfinite(y).all(axis=0)):
        result[:, j] = _multiply(x, y[:, j]).sum(axis=1)
    return result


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
