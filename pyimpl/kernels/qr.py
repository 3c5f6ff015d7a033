"""Householder QR with the limited pivoting of R's `qr`, in LINPACK's compact layout.

A column whose norm has shrunk below `tol` times its first norm moves to the right edge, so the
others keep their order, as `?qr` describes. The rest is the method of Dongarra, Bunch, Moler and
Stewart (1979), LINPACK Users' Guide, chapter 9: the norms are downdated at each step, and
reflection j is `I - v v' / v[0]`, where `v[0]` is `qraux[j]` and the rest of `v` stands below the
diagonal.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from pyimpl.kernels.sums import Array

# A norm that keeps less than this share of its square in one step is computed afresh. The last
# `qraux` of `rbind(c(1, 0, 1), c(0, 1, d))` is exactly d up to 0.001, and loses digits above it.
_CANCELLATION = 1e-6
# Up to this many columns are reflected one by one, which is R's order of arithmetic.
_FEW_COLUMNS = 24


class QR(NamedTuple):
    """`x[:, pivot]` is Q times the upper triangle of `qr`. `pivot` counts from 0."""

    qr: Array
    rank: int
    qraux: Array
    pivot: Array

    def qy(self, y: Array) -> Array:
        """`Q @ y` for a vector or matrix, with the first `rank` reflections."""
        return self._reflect(y, "N")

    def qty(self, y: Array) -> Array:
        """`Q.T @ y`: the effects of a linear model."""
        return self._reflect(y, "T")

    def coefficients(self, y: Array) -> Array:
        """The least-squares coefficients of the columns `pivot[:rank]`, in that order."""
        effects = self.qty(y)[: self.rank]
        return solve_triangle(self.qr[: self.rank, : self.rank], effects)

    def fitted(self, y: Array) -> Array:
        effects = self.qty(y)
        effects[self.rank :] = 0
        return self.qy(effects)

    def residuals(self, y: Array) -> Array:
        effects = self.qty(y)
        effects[: self.rank] = 0
        return self.qy(effects)

    def _reflect(self, y: Array, transpose: str) -> Array:
        count = max(min(self.rank, len(self.qr) - 1), 0)
        leading = self.qraux[:count]
        # LAPACK's vectors begin with 1.
        vectors = self.qr[:, :count] / np.where(leading == 0, 1.0, leading)
        return reflect(vectors, leading, y, transpose)


def reflect(vectors: Array, scales: Array, y: Array, transpose: str) -> Array:
    """A new array: `y` after LAPACK's reflections ("N") or their inverse ("T"), by `dormqr`."""
    from scipy.linalg import lapack

    if len(scales) == 0 or y.size == 0:
        return np.array(y, dtype=np.result_type(y, np.float64))
    columns = y.reshape(len(y), -1)
    room = 64 * (columns.shape[1] + 65)
    routine: Any = lapack.dormqr
    if vectors.dtype.kind == "c":
        routine, transpose = lapack.zunmqr, transpose.replace("T", "C")
    reflected = np.asarray(routine("L", transpose, vectors, scales, columns, room)[0])
    return reflected.reshape(y.shape)


def solve_triangle(a: Array, b: Array, upper: bool = True, transpose: bool = False) -> Array:
    """Solve with one triangle of `a` by `dtrsm`. A zero on the diagonal gives Inf or NaN."""
    from scipy.linalg import blas

    if b.size == 0:
        return b.copy()
    routine = blas.ztrsm if a.dtype.kind == "c" else blas.dtrsm
    solved: Array = routine(1.0, a, b.reshape(len(b), -1), lower=not upper, trans_a=transpose)
    return solved.reshape(b.shape)


def decompose(x: Array, tol: float = 1e-7) -> QR:
    """The decomposition of a finite real matrix, which is left as it is."""
    if x.size == 0:
        return QR(x.astype(np.float64), 0, np.zeros(x.shape[1]), np.arange(x.shape[1]))
    with np.errstate(all="ignore"):
        return _without_pivoting(x, tol) or _with_pivoting(x, tol)


def _without_pivoting(x: Array, tol: float) -> QR | None:
    """By the blocked `dgeqrf`, unless a column may have to move or rounding may choose a sign."""
    from scipy.linalg import lapack

    rows, columns = x.shape
    factors, scales, _, _ = lapack.dgeqrf(x, lwork=64 * columns)
    steps, count = min(rows, columns), min(rows - 1, columns)
    triangle = np.triu(factors[:steps, :steps])
    norms = np.sqrt(np.einsum("ij,ij->j", triangle, triangle))
    clear = np.abs(triangle.diagonal()) > np.maximum(max(2 * tol, _CANCELLATION) * norms, 1e-140)
    if not (clear & (scales > 1 + 1e-9))[:count].all() or not clear[-1]:
        return None
    triangle = np.triu(factors[:count, :count])
    factors[:, :count] *= scales[:count]
    np.copyto(factors[:count, :count], triangle, where=~np.tri(count, k=-1, dtype=bool))
    qraux = np.concatenate([scales[:count], np.abs(factors[-1, count:])])
    return QR(factors, steps, qraux, np.arange(columns))


def _with_pivoting(x: Array, tol: float) -> QR:
    from scipy.linalg import blas

    rows, columns = x.shape
    factors = np.array(x, dtype=np.float64, order="F")
    norms = np.array([blas.dnrm2(column) for column in factors.T])
    floors = tol * np.where(norms == 0, 1.0, norms)
    pivot, kept = np.arange(columns), columns
    for j in range(min(rows, columns)):
        while j < kept and not norms[j] >= floors[j]:
            for array in (factors, norms, floors, pivot):
                array[..., j:] = np.roll(array[..., j:], -1, axis=-1)
            kept -= 1
        vector = factors[j:, j]
        if j == rows - 1 or (norm := blas.dnrm2(vector)) == 0:
            continue
        norm = math.copysign(norm, vector[0]) if vector[0] else norm
        vector *= np.float64(1) / norm
        vector[0] += 1
        _reflect_later_columns(factors, j)
        _shrink_norms(factors[j:, j + 1 :], norms[j + 1 :])
        norms[j], vector[0] = vector[0], -norm
    return QR(factors, min(kept, rows), norms, pivot)


def _reflect_later_columns(factors: Array, j: int) -> None:
    from scipy.linalg import blas

    vector, later = factors[j:, j], factors[:, j + 1 :]
    if later.shape[1] <= _FEW_COLUMNS:
        for column in later[j:].T:
            blas.daxpy(vector, column, a=-blas.ddot(vector, column) / vector[0])
    else:
        # Whole columns are contiguous, so BLAS changes them in place.
        padded = np.concatenate([np.zeros(j), vector])
        weights = blas.dgemv(-1 / vector[0], later, padded, trans=1)
        blas.dger(1.0, padded, weights, a=later, overwrite_a=1)


def _shrink_norms(later: Array, norms: Array) -> None:
    """Take the first row of `later` out of its columns' norms."""
    from scipy.linalg import blas

    shares = np.where(norms == 0, 1.0, np.maximum(1 - (later[0] / norms) ** 2, 0))
    norms *= np.sqrt(shares)
    for j in np.flatnonzero(shares < _CANCELLATION):
        norms[j] = blas.dnrm2(later[1:, j])


def decompose_by_norm(x: Array) -> QR:
    """By `dgeqp3`, which takes the longest column first, in LAPACK's layout: use `reflect`."""
    from scipy.linalg import qr

    (factors, scales), _, pivot = qr(x, mode="raw", pivoting=True, check_finite=False)
    return QR(factors, min(x.shape), scales, pivot)
