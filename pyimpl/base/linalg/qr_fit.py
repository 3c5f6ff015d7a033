"""Least squares from a QR decomposition: `qr.coef`, `qr.fitted`, `qr.resid` and `qr.solve`."""

from collections.abc import Callable

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.qr import Factored, require_finite
from pyimpl.base.linalg.qr import qr as decompose
from pyimpl.base.linalg.solve import SOLVE
from pyimpl.kernels.qr import solve_triangle
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, whole
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.extract import take
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_OF_TYPE, Array, missing_mask
from pyimpl.values.structure import axis_labels
from pyimpl.values.value import Value


@r_function("qr.coef", effects=PURE, plain=True)
def qr_coef(qr: Input, y: Input) -> Value:
    """Least-squares coefficients by `dormqr` and `dtrsm`, NA for a column that was dropped.

    >>> qr_coef(decompose([[1, 2], [1, 2]]), [3, 5])
    [1]  4 NA
    """
    factored = Factored(qr, "first argument must be a QR decomposition")
    response = matrix_argument(y)
    columns = len(response.dim or ()) == 2 and axis_labels(response, 1)
    if response.inherits("data.frame"):
        response = AS_MATRIX(response)
    cells = factored.operand(response)
    factors, rank, _, pivot = factored.parts
    if factored.by_lapack and len(zeros := np.flatnonzero(factors.diagonal() == 0)):
        routine = "ztrtrs" if factored.is_complex else "dtrtrs"
        raise RError(f"error code {zeros[0] + 1} from Lapack routine '{routine}'")
    type_ = factored.matrix.type
    found = np.full((factored.columns, *cells.shape[1:]), NA_OF_TYPE[type_])
    effects = factored.reflect(cells, inverse=True)[:rank]
    found[pivot[:rank]] = solve_triangle(factors[:rank, :rank], effects)
    names = axis_labels(factored.matrix, 1)
    names = None if names is None else take(names, np.argsort(pivot))
    if found.ndim == 1:
        return Value(type_, found).with_attrs({"names": names})
    return build.from_array(found, names, columns if isinstance(columns, Value) else None)


def _real_linpack(qr: Input) -> Factored:
    factored = Factored(qr)
    if factored.is_complex:
        raise RError("not implemented for complex 'qr'")
    if factored.by_lapack:
        raise RError("not supported for LAPACK QR")
    return factored


def _projected(factored: Factored, y: Input, project: Callable[[Array], Array]) -> Value:
    response = matrix_argument(y)
    cells = factored.operand(response)
    require_finite(cells, 5)
    return Value("double", project(cells).ravel(order="F"), response.attrs)


@r_function("qr.fitted", effects=PURE, plain=True)
def qr_fitted(qr: Input, y: Input, k: Input = MISSING) -> Value:
    """The projection of `y` on the first `k` pivoted columns. As in R, `k = 0` gives `y`."""
    factored = _real_linpack(qr)
    count = factored.parts.rank if k is MISSING else whole(k, "k")
    if count > factored.parts.rank:
        raise RError("'k' is too large")
    return _projected(factored, y, factored.parts._replace(rank=count).fitted if count else np.copy)


@r_function("qr.resid", effects=PURE, plain=True)
def qr_resid(qr: Input, y: Input) -> Value:
    """What is left of `y` after its projection on the matrix's columns."""
    factored = _real_linpack(qr)
    if factored.parts.rank == 0:
        return as_value(y)
    return _projected(factored, y, factored.parts.residuals)


@r_function("qr.solve", effects=PURE, plain=True)
def qr_solve(a: Input, b: Input = MISSING, tol: Input = 1e-07) -> Value:
    """The least-squares solution for a matrix of full rank; without `b`, the inverse.

    >>> qr_solve([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    [1] 1 2
    """
    value = as_value(a)
    decomposed = value if value.inherits("qr") else decompose(value, tol)
    return _solution(decomposed, None if b is MISSING else matrix_argument(b), "solve")


@SOLVE.register("qr")
def _solve_decomposed(a: Value, b: Value | None, tol: Input) -> Value:
    return _solution(a, b, "'solve'")


def _solution(decomposed: Value, b: Value | None, where: str) -> Value:
    factored = Factored(decomposed)
    if factored.parts.rank != min(factored.rows, factored.columns):
        raise RError(f"singular matrix 'a' in {where}", f"Its rank is {factored.parts.rank}.")
    if b is None and factored.rows != factored.columns:
        raise RError("only square matrices can be inverted")
    found = qr_coef(decomposed, build.from_array(np.eye(factored.rows)) if b is None else b)
    return Value(found.type, np.where(missing_mask(found.data), 0, found.data), found.attrs)
