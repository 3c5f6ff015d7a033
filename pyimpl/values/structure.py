"""Reading a value's shape, labels and fields."""

import numpy as np

from pyimpl.values.build import integer
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import Unsupported
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import Opaque, Value


def shaped(x: Value) -> Array:
    """A view of the storage in the shape of `dim`. It is shared: never write to it."""
    dim = x.dim
    return x.data if dim is None else x.data.reshape(dim, order="F")


def axis_labels(x: Value, axis: int) -> Value | None:
    """The labels of one dimension of an array, counted from 0."""
    dimnames = x.attrs.get("dimnames")
    if dimnames is None:
        return None
    labels: Value = dimnames.data[axis]
    return None if labels.is_null else labels


def names_of(x: Value) -> Value | None:
    """R's `names`, which a one-dimensional array keeps in its dimnames."""
    if "dimnames" in x.attrs and len(x.attrs["dimnames"]) == 1:
        return axis_labels(x, 0)
    return x.attrs.get("names")


def field(x: Value, name: str) -> Value | None:
    """The first element of a list that has exactly this name."""
    names = x.attrs.get("names")
    if x.type == "list" and names is not None:
        for position, candidate in enumerate(names.data):
            if candidate == name:
                element: Value = x.data[position]
                return element
    return None


def is_numeric(x: Value) -> bool:
    """R's `is.numeric`."""
    return x.type in ("integer", "double") and not _NOT_NUMBERS.intersection(x.classes)


_NOT_NUMBERS = frozenset({"factor", "Date", "POSIXct", "difftime"})


def _is_compact(row_names: Value) -> bool:
    return row_names.type == "integer" and len(row_names) == 2 and row_names.data[0] == NA_INTEGER


def row_count(frame: Value) -> int:
    """The number of rows of a data frame."""
    stored = frame.attrs["row.names"]
    return abs(int(stored.data[1])) if _is_compact(stored) else len(stored)


def row_names(frame: Value) -> Value:
    """A data frame's row names, integer or character, with R's compact form written out."""
    stored = frame.attrs["row.names"]
    return integer(np.arange(1, row_count(frame) + 1)) if _is_compact(stored) else stored


def has_automatic_row_names(frame: Value) -> bool:
    """Whether the row names only count the rows, so that `as.matrix` drops them."""
    stored = frame.attrs["row.names"]
    return len(stored) == 0 or (_is_compact(stored) and bool(stored.data[1] < 0))


def shape_of(x: Value) -> tuple[int, ...] | None:
    """R's `dim`, data frames included."""
    return (row_count(x), len(x)) if x.inherits("data.frame") else x.dim


def matrix_row_labels(x: Value) -> Value | None:
    """The row labels of a matrix made from this data frame: none for automatic row names."""
    return None if has_automatic_row_names(x) else coerce(row_names(x), "character")


def length_of(x: Value) -> int:
    return x.size() if isinstance(x, Opaque) else len(x)


def require_vector(x: Value, function: str) -> Value:
    """Code, a function or an environment has no data, and must not pass for an empty vector."""
    if isinstance(x, Opaque):
        raise Unsupported(f"`{function}` of a value of type {x.typeof}")
    return x
