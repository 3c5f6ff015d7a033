"""What a value is: `typeof`, `mode`, the `is.` functions and `identical`."""

from collections.abc import Callable

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, FLAG, LOGICALS, PURE, VECTOR, Result, Shape
from pyimpl.values import build, structure
from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array, missing_mask, na_mask
from pyimpl.values.recycling import SHAPE_ATTRIBUTES
from pyimpl.values.value import Opaque, Value

_MODES = {
    "integer": "numeric",
    "double": "numeric",
    "closure": "function",
    "builtin": "function",
    "special": "function",
    "symbol": "name",
    "language": "call",
}


@r_function("typeof", effects=PURE, result=VECTOR)
def typeof(x: Input) -> Value:
    """The type of storage."""
    value = as_value(x)
    return build.character(value.typeof if isinstance(value, Opaque) else value.type)


@r_function("mode", effects=PURE, result=VECTOR)
def mode(x: Input) -> Value:
    """As `typeof`, with integers and doubles both "numeric"."""
    value, kind = as_value(x), typeof(x).data[0]
    if isinstance(value, Opaque) and kind == "language" and value.call_class() == "(":
        return build.character("(")
    return build.character(_MODES.get(kind, kind))


def _whole_value(kind: str, test: Callable[[Value], bool]) -> Callable[[Input], Value]:
    def predicate(x: Input) -> Value:
        """Whether `x` is of this kind."""
        return build.logical(test(as_value(x)))

    return r_function(f"is.{kind}", effects=PURE, result=FLAG)(predicate)


is_null = _whole_value("null", lambda x: x.is_null)
is_logical = _whole_value("logical", lambda x: x.type == "logical")
is_integer = _whole_value("integer", lambda x: x.type == "integer" and not x.inherits("factor"))
is_double = _whole_value("double", lambda x: x.type == "double")
is_complex = _whole_value("complex", lambda x: x.type == "complex")
is_character = _whole_value("character", lambda x: x.type == "character")
is_list = _whole_value("list", lambda x: x.type == "list")
is_numeric = _whole_value("numeric", structure.is_numeric)
is_atomic = _whole_value("atomic", lambda x: x.type not in ("NULL", "list", "opaque"))
is_factor = _whole_value("factor", lambda x: x.inherits("factor"))
is_data_frame = _whole_value("data.frame", lambda x: x.inherits("data.frame"))
is_matrix = _whole_value("matrix", lambda x: len(x.dim or ()) == 2)
is_array = _whole_value("array", lambda x: x.dim is not None)


@r_function("is.vector", refused=("mode",), effects=PURE, result=FLAG)
def is_vector(x: Input) -> Value:
    """Whether `x` is a vector or list with no attribute but names."""
    value = as_value(x)
    is_of_vector_type = value.type not in ("NULL", "opaque") or typeof(x).data[0] == "expression"
    return build.logical(is_of_vector_type and set(value.attrs) <= {"names"})


def _flags(x: Value, mask: Array) -> Value:
    return build.logical(mask).with_attrs({name: x.attrs.get(name) for name in SHAPE_ATTRIBUTES})


@r_function("is.na", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL))
def is_na(x: Input) -> Value:
    """Which elements are NA or NaN. A data frame gives a matrix."""
    value = as_value(x)
    if isinstance(value, Opaque):
        warn(f"is.na() applied to non-(list or vector) of type '{value.typeof}'")
        return build.logical(np.zeros(value.size(), np.bool_))
    if value.inherits("data.frame"):
        return as_matrix(Value("list", build.objects(map(is_na, value.data)), value.attrs))
    if value.type != "list":
        return _flags(value, missing_mask(value.data))
    lone = [len(e) == 1 and e.type != "list" and missing_mask(e.data)[0] for e in value.data]
    return _flags(value, np.array(lone, dtype=np.bool_))


@r_function("anyNA", refused=("recursive",), effects=PURE, result=FLAG)
def anyNA(x: Input) -> Value:
    """Whether any element is NA or NaN."""
    return build.logical(is_na(x).data.any())


def _each_number(kind: str, test: Callable[[Array], Array]) -> Callable[[Input], Value]:
    def predicate(x: Input) -> Value:
        """Which elements are of this kind."""
        value = as_value(x)
        if value.type in ("list", "opaque"):
            raise RError(f"default method not implemented for type '{typeof(value).data[0]}'")
        if value.type in ("character", "NULL"):
            return _flags(value, np.zeros(len(value), np.bool_))
        return _flags(value, test(value.data) & ~na_mask(value.data))

    return r_function(f"is.{kind}", effects=PURE, result=LOGICALS)(predicate)


is_nan = _each_number("nan", np.isnan)
is_finite = _each_number("finite", np.isfinite)
is_infinite = _each_number("infinite", np.isinf)


def _lone_logical(x: Input, code: int) -> Value:
    value = as_value(x)
    return build.logical(value.type == "logical" and value.data.tolist() == [code])


@r_function("isTRUE", effects=PURE, result=FLAG)
def isTRUE(x: Input) -> Value:
    """Whether `x` is a single TRUE."""
    return _lone_logical(x, 1)


@r_function("isFALSE", effects=PURE, result=FLAG)
def isFALSE(x: Input) -> Value:
    """Whether `x` is a single FALSE."""
    return _lone_logical(x, 0)


is_table = _whole_value("table", lambda x: x.inherits("table"))


@r_function("is.function", effects=PURE, result=FLAG)
def is_function(x: Input) -> Value:
    """Whether `x` can be called."""
    if isinstance(x, Opaque):
        return build.logical(x.typeof in ("closure", "builtin", "special"))
    return build.logical(callable(x))
