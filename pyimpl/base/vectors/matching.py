"""Finding elements: `match`, `unique`, `which` and the set operations."""

import numpy as np
import pandas as pd

from pyimpl.base.vectors.combine import concatenate
from pyimpl.base.vectors.convert import as_character, as_vector
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ARRAY, LIKE_ARGUMENTS, PURE, VECTOR, Result, Shape
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError
from pyimpl.values.constants import NA_integer_
from pyimpl.values.extract import meaning_of, take
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import subset
from pyimpl.values.na import Array, missing_mask, na_mask
from pyimpl.values.structure import axis_labels, names_of, require_vector, shape_of, shaped
from pyimpl.values.value import Value


def _identities(x: Value) -> Array:
    """A number for each element, equal where the elements are. NA differs from NaN."""
    data = as_character(x).data if x.type == "list" else x.data
    codes: Array = pd.factorize(data)[0]
    if data.dtype.kind in "fc":
        codes[na_mask(data)] = -2
    return codes


@r_function("match", refused=("incomparables",), effects=PURE, result=VECTOR)
def match(x: Input, table: Input, nomatch: Input = NA_integer_) -> Value:
    """The first position in `table` of each element of `x`."""
    sides = [
        as_character(v) if v.inherits("factor") or v.type == "list" else v
        for v in map(as_value, (x, table))
    ]
    type_ = common_type(["logical", *(side.type for side in sides)])
    codes = _identities(Value(type_, np.concatenate([coerce(v, type_).data for v in sides]))) + 2
    wanted, known = np.split(codes, [len(sides[0])])
    first = np.full(codes.max(initial=0) + 1, coerce(as_value(nomatch), "integer").data[0])
    first[known[::-1]] = np.arange(len(known), 0, -1)
    return build.integer(first[wanted])


@r_function("%in%", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL), python="is_in")
def is_in(x: Input, table: Input) -> Value:
    """R's `x %in% table`."""
    return build.logical(match(x, table, 0).data > 0)


@r_function(
    "duplicated",
    refused=("incomparables", "fromLast", "nmax"),
    effects=PURE,
    result=Result(ARRAY.shape | Shape.LOGICAL),
)
def duplicated(x: Input) -> Value:
    """Which elements, or rows of a matrix or data frame, repeat an earlier one."""
    value = require_vector(as_value(x), "duplicated")
    if value.inherits("data.frame"):
        columns = list(map(_identities, value.data))
    elif len(value.dim or ()) == 2:
        columns = [_identities(Value(value.type, column)) for column in shaped(value).T]
    else:
        # Codes count up in the order of first occurrence, apart from those of NA and NaN.
        codes = _identities(value)
        repeats = codes <= np.append(-1, np.maximum.accumulate(codes))[:-1]
        for missing in range(codes.min(initial=0), 0):
            repeats[np.flatnonzero(codes == missing)[:1]] = False
        return build.logical(repeats)
    return build.logical(pd.DataFrame(np.column_stack(columns)).duplicated().to_numpy())


@r_function(
    "unique", refused=("incomparables", "fromLast", "nmax"), effects=PURE, result=LIKE_ARGUMENTS
)
def unique(x: Input) -> Value:
    """The elements or rows, each the first time it occurs."""
    value = as_value(x)
    first = np.flatnonzero(duplicated(value).data == 0)
    if len(shape_of(value) or ()) == 2:
        return subset(value, (build.integer(first + 1), None), drop=False)
    return take(value, first).with_attrs(meaning_of(value))


@r_function("union", effects=PURE)
def union(x: Input, y: Input) -> Value:
    """The distinct elements of either."""
    return unique(concatenate([("", as_vector(x)), ("", as_vector(y))]))


@r_function("intersect", effects=PURE)
def intersect(x: Input, y: Input) -> Value:
    """The distinct elements of both."""
    left, right = as_vector(x), as_vector(y)
    return concatenate(
        [("", unique(subset(left, (is_in(left, right),)))), ("", take(right, np.arange(0)))]
    )


@r_function("setdiff", effects=PURE)
def setdiff(x: Input, y: Input) -> Value:
    """The distinct elements of `x` that are not in `y`."""
    left = as_vector(x)
    return unique(subset(left, (~is_in(left, y),)))


def _positions(x: Value, at: Array, named: bool = True) -> Value:
    names = names_of(x) if named else None
    return build.integer(at + 1).with_attrs({"names": None if names is None else take(names, at)})


@r_function("which", effects=PURE)
def which(x: Input, arr_ind: Input = False, useNames: Input = True) -> Value:
    """The positions of the elements that are TRUE."""
    value = as_value(x)
    if value.type != "logical":
        raise RError("argument to 'which' is not logical")
    at = np.flatnonzero(value.data == 1)
    if not condition(arr_ind) or value.dim is None:
        return _positions(value, at, condition(useNames))
    indices = np.unravel_index(at, value.dim, order="F")
    titles = ["row", "col"] if len(indices) == 2 else [f"dim{i + 1}" for i in range(len(indices))]
    rows = axis_labels(value, 0)
    labels = [None if rows is None else take(rows, indices[0]), build.character(titles)]
    return build.from_array(np.column_stack(indices) + 1, *(labels if condition(useNames) else ()))


def _first_extreme(x: Input, sign: int) -> Value:
    value = as_value(x)
    numbers = coerce(value, "double").data
    known = np.flatnonzero(~missing_mask(numbers))
    return (
        _positions(value, known[[np.argmax(sign * numbers[known])]])
        if len(known)
        else build.integer([])
    )


@r_function("which.max", effects=PURE, result=VECTOR)
def which_max(x: Input) -> Value:
    """The position of the first greatest element."""
    return _first_extreme(x, 1)


@r_function("which.min", effects=PURE, result=VECTOR)
def which_min(x: Input) -> Value:
    """The position of the first least element."""
    return _first_extreme(x, -1)


@r_function("is.element", effects=PURE, result=Result(ARRAY.shape | Shape.LOGICAL))
def is_element(el: Input, set: Input) -> Value:
    """As `%in%`."""
    return is_in(el, set)
