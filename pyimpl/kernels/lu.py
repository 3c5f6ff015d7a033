"""Linear systems by LU decomposition with partial pivoting.

The routines are LAPACK's (Anderson et al. 1999, LAPACK Users' Guide), as `?solve` says of R's.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyimpl.kernels.products import all_finite

# From this order on an inverse comes from the factors' inverses: three quarters of R's work.
_LARGE_INVERSE = 200


class Solved(NamedTuple):
    """`zero_pivot` counts from 1 and is 0 if there is none; a condition not estimated is NaN."""

    solution: NDArray[Any]
    zero_pivot: int
    reciprocal_condition: float


def solve_system(a: NDArray[Any], b: NDArray[Any] | None, estimate_condition: bool) -> Solved:
    """Solve `a @ x = b`, or invert `a` if `b` is None. A matrix not finite has no condition."""
    from scipy.linalg import lapack

    def routine(name: str) -> Any:
        return getattr(lapack, ("z" if a.dtype.kind == "c" else "d") + name)

    finite = all_finite(a)
    if b is None and finite and len(a) >= _LARGE_INVERSE:
        factors, pivots, zero_pivot = routine("getrf")(a)
        solution = _invert(factors, pivots)
    else:
        right = np.eye(len(a), dtype=a.dtype, order="F") if b is None else b
        factors, _, solution, zero_pivot = routine("gesv")(a, right, overwrite_b=b is None)
    condition = math.nan
    if estimate_condition and finite and not zero_pivot:
        condition, _ = routine("gecon")(factors, routine("lange")("1", a))
    return Solved(solution, zero_pivot, condition)


def _invert(factors: NDArray[Any], pivots: NDArray[Any]) -> NDArray[Any]:
    """The method of `getri` in two large calls. Its own many small ones suit threads badly."""
    from scipy.linalg import blas, lapack

    prefix = "z" if factors.dtype.kind == "c" else "d"
    upper, _ = getattr(lapack, prefix + "trtri")(np.tril(factors.T).T, overwrite_c=1)
    unpivoted: NDArray[Any] = getattr(blas, prefix + "trsm")(
        1.0, factors, upper, side=1, lower=1, diag=1, overwrite_b=1
    )
    order = lapack.dlaswp(np.arange(len(factors), dtype=np.float64)[:, None], pivots)
    return unpivoted[:, np.argsort(order[:, 0])]
