"""Linear systems by LU decomposition with partial pivoting."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pyimpl.kernels.products import all_finite

# From this order on an inverse comes from `getri`, at three quarters of the work of R's way.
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
        work, _ = routine("getri_lwork")(len(a))
        solution, _ = routine("getri")(factors, pivots, lwork=int(work.real))
    else:
        right = np.eye(len(a), dtype=a.dtype, order="F") if b is None else b
        factors, _, solution, zero_pivot = routine("gesv")(a, right, overwrite_b=b is None)
    condition = math.nan
    if estimate_condition and finite and not zero_pivot:
        condition, _ = routine("gecon")(factors, routine("lange")("1", a))
    return Solved(solution, zero_pivot, condition)
