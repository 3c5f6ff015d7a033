"""Eigenvalues and eigenvectors by the LAPACK routines that R calls, in R's order.

Each routine gets the workspace that it asks for, as in R: with less it works in smaller blocks,
and rounds differently.

`?eigen` names the routines, and the LAPACK Users' Guide (Anderson et al. 1999) describes them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# R takes imaginary parts for rounding noise if all are within this share of the real ones. The
# values of `rbind(c(1, -b), c(b, 1))`, with `symmetric = FALSE`, turn complex as b passes it.
_NOISE = 10 * float(np.finfo(np.float64).eps)


class Spectrum(NamedTuple):
    """`vectors` is None unless asked for. `info` is the status that `routine` returned."""

    values: NDArray[Any]
    vectors: NDArray[Any] | None
    routine: str
    info: int


def symmetric_eigen(x: NDArray[Any], vectors: bool = True) -> Spectrum:
    """Of the symmetric or Hermitian matrix with the lower triangle of `x`, largest value first."""
    from scipy.linalg import lapack

    if x.dtype.kind == "c":
        routine = "zheev"
        work, _ = lapack.zheev_lwork(len(x), lower=1)
        values, basis, info = lapack.zheev(x, int(vectors), lower=1, lwork=int(work.real))
    else:
        routine = "dsyevr"
        work, integer_work, _ = lapack.dsyevr_lwork(len(x), lower=1)
        values, basis, _, _, info = lapack.dsyevr(
            x, int(vectors), lower=1, lwork=int(work), liwork=integer_work
        )
    return Spectrum(values[::-1].copy(), basis[:, ::-1] if vectors else None, routine, info)


def general_eigen(x: NDArray[Any], vectors: bool = True) -> Spectrum:
    """Of any square matrix, largest modulus first."""
    from scipy.linalg import lapack

    wanted = {"compute_vl": 0, "compute_vr": int(vectors)}
    if x.dtype.kind == "c":
        routine = "zgeev"
        work, _ = lapack.zgeev_lwork(len(x), **wanted)
        values, _, basis, info = lapack.zgeev(x, lwork=int(work.real), **wanted)
    else:
        routine = "dgeev"
        work, _ = lapack.dgeev_lwork(len(x), **wanted)
        values, imaginary, _, basis, info = lapack.dgeev(x, lwork=int(work), **wanted)
        if (np.abs(imaginary) > _NOISE * np.abs(values)).any():
            values = values.astype(np.complex128)
            values.imag = imaginary
            basis = _conjugate_pairs(basis, imaginary) if vectors else basis
    order = np.argsort(-np.hypot(values.real, values.imag), kind="stable")
    return Spectrum(values[order], basis[:, order] if vectors else None, routine, info)


def _conjugate_pairs(packed: NDArray[Any], imaginary: NDArray[Any]) -> NDArray[Any]:
    """`dgeev` stores a pair of vectors as a column of real parts and one of imaginary parts."""
    first = np.flatnonzero(imaginary > 0)
    basis = packed.astype(np.complex128)
    basis.imag[:, first] = packed[:, first + 1]
    basis[:, first + 1] = basis[:, first].conj()
    return basis
