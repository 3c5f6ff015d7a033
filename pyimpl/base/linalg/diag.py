"""`diag`, `diag<-`, `row` and `col`."""

import numpy as np

from pyimpl.base.linalg.matrix_argument import matrix_argument
from pyimpl.base.vectors.dimensions import colnames, rownames
from pyimpl.base.vectors.matrix import matrix_extent
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.operators import set_subset
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import axis_labels, shape_of, shaped
from pyimpl.values.value import Value


@r_function("diag", effects=PURE, result=ARRAY, plain=True)
def diag(x: Input = 1, nrow: Input = MISSING, ncol: Input = MISSING, names: Input = True) -> Value:
    """A matrix's diagonal; a matrix with this diagonal; or, for one number, an identity matrix.

    >>> diag([[1, 2], [3, 4]])
    [1] 1 4
    """
    value = matrix_argument(x)
    sized = nrow is not MISSING or ncol is not MISSING
    if len(value.dim or ()) == 2:
        if sized:
            raise RError("'nrow' or 'ncol' cannot be specified when 'x' is a matrix")
        return _diagonal_of(value, condition(names))
    if len(value.dim or ()) > 2:
        raise RError("'x' is an array, but not one-dimensional.")
    if len(value) == 1 and not sized:
        value, nrow = build.double(1.0), coerce(value, "integer")
    if value.type not in ("logical", "integer", "complex"):
        value = coerce(value, "double")
    rows = matrix_extent(len(value) if nrow is MISSING else nrow, "nrow") or 0
    columns = matrix_extent(rows if ncol is MISSING else ncol, "ncol") or 0
    cells = np.zeros((rows, columns), value.data.dtype, order="F")
    if cells.size:
        if len(value) == 0:
            raise RError("'x' must have positive length")
        np.fill_diagonal(cells, recycle(value.data, min(rows, columns)))
    return build.from_array(cells, type=value.type)


def _diagonal_of(x: Value, named: bool) -> Value:
    found = Value(x.type, shaped(x).diagonal().copy())
    rows, columns = axis_labels(x, 0), axis_labels(x, 1)
    if named and rows is not None and columns is not None:
        labels = rows.data[: len(found)]
        if labels.tolist() == columns.data[: len(found)].tolist():
            return found.with_attrs({"names": Value("character", labels)})
    return found


@r_function("diag<-", effects=PURE, plain=True)
def set_diag(x: Input, value: Input) -> Value:
    """`x` with another diagonal."""
    matrix, new = matrix_argument(x), as_value(value)
    shape = shape_of(matrix) or ()
    if len(shape) != 2:
        raise RError("only matrix diagonals can be replaced")
    if len(new) not in (1, min(shape)):
        raise RError("replacement diagonal has wrong length")
    if min(shape) == 0:
        return matrix
    at = np.arange(1, min(shape) + 1)
    return set_subset(matrix, build.from_array(np.column_stack([at, at])), value=new)


def _numbered(x: Input, as_factor: Input, axis: int) -> Value:
    value = as_value(x)
    shape = shape_of(value) or ()
    if len(shape) != 2:
        name = "col" if axis else "row"
        raise RError(f"a matrix-like object is required as argument to '{name}'")
    counted = np.arange(1, shape[axis] + 1, dtype=np.int32)
    numbers = build.from_array(
        np.broadcast_to(counted if axis else counted[:, None], shape).copy("F")
    )
    if not condition(as_factor):
        return numbers
    labels = colnames(value) if axis else rownames(value)
    levels = labels_of(build.integer(counted) if labels.is_null else labels)
    return build.factor(numbers.data, levels).with_attrs(numbers.attrs)


@r_function("row", effects=PURE, result=ARRAY, plain=True)
def row(x: Input, as_factor: Input = False) -> Value:
    """A matrix of the shape of `x` that holds each element's row number."""
    return _numbered(x, as_factor, 0)


@r_function("col", effects=PURE, result=ARRAY, plain=True)
def col(x: Input, as_factor: Input = False) -> Value:
    """A matrix of the shape of `x` that holds each element's column number."""
    return _numbered(x, as_factor, 1)
