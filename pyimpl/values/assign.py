"""`[<-`, `[[<-` and `$<-` on vectors, arrays, lists and factors.

With `in_place`, the caller gives up `x`, whose storage is reused if nothing else holds it.
"""

import sys

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, warn
from pyimpl.values.extract import (
    Indices,
    cell_position,
    check_subsettable,
    extract_element,
    filler,
    one_position,
    required,
)
from pyimpl.values.factors import codes_in, labels_of
from pyimpl.values.na import NA_INTEGER, Array, missing_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.structure import names_of
from pyimpl.values.subscripts import (
    Positions,
    array_positions,
    flat_positions,
    is_matrix_subscript,
    matrix_positions,
    positions,
)
from pyimpl.values.value import NULL, Value

_NOT_A_MULTIPLE = "number of items to replace is not a multiple of replacement length"


def _holders_of_storage(x: Value) -> int:
    return sys.getrefcount(x.data)


def _holders_of_base(x: Value) -> int:
    return sys.getrefcount(x.data.base)


def _holders_of_element(x: Value, position: int) -> int:
    return sys.getrefcount(x.data[position])


# What the counts are with a single holder depends on the interpreter.
_ONE_HOLDS_STORAGE = _holders_of_storage(Value("double", np.empty(1)))
_ONE_HOLDS_BASE = _holders_of_base(Value("double", np.empty(1)[:]))
_ONE_HOLDS_ELEMENT = _holders_of_element(build.list_of(NULL.copy() for _ in "x"), 0)


def owns_storage(x: Value) -> bool:
    """Whether no other value, array or view can see a write to `x.data`."""
    return x.data.base is None and _holders_of_storage(x) == _ONE_HOLDS_STORAGE


def owns_memory(x: Value) -> bool:
    """As `owns_storage`, also where the storage is the only view of an array that is gone."""
    if _holders_of_storage(x) != _ONE_HOLDS_STORAGE:
        return False
    return x.data.base is None or (
        type(x.data.base) is np.ndarray
        and x.data.base.base is None
        and _holders_of_base(x) == _ONE_HOLDS_BASE
    )


def owns_element(x: Value, position: int) -> bool:
    """Whether this list is the only holder of its element."""
    return owns_storage(x) and _holders_of_element(x, position) == _ONE_HOLDS_ELEMENT


def assign(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    """`x[...] <- value`."""
    check_subsettable(x)
    if len(x) == 0 and len(value) == 0 and x.type in ("NULL", value.type):
        return x
    if x.inherits("factor"):
        value = _coded(value, x)
    index = indices[0] if indices else None
    if len(indices) > 1:
        target = Positions(_array_cells(x, indices))
    elif index is not None and is_matrix_subscript(x, index):
        target = Positions(matrix_positions(x, index))
    else:
        target = positions(index, len(x), names_of(x))
    count = len(target.at)
    # A logical subscript stretches the vector to its own length, even where it is FALSE.
    reach = len(index) if index is not None and index.type == "logical" and len(indices) == 1 else 0
    if x.type == "list" and value.is_null and len(indices) <= 1:
        return _without(_stretched(x, target, reach), target.at)
    if value.type == "opaque":
        value = coerce(value, "list")
    if len(value) > 1 and count and target.at.min() < 0:
        raise RError("NAs are not allowed in subscripted assignments")
    if count and len(value) == 0:
        raise RError("replacement has length zero")
    if count and count % len(value):
        if len(indices) > 1:
            raise RError(_NOT_A_MULTIPLE)
        warn(_NOT_A_MULTIPLE)
    return _store(x, target, value, in_place, reach)


def _array_cells(x: Value, indices: Indices) -> Array:
    if len(indices) != len(x.dim or ()):
        raise RError("incorrect number of subscripts" + " on matrix" * (len(indices) == 2))
    return flat_positions(array_positions(x, indices), x.dim or ())


def _coded(value: Value, factor: Value) -> Value:
    labels = labels_of(value).data
    codes = codes_in(labels, factor.attrs["levels"].data)
    if ((codes == NA_INTEGER) & ~missing_mask(labels)).any():
        warn("invalid factor level, NA generated")
    return build.integer(codes)


def _store(x: Value, target: Positions, value: Value, in_place: bool, reach: int = 0) -> Value:
    type_ = x.type if x.type == value.type else common_type((x.type, value.type))
    if type_ == "NULL":
        return x
    reusable = in_place and owns_storage(x)
    result = _stretched(coerce(x, type_), target, reach)
    data = result.data if reusable or result.data is not x.data else result.data.copy()
    at = target.at[target.at >= 0]
    if len(at):
        items = coerce(value, type_).data
        data[at] = items if len(items) == 1 else recycle(items, len(at))
    return Value(type_, data, result.attrs)


def _stretched(x: Value, target: Positions, reach: int) -> Value:
    length = max(reach, int(target.at.max(initial=-1)) + 1)
    if length <= len(x):
        return x
    names, added = names_of(x), length - len(x)
    if names is not None or target.new_names:
        old = [""] * len(x) if names is None else names.data.tolist()
        names = build.character([*old, *(target.new_names or [""] * added)])
    longer = Value(x.type, np.concatenate([x.data, filler(x, added)]), x.attrs)
    return longer.with_attrs({"dim": None, "dimnames": None, "names": names})


def _without(x: Value, at: Array) -> Value:
    at = at[(at >= 0) & (at < len(x))]
    if not len(at):
        return x
    names = names_of(x)
    kept = None if names is None else Value("character", np.delete(names.data, at))
    shorter = Value("list", np.delete(x.data, at), x.attrs)
    return shorter.with_attrs({"dim": None, "dimnames": None, "names": kept})


def assign_element(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    """`x[[...]] <- value`."""
    check_subsettable(x)
    if x.is_null:
        if value.is_null:
            return x
        x = build.list_of([])
    if x.inherits("factor"):
        value = _coded(value, x)
    if x.type != "list" and len(value) != 1 and value.type != "opaque":
        too_many = "more elements supplied than there are to replace"
        raise RError(too_many if len(value) else "replacement has length zero")
    if len(indices) != 1:
        target = Positions(np.array([cell_position(x, indices)]))
    elif len(index := required(indices[0])) > 1 and x.type == "list":
        first, rest = (Value(index.type, part) for part in np.split(index.data, [1]))
        inner = assign_element(extract_element(x, (first,)), (rest,), value)
        return assign_element(x, (first,), inner)
    elif (at := one_position(index, len(x), names_of(x))) is not None:
        target = Positions(np.array([at]))
    elif index.type == "character":
        target = positions(index, len(x), names_of(x))
    else:
        raise RError("[[ ]] with missing subscript")
    if x.type == "list" and value.is_null:
        return _without(x, target.at)
    boxed = x.type == "list" or value.type in ("list", "opaque")
    return _store(x, target, build.list_of([value]) if boxed else value, in_place)


def assign_dollar(x: Value, name: str, value: Value) -> Value:
    """`x$name <- value`."""
    check_subsettable(x)
    if x.type != "list" and len(x):
        warn("Coercing LHS to a list")
        x = Value("list", coerce(x, "list").data).with_attrs({"names": names_of(x)})
    return assign_element(x if x.is_null else coerce(x, "list"), (build.character(name),), value)
