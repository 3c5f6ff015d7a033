"""`chol`, `chol2inv`, `backsolve` and `forwardsolve`."""

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument, refuse_linpack
from pyimpl.base.linalg.qr import with_column_order
from pyimpl.kernels.qr import solve_triangle
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag, number
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import shaped
from pyimpl.values.value import Value


@r_function("chol", effects=PURE, result=ARRAY, plain=True)
def chol(x: Input, pivot: Input = False, LINPACK: Input = MISSING, tol: Input = -1) -> Value:
    """The upper triangular R for which `t(R) @ R` is `x`, of which the upper triangle is read.

    By `dpotrf`. With `pivot` by `dpstrf`, which takes a semi-definite matrix and sets the
    attributes `pivot` and `rank`.

    >>> chol([[4, 2], [2, 10]])
         [,1] [,2]
    [1,]    2    1
    [2,]    0    3
    """
    from scipy.linalg import lapack

    refuse_linpack(LINPACK)
    matrix = AS_MATRIX(as_value(x))
    if matrix.type == "complex":
        raise RError("complex matrices not permitted at present")
    cells = shaped(coerce(matrix, "double"))
    if len(cells) != cells.shape[1]:
        raise RError("'a' must be a square matrix")
    if len(cells) == 0:
        raise RError("'a' must have dims > 0")
    if not flag(pivot, "pivot"):
        factor, failed = lapack.dpotrf(cells)
        if failed:
            raise RError(f"the leading minor of order {failed} is not positive")
        return Value("double", factor.ravel(order="F"), matrix.attrs)
    factor, order, rank, deficient = lapack.dpstrf(cells, tol=number(tol, "tol"))
    if deficient:
        warn("the matrix is either rank-deficient or not positive definite")
    upper = with_column_order(Value("double", np.tril(factor.T).ravel(), matrix.attrs), order - 1)
    return upper.with_attrs({"pivot": build.integer(order), "rank": build.integer(rank)})


@r_function("chol2inv", effects=PURE, result=ARRAY, plain=True)
def chol2inv(x: Input, size: Input = MISSING, LINPACK: Input = MISSING) -> Value:
    """The inverse of `t(R) @ R`, where R is the leading upper triangle of `x`. By `dpotri`.

    >>> chol2inv([[2]])
         [,1]
    [1,] 0.25
    """
    from scipy.linalg import lapack

    refuse_linpack(LINPACK)
    value = matrix_argument(x)
    is_matrix = len(value.dim or ()) == 2 or len(value) == 1
    if value.type not in ("logical", "integer", "double") or not is_matrix:
        raise RError("'a' must be a numeric matrix")
    cells = shaped(coerce(AS_MATRIX(value), "double"))
    wanted = cells.shape[1] if size is MISSING else number(size, "size")
    if not wanted >= 1:
        raise RError("'size' argument must be a positive integer")
    for name, extent in (("ncol", cells.shape[1]), ("nrow", len(cells))):
        if wanted >= extent + 1:
            raise RError(f"'size' cannot exceed {name}(x) = {extent}")
    order = int(wanted)
    inverse, zero = lapack.dpotri(cells[:order, :order])
    if zero:
        raise RError(f"element ({zero}, {zero}) is zero, so the inverse cannot be computed")
    return build.from_array(np.where(np.tri(order, dtype=bool), inverse.T, inverse).T)


@r_function("backsolve", effects=PURE, plain=True)
def backsolve(
    r: Input, x: Input, k: Input = MISSING, upper_tri: Input = True, transpose: Input = False
) -> Value:
    """Solve `r @ b = x` with one triangle of the first `k` rows and columns. By `dtrsm`.

    >>> backsolve([[1, 2], [0, 4]], [5, 8])
    [1] 1 2
    """
    right = matrix_argument(x)
    a, b = (shaped(coerce(AS_MATRIX(given), "double")) for given in (as_value(r), right))
    wanted = a.shape[1] if k is MISSING else number(k, "k")
    if not 1 <= wanted < min(*a.shape, len(b)) + 1:
        raise RError("invalid 'k' argument", f"It is {wanted:g}, and 'x' has {len(b)} rows.")
    order = int(wanted)
    upper, transposed = flag(upper_tri, "upper.tri"), flag(transpose, "transpose")
    if len(zeros := np.flatnonzero(a.diagonal()[:order] == 0)):
        raise RError(f"singular matrix in 'backsolve'. First zero in diagonal [{zeros[0] + 1}]")
    solved = solve_triangle(a[:order, :order], b[:order], upper, transposed)
    return build.from_array(solved) if len(right.dim or ()) == 2 else build.double(solved)


@r_function("forwardsolve", effects=PURE, plain=True)
def forwardsolve(
    l: Input,  # noqa: E741
    x: Input,
    k: Input = MISSING,
    upper_tri: Input = False,
    transpose: Input = False,
) -> Value:
    """`backsolve` with the lower triangle."""
    return backsolve(l, x, k, upper_tri, transpose)
