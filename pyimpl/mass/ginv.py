"""`ginv`."""

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.svd import finite_cells
from pyimpl.kernels.svd import decompose
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import number
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input
from pyimpl.values.structure import is_numeric
from pyimpl.values.value import Value


@r_function("ginv", package="MASS", effects=PURE, result=ARRAY, plain=True)
def ginv(X: Input, tol: Input = 2.0**-26) -> Value:
    """The Moore-Penrose inverse by `dgesdd`. Singular values below `tol` times the first are 0.

    >>> ginv([[1, 1], [1, 1]])
         [,1] [,2]
    [1,] 0.25 0.25
    [2,] 0.25 0.25
    """
    value = matrix_argument(X)
    if len(value.dim or ()) > 2 or not (is_numeric(value) or value.type == "complex"):
        raise RError("'X' must be a numeric or complex matrix")
    left, values, right = decompose(finite_cells(AS_MATRIX(value)))
    kept = values > max(number(tol, "tol") * values[0], 0)
    inverse = right[:, kept] @ ((1 / values[kept])[:, None] * left[:, kept].conj().T)
    return build.from_array(inverse if kept.any() else inverse.real)
