"""`det` and `determinant`."""

import math

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.scale import floating
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.value import Value

_DETERMINANT: Methods[tuple[float, int]] = Methods("determinant")


@r_function("det", effects=PURE, result=VECTOR, plain="scalar")
def det(x: Input) -> Value:
    """The determinant, by `dgetrf` and through its logarithm, as in R.

    >>> det([[2, 1], [1, -3]])
    [1] -7
    """
    modulus, sign = _DETERMINANT(matrix_argument(x), True)
    try:
        return build.double(sign * math.exp(modulus))
    except OverflowError:
        return build.double(sign * math.inf)


@r_function("determinant", effects=PURE, plain=True)
def determinant(x: Input, logarithm: Input = True) -> Value:
    """The determinant's `modulus`, by default its logarithm, and its `sign`. By `dgetrf`."""
    logged = coerce(as_value(logarithm), "logical").data[:1]
    if len(logged) == 0 or logged[0] == NA_INTEGER:
        raise RError("argument 'logarithm' must be logical")
    modulus, sign = _DETERMINANT(matrix_argument(x), bool(logged[0]))
    marked = build.double(modulus).with_attrs({"logarithm": build.logical(logged)})
    return build.record({"modulus": marked, "sign": build.integer(sign)}, "det")


@_DETERMINANT.register("matrix")
def _of_matrix(x: Value, logarithm: bool) -> tuple[float, int]:
    from scipy.linalg import lapack

    dim = x.dim or ()
    if len(dim) != 2 or dim[0] != dim[1]:
        raise RError("'x' must be a square matrix")
    if x.type == "complex":
        raise RError("'determinant' not currently defined for complex matrices")
    if len(x) == 0:
        return float(not logarithm), 1
    factors, pivots, singular = lapack.dgetrf(floating(x))
    if singular:
        return -math.inf if logarithm else 0.0, 1
    diagonal = factors.diagonal()
    flips = np.count_nonzero(pivots != np.arange(len(pivots))) + np.count_nonzero(diagonal < 0)
    # libm's logarithm and a plain running sum give R's last digit, and numpy's do not.
    modulus = float(not logarithm)
    for size in np.abs(diagonal).tolist():
        modulus = modulus + math.log(size) if logarithm else modulus * size
    return modulus, -1 if flips % 2 else 1
