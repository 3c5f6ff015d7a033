"""The singular value decomposition, by the LAPACK call that R makes.

`?svd` names the routine, and the LAPACK Users' Guide (Anderson et al. 1999) describes it.
"""

import numpy as np

from pyimpl.kernels.sums import Array


def singular_values(x: Array) -> Array:
    """`dgesdd` without vectors."""
    values: Array = np.linalg.svd(x, compute_uv=False)
    return values


def decompose(x: Array, full: bool = False) -> tuple[Array, Array, Array]:
    """U, the singular values and V by `dgesdd`, as in R, so the signs are nearly always R's."""
    left, values, right = np.linalg.svd(x, full_matrices=full)
    return left, values, right.conj().T
