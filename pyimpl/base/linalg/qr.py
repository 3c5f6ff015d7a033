"""`qr`, and the matrices that it holds."""

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.linalg.scale import floating
from pyimpl.kernels import qr as kernel
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import FLAG, PURE, has_fields
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, number, whole
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import AS_MATRIX
from pyimpl.values.extract import dollar, take
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, shaped
from pyimpl.values.value import Value


@r_function("qr", effects=PURE, result=has_fields("qr rank qraux pivot"), plain=True)
def qr(x: Input, tol: Input = 1e-07, LAPACK: Input = False) -> Value:
    """The QR decomposition, with R's rank: a column that is negligible by `tol` moves last.

    By `dgeqrf`, or reflection by reflection where a column moves, in LINPACK's layout. With
    `LAPACK`, or for a complex matrix, by `dgeqp3` (`zgeqp3`), which does not look for the rank.

    >>> qr([[1, 2], [2, 4]]).rank
    [1] 1
    """
    matrix = AS_MATRIX(as_value(x))
    cells = floating(matrix)
    is_complex = matrix.type == "complex"
    if by_lapack := is_complex or condition(LAPACK):
        found = kernel.decompose_by_norm(cells)
    else:
        require_finite(cells, 1)
        found = kernel.decompose(cells, number(tol, "tol"))
    factors = build.from_array(found.qr)
    fields = {
        "qr": with_column_order(Value(factors.type, factors.data, matrix.attrs), found.pivot),
        "rank": build.integer(found.rank),
        "qraux": build.vector(factors.type, found.qraux),
        "pivot": build.integer(found.pivot + 1),
    }
    marked = build.logical(True) if by_lapack and not is_complex else None
    return build.record(fields, "qr").with_attrs({"useLAPACK": marked})


def require_finite(cells: Array, argument: int) -> None:
    if not np.isfinite(cells).all():
        raise RError(f"NA/NaN/Inf in foreign function call (arg {argument})")


def with_column_order(matrix: Value, order: Array) -> Value:
    """The matrix with its column names, and only those, in this order."""
    if (labels := axis_labels(matrix, 1)) is None:
        return matrix
    old = matrix.attrs["dimnames"]
    new = Value("list", build.objects([old.data[0], take(labels, order)]), old.attrs)
    return matrix.with_attrs({"dimnames": new})


@r_function("is.qr", effects=PURE, result=FLAG)
def is_qr(x: Input) -> Value:
    """Whether `x` is a QR decomposition."""
    value = as_value(x)
    return build.logical(value.type == "list" and value.inherits("qr"))


class Factored:
    """R's value of class "qr", read."""

    def __init__(self, given: Input, complaint: str = "argument is not a QR decomposition") -> None:
        value = as_value(given)
        if value.type != "list" or not value.inherits("qr"):
            raise RError(complaint)
        self.matrix = dollar(value, "qr")
        self.is_complex = self.matrix.type == "complex"
        self.by_lapack = self.is_complex or "useLAPACK" in value.attrs
        self.parts = kernel.QR(
            floating(self.matrix),
            whole(dollar(value, "rank"), "rank"),
            dollar(value, "qraux").data,
            coerce(dollar(value, "pivot"), "integer").data - 1,
        )
        self.rows, self.columns = self.parts.qr.shape

    def operand(self, y: Value) -> Array:
        """`y` as numbers of the decomposition's type, a vector or a matrix."""
        cells = shaped(coerce(y, "complex" if self.is_complex else "double"))
        if len(cells) != self.rows:
            raise RError("'qr' and 'y' must have the same number of rows")
        return cells

    def reflect(self, y: Array, inverse: bool = False) -> Array:
        if not self.by_lapack:
            return self.parts.qty(y) if inverse else self.parts.qy(y)
        scales = self.parts.qraux
        return kernel.reflect(self.parts.qr[:, : len(scales)], scales, y, "T" if inverse else "N")


def _times_q(factored: Factored, given: Input, inverse: bool) -> Value:
    y = matrix_argument(given)
    if factored.by_lapack:
        y = AS_MATRIX(y)
        if factored.is_complex and y.type != "complex":
            raise RError("'b' must be a complex matrix")
        if (rows := len(shaped(y))) != factored.rows:
            raise RError(f"right-hand side should have {factored.rows} not {rows} rows")
    cells = factored.operand(y)
    if not factored.by_lapack:
        require_finite(cells, 5)
    product = factored.reflect(cells, inverse).ravel(order="F")
    return Value(factored.matrix.type, product, y.attrs)


@r_function("qr.qy", effects=PURE, plain=True)
def qr_qy(qr: Input, y: Input) -> Value:
    """`Q @ y` for the complete Q, by `dormqr`."""
    return _times_q(Factored(qr), y, inverse=False)


@r_function("qr.qty", effects=PURE, plain=True)
def qr_qty(qr: Input, y: Input) -> Value:
    """`t(Q) @ y` for the complete Q, by `dormqr`."""
    return _times_q(Factored(qr), y, inverse=True)


@r_function("qr.Q", effects=PURE, plain=True)
def qr_Q(qr: Input, complete: Input = False, Dvec: Input = MISSING) -> Value:
    """The orthogonal factor, square if `complete`, its columns multiplied by `Dvec`."""
    factored = Factored(qr)
    width = factored.rows if condition(complete) else min(factored.rows, factored.columns)
    start = np.eye(factored.rows, width, dtype=factored.parts.qr.dtype, order="F")
    if Dvec is not MISSING:
        given = as_value(Dvec)
        diagonal = coerce(take(given, np.arange(width)), factored.matrix.type).data
        require_finite(diagonal, 5)
        np.fill_diagonal(start, diagonal)
    return build.from_array(factored.reflect(start))


@r_function("qr.R", effects=PURE, plain=True)
def qr_R(qr: Input, complete: Input = False) -> Value:
    """The triangular factor, its columns in pivoted order; `complete` adds rows of zeros."""
    factored = Factored(qr)
    matrix = factored.matrix
    if not condition(complete):
        if factored.rows == 0:
            raise RError("subscript out of bounds", "The matrix has no rows.")
        matrix = matrix.r(drop=False)[np.arange(1, min(factored.rows, factored.columns) + 1), :]
    return Value(matrix.type, np.tril(shaped(matrix).T).ravel(), matrix.attrs)


@r_function("qr.X", effects=PURE, plain=True)
def qr_X(qr: Input, complete: Input = False, ncol: Input = MISSING) -> Value:
    """The first `ncol` columns of the decomposed matrix; those past its last come from Q."""
    factored = Factored(qr)
    rows, columns, pivot = factored.rows, factored.columns, factored.parts.pivot
    default = rows if condition(complete) else min(rows, columns)
    width = default if ncol is MISSING else whole(ncol, "ncol")
    if width < columns and (pivot != np.arange(columns)).any():
        raise RError("need larger value of 'ncol' as pivoting occurred")
    triangle = qr_R(qr, complete=True)
    if width > columns:
        extended = np.eye(rows, width, dtype=factored.parts.qr.dtype)
        extended[:, :columns] = shaped(triangle)
        triangle = build.from_array(extended)
    elif width < columns:
        triangle = triangle.r(drop=False)[:, np.arange(1, width + 1)]
    order = np.concatenate([np.argsort(pivot), np.arange(columns, width)])[:width]
    cells = factored.reflect(shaped(triangle))[:, order]
    return with_column_order(Value(triangle.type, cells.ravel(order="F"), triangle.attrs), order)
