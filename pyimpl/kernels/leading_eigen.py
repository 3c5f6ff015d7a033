"""The largest few eigenvalues of a large symmetric matrix, by Lanczos iteration.

The iteration is ARPACK's, through scipy (Lehoucq, Sorensen and Yang 1998, ARPACK Users' Guide).
"""

import numpy as np

from pyimpl.kernels.sums import Array

# Below this size, or above this share of it, the whole decomposition costs little more.
_SMALLEST, _LARGEST_SHARE = 400, 0.02
_RESTARTS = 20


def leading_eigen(x: Array, count: int) -> tuple[Array, Array] | None:
    """Values, largest first, and vectors; or None where only the whole decomposition will do.

    That is so for a small matrix, and where a wanted value is not clearly positive or does not
    stand clear of those left out.
    """
    if len(x) < _SMALLEST or count > _LARGEST_SHARE * len(x):
        return None
    from scipy.linalg.blas import dsymv
    from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

    matrix = np.asfortranarray(x)
    starts = np.random.default_rng(0).normal(size=(2, len(x)))

    def largest(wanted: int, known: Array, start: Array, tol: float) -> tuple[Array, Array]:
        def times(vector: Array) -> Array:
            product: Array = dsymv(1.0, matrix, vector, lower=1)
            product -= known @ (known.T @ vector)
            return product

        operator = LinearOperator(x.shape, times, dtype=np.float64)
        return eigsh(operator, wanted, which="LA", v0=start, maxiter=_RESTARTS, tol=tol)

    # ARPACK's test of convergence is absolute for tiny values.
    if not 1e-8 < np.abs(x.diagonal()).max() < 1e100:
        return None
    try:
        values, vectors = largest(count, np.empty((len(x), 0)), starts[0], 0)
        if values[0] <= 1e-6 * values[-1]:
            return None
        # One start can miss a copy of a repeated value, so a second searches what is left. The
        # values found are halved or more, not zeroed, so that the search has one to converge to.
        lowered = vectors * np.sqrt(values - values[0] / 2)
        left_out, _ = largest(1, lowered, starts[1], 1e-6)
    except ArpackError:
        return None
    return (values[::-1], vectors[:, ::-1]) if left_out[0] < values[0] * (1 - 1e-4) else None
