"""Python, numpy and pandas objects as R values."""

import dataclasses
import numbers
from collections.abc import Mapping
from decimal import Decimal
from types import FunctionType
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from pyimpl.values import build
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import Unsupported
from pyimpl.values.labels import counts_from_zero, names_from_index
from pyimpl.values.lazy import is_dask
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, NA_OF_TYPE, Array
from pyimpl.values.other_libraries import as_pandas, axis_indexes, dense, is_labelled_array
from pyimpl.values.times import TIME_TYPES, from_moments, from_time_array, from_time_objects
from pyimpl.values.value import DTYPES, NULL, Closure, RType, Value

# Anything that `as_value` takes.
Input: TypeAlias = object

MAX_NESTING = 100


def as_value(x: Input, depth: int = 0) -> Value:
    """The R value that `x` stands for. It shares nothing that the caller can change.

    None is NULL, NaN is NA, an `int` is a double, a list of scalars is a vector, a list of
    equally long rows is a matrix, and any other list, a dict, a dataclass or a named tuple is
    an R list.
    """
    if isinstance(x, Value):
        return x.copy()
    if (type(x) is float and x == x) or (type(x) is int and abs(x) < 2**53):
        return Value("double", np.array((x,), np.float64))
    if x is None:
        return NULL.copy()
    if (type_ := _scalar_type(x)) is not None:
        return _from_scalars([x], type_)
    if depth > MAX_NESTING:
        raise ValueError(f"lists nested more than {MAX_NESTING} deep cannot become R values")
    if isinstance(x, pd.DataFrame):
        return _from_frame(x)
    if isinstance(x, pd.Series):
        names = None if counts_from_zero(x.index) else names_from_index(x.index)
        return _from_column(x.array).with_attrs({"names": names})
    if isinstance(x, pd.Index | pd.api.extensions.ExtensionArray):
        return _from_column(x.array if isinstance(x, pd.Index) else x)
    if (fields := fields_of(x)) is not None:
        return build.list_of(
            (as_value(item, depth + 1) for item in fields.values()), map(str, fields)
        )
    if isinstance(x, list | tuple | range):
        return _from_sequence(list(x), depth)
    if hasattr(x, "__r_value__"):
        return as_value(x.__r_value__())
    if is_dask(x):
        raise Unsupported("a Dask table here; compute() it first")
    if isinstance(x, np.ndarray):
        return _from_ndarray(x, depth)
    return _from_other(x, depth)


def _from_other(x: Any, depth: int) -> Value:
    if isinstance(x, FunctionType):
        return Closure(x)
    if isinstance(x, TIME_TYPES):
        return _from_sequence([x], depth)
    if is_labelled_array(x):
        cells = _from_ndarray(x.to_numpy(), depth)
        labels = [None if index is None else names_from_index(index) for index in axis_indexes(x)]
        if len(labels) < 2:
            return cells.with_attrs({"names": next(iter(labels), None)})
        return cells.with_attrs({"dimnames": build.dimnames(*labels)})
    if (matrix := dense(x)) is not None:
        return _from_ndarray(matrix, depth)
    if (table := as_pandas(x)) is not None:
        return as_value(table, depth)
    if hasattr(x, "__array__"):
        return _from_ndarray(np.asanyarray(x), depth)
    raise TypeError(f"an object of type {type(x).__name__} cannot become an R value")


def fields_of(x: object) -> Mapping[Any, object] | None:
    """The fields of a dict, named tuple or dataclass."""
    # One of scipy's sparse formats is a dict too.
    if isinstance(x, Mapping) and not hasattr(type(x), "toarray"):
        return x
    if isinstance(x, tuple) and hasattr(x, "_fields"):
        return dict(zip(x._fields, x, strict=True))
    if dataclasses.is_dataclass(x):
        return {field.name: getattr(x, field.name) for field in dataclasses.fields(x)}
    return None


def _scalar_type(x: object) -> RType | None:
    if isinstance(x, bool | np.bool_) or x is None or x is pd.NA or x is np.ma.masked:
        return "logical"
    if isinstance(x, str):
        return "character"
    if isinstance(x, np.timedelta64):
        return None
    if isinstance(x, np.integer):
        return "integer" if abs(int(x)) <= MAX_INTEGER else "double"
    if isinstance(x, float | int | Decimal | numbers.Real):
        return "double"
    return "complex" if isinstance(x, numbers.Complex) else None


def _is_missing(x: object) -> bool:
    return x is None or x is pd.NA or x is np.ma.masked or x != x


def _from_scalars(items: list[Any], type_: RType) -> Value:
    na = NA_OF_TYPE[type_]
    return Value(type_, np.array([na if _is_missing(x) else x for x in items], DTYPES[type_]))


def _from_sequence(items: list[Any], depth: int) -> Value:
    types = {_scalar_type(item) for item in items}
    if None not in types:
        type_ = common_type(t for t in types if t is not None) if items else "double"
        if type_ == "character":
            items = [x if isinstance(x, str) or _is_missing(x) else _as_text(x) for x in items]
        return _from_scalars(items, type_)
    if (times := _from_times(items)) is not None:
        return times
    values = [as_value(item, depth + 1) for item in items]
    if all(isinstance(item, list | tuple | range | np.ndarray) for item in items):
        shapes = {value.dim or (len(value),) for value in values}
        type_ = common_type(value.type for value in values)
        if len(shapes) == 1 and type_ != "list":
            shape = shapes.pop()
            rows = [coerce(value, type_).data.reshape(shape, order="F") for value in values]
            return build.from_array(np.stack(rows), type=type_)
    return build.list_of(values)


def _from_times(items: list[Any]) -> Value | None:
    is_time = [isinstance(item, TIME_TYPES) for item in items]
    pairs = zip(items, is_time, strict=True)
    if any(is_time) and all(time or (_scalar_type(x) and _is_missing(x)) for x, time in pairs):
        return from_time_objects([None if _is_missing(item) else item for item in items])
    return None


def _as_text(scalar: object) -> object:
    return coerce(as_value(scalar), "character").data[0]


def _from_ndarray(array: Array, depth: int = 0) -> Value:
    flat = _from_flat(np.asarray(array), np.ma.getmask(array), depth)
    return flat.with_attrs({"dim": build.integer(array.shape)}) if array.ndim > 1 else flat


def _from_flat(array: Array, masked: Any, depth: int) -> Value:
    kind = array.dtype.kind
    if kind in "OUT":
        cells = array.astype(object, order="F")
        cells[masked] = None
        items = cells.ravel(order="F").tolist()
        if any(_scalar_type(item) is None for item in items):
            times = _from_times(items)
            return (
                build.list_of(as_value(item, depth + 1) for item in items)
                if times is None
                else times
            )
        return build.character([]) if kind != "O" and not items else _from_sequence(items, depth)
    if kind in "Mm":
        return from_time_array(array, masked)
    if kind not in "biufc":
        raise TypeError(f"an array of dtype {array.dtype} cannot become an R value")
    type_ = _numeric_type(array)
    data = array.astype(DTYPES[type_], order="F")
    if kind in "fc" and (missing := np.isnan(data)).any():
        data[missing] = NA_OF_TYPE[type_]
    if masked is not np.ma.nomask:
        data[masked] = NA_OF_TYPE[type_]
    return Value(type_, data.ravel(order="F"))


def _numeric_type(array: Array) -> RType:
    kind = array.dtype.kind
    if kind in "iu":
        fits = array.size == 0 or (array.min() > NA_INTEGER and array.max() <= MAX_INTEGER)
        return "integer" if fits else "double"
    return "logical" if kind == "b" else "double" if kind == "f" else "complex"


def _from_column(column: Any) -> Value:
    """The value of a pandas array: numpy-backed, nullable, categorical, string or Arrow."""
    if isinstance(column, pd.arrays.SparseArray):
        return _from_ndarray(column.to_dense())
    if isinstance(column, pd.arrays.NumpyExtensionArray) and column.dtype.kind != "O":
        return _from_ndarray(np.asarray(column))
    if isinstance(column, pd.Categorical):
        codes = np.where(column.codes < 0, NA_INTEGER, column.codes.astype(np.int32) + 1)
        return build.factor(codes, names_from_index(column.categories), bool(column.ordered))
    kind = column.dtype.kind
    missing = np.asarray(column.isna())
    if kind in "biufc":
        dtype = np.dtype(getattr(column.dtype, "numpy_dtype", column.dtype.type))
        filled = column.to_numpy(dtype=dtype, na_value=dtype.type(0))
        return _from_flat(filled, missing, 0)
    if kind == "M":
        return from_moments(pd.DatetimeIndex(column))
    if kind == "m":
        return from_time_array(pd.TimedeltaIndex(column).to_numpy(), missing)
    value = _from_flat(np.asarray(column, dtype=object), missing, 0)
    if kind == "U" or isinstance(column.dtype, pd.StringDtype):
        return value if value.type == "character" else build.character([None] * len(value))
    return value


def matrix_from_frame(table: pd.DataFrame) -> Value | None:
    """`as.matrix` of a frame of plain floats and integers, without a value for each column."""
    cells = table.to_numpy()
    if (
        cells.dtype != np.float64
        or not cells.size
        or pd.CategoricalDtype in map(type, table.dtypes.values)
    ):
        return None
    rows = None if counts_from_zero(table.index) else names_from_index(table.index)
    labels = build.list_of([NULL if rows is None else rows, names_from_index(table.columns)])
    matrix = _from_flat(cells, np.ma.nomask, 0)
    return Value("double", matrix.data, {"dim": build.integer(cells.shape), "dimnames": labels})


def _from_frame(table: pd.DataFrame) -> Value:
    if table.shape[1] and all(dtype == np.float64 for dtype in table.dtypes.tolist()):
        # One conversion for the whole block: pandas takes 10 µs to hand out each column.
        block = _from_ndarray(table.to_numpy()).data.reshape(table.shape[::-1])
        columns = [Value("double", column) for column in block]
    else:
        columns = [_named_column(name, column) for name, column in table.items()]
    automatic = counts_from_zero(table.index)
    rows = build.automatic_row_names(len(table)) if automatic else names_from_index(table.index)
    return build.frame(columns, names_from_index(table.columns), rows)


def _named_column(name: object, column: "pd.Series[Any]") -> Value:
    try:
        return _from_column(column.array)
    except TypeError as error:
        raise TypeError(f"column {name!r}: {error}") from None
