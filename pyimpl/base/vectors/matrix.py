"""`matrix`, `array`, `t` and `drop`."""

import math

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.base.vectors.attributes import with_attribute
from pyimpl.base.vectors.convert import as_vector
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, flag
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.constants import NA
from pyimpl.values.extract import drop_dimensions, filler
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import is_numeric, names_of, shaped
from pyimpl.values.value import NULL, Value


def _cells(data: Input) -> Value:
    value = as_value(data)
    if value.is_null:
        raise RError("'data' must be of a vector type, was 'NULL'")
    return as_vector(value) if value.classes else value


def _filled(x: Value, count: int) -> Array:
    return recycle(x.data, count) if len(x) else filler(x, count)


def matrix_extent(given: Input, name: str) -> int | None:
    if given is MISSING:
        return None
    value = as_value(given)
    if not is_numeric(value) and value.type != "logical":
        raise RError("non-numeric matrix extent")
    extent = coerce(value, "double").data[0] if len(value) else math.nan
    if not extent < 2**31:
        raise RError(f"invalid '{name}' value (too large or NA)")
    if extent <= -1:
        raise RError(f"invalid '{name}' value (< 0)")
    return int(extent)


def _other_extent(length: int, known: int, name: str) -> int:
    if known == 0 and length:
        raise RError(f"{name} = 0 for non-null data")
    return -(-length // max(known, 1))


def _warn_of_misfit(length: int, rows: int, columns: int) -> None:
    if length <= 1:
        return
    if rows * columns == 0:
        warn("non-empty data for zero-extent matrix")
        return
    if rows * columns % length:
        for extent, noun in ((rows, "rows"), (columns, "columns")):
            if max(length, extent) % min(length, extent):
                misfit = f"is not a sub-multiple or multiple of the number of {noun} [{extent}]"
                warn(f"data length [{length}] {misfit}")
                return
        warn(f"data length differs from size of matrix: [{length} != {rows} x {columns}]")


@r_function("matrix", effects=PURE, result=ARRAY)
def matrix(
    data: Input = NA,
    nrow: Input = MISSING,
    ncol: Input = MISSING,
    byrow: Input = False,
    dimnames: Input = None,
) -> Value:
    """A matrix filled by column, or `byrow`.

    >>> print(matrix([1, 2, 3, 4], nrow=2))
         [,1] [,2]
    [1,]    1    3
    [2,]    2    4
    """
    cells = _cells(data)
    rows, columns = matrix_extent(nrow, "nrow"), matrix_extent(ncol, "ncol")
    if rows is None:
        columns = 1 if columns is None else columns
        rows = _other_extent(len(cells), columns, "nc")
    elif columns is None:
        columns = _other_extent(len(cells), rows, "nr")
    _warn_of_misfit(len(cells), rows, columns)
    flat = _filled(cells, rows * columns)
    filled = flat.reshape(rows, columns) if flag(byrow, "byrow") else flat.reshape(columns, rows).T
    return with_attribute(build.from_array(filled, type=cells.type), "dimnames", as_value(dimnames))


@r_function("array", effects=PURE, result=ARRAY)
def array(data: Input = NA, dim: Input = MISSING, dimnames: Input = None) -> Value:
    """An array of these extents, the first subscript moving fastest."""
    cells = _cells(data)
    extents = build.integer(len(cells)) if dim is MISSING else coerce(as_value(dim), "integer")
    if len(extents) == 0:
        raise RError("'dim' cannot be of length 0")
    if (extents.data < 0).any():
        raise RError("negative length vectors are not allowed")
    filled = Value(cells.type, _filled(cells, math.prod(extents.data.tolist())), {"dim": extents})
    return with_attribute(filled, "dimnames", as_value(dimnames))


@r_function("t", effects=PURE, result=ARRAY)
def t(x: Input) -> Value:
    """The transpose. A vector becomes one row."""
    value = as_value(x)
    if value.inherits("data.frame"):
        value = as_matrix(value)
    dim = value.dim or (len(value),)
    if len(dim) > 2 or value.type in ("NULL", "opaque"):
        raise RError("argument is not a matrix")
    labels = value.attrs.get("dimnames")
    titles = None if labels is None else labels.attrs.get("names")
    if len(dim) == 1:
        names = names_of(value)
        data, shape = value.data, (1, len(value))
        if names is not None:
            labels = build.list_of([NULL, names], None if titles is None else ["", *titles.data])
    else:
        data, shape = shaped(value).ravel(order="C"), (dim[1], dim[0])
        if labels is not None:
            labels = build.list_of(labels.data[::-1], None if titles is None else titles.data[::-1])
    turned = {"dim": build.integer(shape), "dimnames": labels, "names": None}
    return Value(value.type, data, value.attrs).with_attrs(turned)


@r_function("drop", effects=PURE)
def drop(x: Input) -> Value:
    """`x` without its dimensions of extent one."""
    return drop_dimensions(as_value(x))
