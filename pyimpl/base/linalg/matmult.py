"""`%*%`, `crossprod` and `tcrossprod`."""

from typing import NamedTuple

import numpy as np

from pyimpl.base.linalg.large_table import large_table
from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.kernels.moments import columns_with_missing, cross_products
from pyimpl.kernels.products import all_finite, product_in_order
from pyimpl.kernels.rows import Rows
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.protocols import install
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.na import NA_REAL, Array, na_mask
from pyimpl.values.value import Value

# Up to this many multiplications, a product with NaN or Inf in it is summed in R's order.
_TERM_BY_TERM = 1_000_000


class _Operand(NamedTuple):
    """A matrix as it enters the product, or a vector that has not been given a shape yet."""

    cells: Array
    dimnames: Value | None

    @property
    def is_vector(self) -> bool:
        return self.cells.ndim == 1


class _Axis(NamedTuple):
    """The labels of one side of the product, and the name of that dimension."""

    labels: Value | None = None
    title: str | None = None


@r_function("%*%", effects=PURE, result=ARRAY, python="matmul", plain=True)
def matmul(x: Input, y: Input) -> Value:
    """R's `x %*% y`, by BLAS. A vector is a row or a column, whichever fits.

    >>> from pyimpl import r
    >>> r.matmul([1, 2], [3, 4])
         [,1]
    [1,]   11
    """
    a, b = _operands(x, y)
    left, right = _fit(a.cells, b.cells)
    rows = _axis(a, 0) if not a.is_vector or left.shape[1] == 1 else _Axis()
    return _product(left, right, rows, _column_axis(b, right))


@r_function("crossprod", effects=PURE, result=ARRAY, plain=True)
def crossprod(x: Input, y: Input = None) -> Value:
    """`t(x) %*% y`, by BLAS; without `y`, `t(x) %*% x` by `dsyrk`.

    >>> from pyimpl import r
    >>> r.crossprod([[1, 2], [3, 4]])
         [,1] [,2]
    [1,]   10   14
    [2,]   14   20
    """
    if (quick := _cross_products_in_blocks(x, y)) is not None:
        return quick
    a, b = _operands(x, y, y_is_optional=True)
    left, right = _fit(a.cells.T, b.cells, may_stand_upright=False)
    return _product(left, right, _Axis() if a.is_vector else _axis(a, 1), _column_axis(b, right))


@r_function("tcrossprod", effects=PURE, result=ARRAY, plain=True)
def tcrossprod(x: Input, y: Input = None) -> Value:
    """`x %*% t(y)`, by BLAS; without `y`, `x %*% t(x)` by `dsyrk`.

    >>> from pyimpl import r
    >>> r.tcrossprod([1, 2])
         [,1] [,2]
    [1,]    1    2
    [2,]    2    4
    """
    a, b = _operands(x, y, y_is_optional=True)
    left, right = a.cells, b.cells.T
    if b.is_vector:
        right = right[:, None] if not a.is_vector and len(left) == 1 else right[None, :]
        left = left[:, None] if a.is_vector else left
    rows, columns = (_Axis() if side.is_vector else _axis(side, 0) for side in (a, b))
    return _product(*_fit(left, right), rows, columns)


def _cross_products_in_blocks(x: Input, y: Input) -> Value | None:
    """For a large and tall table. None where it has NA, or titles that the other path keeps."""
    table = None if isinstance(x, Value) and x.type == "list" else large_table(x)
    if table is None:
        return None
    if not is_absent(y):
        table.refuse_if_lazy("a product of two tables")
        return None
    titled = "dimnames" in (table.attrs or {}) and "names" in (table.attrs or {})["dimnames"].attrs
    if isinstance(table.source, Rows) and (titled or table.source.height < 4 * table.source.width):
        return None
    products = cross_products(table.source)
    if not all_finite(products):
        if not table.is_lazy:
            return None
        gaps = columns_with_missing(table.source)
        products[gaps[:, None] | gaps] = NA_REAL
    return build.from_array(products, table.column_labels, table.column_labels)


def _operands(x: Input, y: Input, y_is_optional: bool = False) -> tuple[_Operand, _Operand]:
    """Both in one type. With no `y` they share their cells, which numpy takes to `dsyrk`."""
    a = _operand(x, "x")
    b = a if y_is_optional and is_absent(y) else _operand(y, "y")
    if a.cells.dtype != b.cells.dtype:
        a, b = (side._replace(cells=side.cells.astype(np.complex128)) for side in (a, b))
    return a, b


def _operand(given: Input, name: str) -> _Operand:
    if _is_usable_in_place(given):
        return _Operand(np.asarray(given), None)
    value = matrix_argument(given)
    if value.type not in ("logical", "integer", "double", "complex") or value.inherits("factor"):
        kind = value.classes[0] if value.classes else value.type
        raise RError("requires numeric/complex matrix/vector arguments", f"'{name}' is {kind}.")
    cells = value.data if value.type == "complex" else coerce(value, "double").data
    dim = value.dim or ()
    cells = cells.reshape(dim, order="F") if len(dim) == 2 else cells
    return _Operand(cells, value.attrs.get("dimnames"))


def _is_usable_in_place(x: Input) -> bool:
    """Whether BLAS can read it as it is. A NaN would first have to become NA."""
    return (
        isinstance(x, np.ndarray)
        and type(x) in (np.ndarray, np.memmap)
        and x.ndim == 2
        and x.dtype == np.float64
        and x.flags.forc
        and all_finite(x)
    )


def _fit(x: Array, y: Array, may_stand_upright: bool = True) -> tuple[Array, Array]:
    """Shape vectors for an inner product, else an outer one. R makes a misfit 0 x 0."""
    given = x.shape, y.shape
    if x.ndim == 1:
        if y.ndim == 1 or len(x) == len(y):
            x = x[None, :]
        else:
            x = x[:, None] if len(y) == 1 and may_stand_upright else x[:0].reshape(0, 0)
    if y.ndim == 1:
        if len(y) == x.shape[1] or (len(given[0]) == 1 and x.shape[1] != 1):
            y = y[:, None]
        else:
            y = y[None, :] if x.shape[1] == 1 else y[:0].reshape(0, 0)
    if x.shape[1] != len(y):
        first, second = (" x ".join(map(str, shape)) for shape in given)
        raise RError("non-conformable arguments", f"The product is of ({first}) by ({second}).")
    return x, y


def _axis(x: _Operand, axis: int) -> _Axis:
    if x.dimnames is None:
        return _Axis()
    titles = x.dimnames.attrs.get("names")
    return _Axis(x.dimnames.data[axis], None if titles is None else titles.data[axis])


def _column_axis(y: _Operand, fitted: Array) -> _Axis:
    """A one-dimensional array lends its labels where it lies as a row."""
    if y.is_vector:
        return _axis(y, 0) if len(fitted) == 1 else _Axis()
    return _axis(y, 1)


def _product(x: Array, y: Array, rows: _Axis, columns: _Axis) -> Value:
    result = build.from_array(_multiply(x, y))
    labels = build.dimnames(rows.labels, columns.labels)
    if labels is None:
        return result
    for position, (axis, extent) in enumerate(zip(labels.data, result.dim or (), strict=True), 1):
        if len(axis) not in (0, extent):
            raise RError(f"length of 'dimnames' [{position}] not equal to array extent")
    if rows.title is not None or columns.title is not None:
        titles = build.character([rows.title or "", columns.title or ""])
        labels = labels.with_attrs({"names": titles})
    return result.with_attrs({"dimnames": labels})


def _multiply(x: Array, y: Array) -> Array:
    with np.errstate(all="ignore"):
        # Transposed twice, so that the result comes out in R's column order.
        result: Array = (y.T @ x.T).T
        # A NaN or Inf in either factor reaches the result, so look where there is less to see.
        result_is_smaller = result.size < x.size + y.size
        if (result_is_smaller and all_finite(result)) or (all_finite(x) and all_finite(y)):
            return result
        before_nan: Array | int = len(y)
        if result.size * len(y) <= _TERM_BY_TERM:
            result, before_nan = product_in_order(x, y)
    # The first NaN in a sum decides between NA and NaN, and within a term the left factor does.
    (x_at, x_is_na), (y_at, y_is_na) = _first_missing(x), _first_missing(y.T)
    x_at, x_is_na = x_at[:, None], x_is_na[:, None]
    is_na = np.where(x_at <= y_at, x_is_na, y_is_na) & (np.minimum(x_at, y_at) <= before_nan)
    for part in (result.real, result.imag) if result.dtype.kind == "c" else (result,):
        np.copyto(part, np.where(is_na, NA_REAL, np.nan), where=np.isnan(part))
    return result


def _first_missing(rows: Array) -> tuple[Array, Array]:
    """Where each row first has NA or NaN (past its end if nowhere), and whether that is NA."""
    missing = np.isnan(rows)
    first = missing.argmax(axis=1)
    is_na = na_mask(rows[np.arange(len(rows)), first])
    return np.where(missing.any(axis=1), first, rows.shape[1]), is_na


install("__matmul__", lambda self, other: matmul(self, other))
install("__rmatmul__", lambda self, other: matmul(other, self))
