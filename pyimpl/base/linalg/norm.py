"""`norm` and `rcond`."""

from typing import Any

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.qr import qr, qr_R
from pyimpl.base.linalg.scale import floating
from pyimpl.base.linalg.svd import finite_cells
from pyimpl.kernels.svd import singular_values
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import condition, match_arg
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_REAL, Array, missing_mask
from pyimpl.values.structure import shape_of, shaped
from pyimpl.values.value import Value


def _routine(name: str, cells: Array) -> Any:
    from scipy.linalg import lapack

    return getattr(lapack, ("z" if cells.dtype.kind == "c" else "d") + name)


@r_function("norm", effects=PURE, plain="scalar")
def norm(x: Input, type: Input = "O") -> Value:
    """A matrix norm by `dlange`: "O" or "1", "I", "F" or "E", "M"; or "2" by `dgesdd`.

    >>> norm([[3, 0], [0, 4]], "F")
    [1] 5
    """
    value, kinds = matrix_argument(x), as_value(type)
    if kinds.type != "character" or len(kinds) == 0:
        raise RError("'type' must be a character string")
    if (kind := kinds.data[0] or "") == "2":
        matrix = AS_MATRIX(value)
        if len(matrix) == 0:
            return build.double(0.0)
        if missing_mask(matrix.data).any():
            return build.double(NA_REAL)
        return build.double(singular_values(finite_cells(matrix, value))[0])
    if value.type not in ("logical", "integer", "double", "complex"):
        raise RError(f"invalid 'x': type \"{value.type}\"")
    if len(value.dim or ()) != 2:
        raise RError("'A' must be a numeric matrix")
    if len(kind) != 1:
        raise RError(f"argument type[1]='{kind}' must be a character string of string length 1")
    if kind.upper() not in "M1OIFE":
        raise RError(f"argument type[1]='{kind}' must be one of 'M','1','O','I','F' or 'E'")
    cells = floating(value)
    return build.double(_routine("lange", cells)(kind.upper(), cells) if cells.size else 0.0)


@r_function("rcond", effects=PURE, plain="scalar")
def rcond(x: Input, norm: Input = "O", triangular: Input = False, uplo: Input = "U") -> Value:
    """`dgecon`'s estimate of the reciprocal condition number; of QR's triangle if not square.

    >>> rcond([[1, 0], [0, 4]])
    [1] 0.25
    """
    kind = "I" if match_arg(norm, ("O", "I", "1")) == "I" else "1"
    value = matrix_argument(x)
    shape = shape_of(value) or ()
    if len(shape) != 2:
        raise RError("length(d <- dim(x)) == 2L is not TRUE")
    if shape[0] != shape[1]:
        cells = floating(AS_MATRIX(value))
        upright = build.from_array(cells.T if shape[0] < shape[1] else cells)
        return _estimate(shaped(qr_R(qr(upright))), kind)
    if value.type == "list":
        raise RError("'A' must be a numeric matrix")
    cells = floating(value)
    if not condition(triangular):
        return _estimate(cells, kind)
    if match_arg(uplo, ("U", "L")) == "U":
        return _estimate(np.triu(cells), kind)
    # An upper triangle is its own LU decomposition, so the estimate is that of `dtrcon`.
    return _estimate(np.triu(cells.T), "1" if kind == "I" else "I")


def _estimate(cells: Array, kind: str) -> Value:
    if cells.size == 0:
        return build.double(np.inf)
    factors, _, singular = _routine("getrf", cells)(cells)
    if singular:
        return build.double(0.0)
    size = _routine("lange", cells)(kind, cells)
    if not np.isfinite(size):
        routine = "zgecon" if cells.dtype.kind == "c" else "dgecon"
        raise RError(f"error code -5 from Lapack routine '{routine}()'", "'x' is not all finite.")
    return build.double(_routine("gecon", cells)(factors, size, norm=kind)[0])
