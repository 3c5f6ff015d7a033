"""Constructors of R values from storage that already follows R's conventions."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import DTYPES, NULL, RType, Value

_TYPE_OF_KIND: dict[str, RType] = {
    "b": "logical",
    "i": "integer",
    "f": "double",
    "c": "complex",
    "O": "character",
}


def vector(type: RType, items: ArrayLike) -> Value:
    """A logical, integer, double or complex vector without attributes. NaN stays NaN."""
    return Value(type, np.asarray(items, dtype=DTYPES[type]).ravel(order="F"))


def logical(items: ArrayLike) -> Value:
    return vector("logical", items)


def integer(items: ArrayLike) -> Value:
    return vector("integer", items)


def double(items: ArrayLike) -> Value:
    return vector("double", items)


def objects(items: Iterable[object]) -> Array:
    """A one-dimensional object array. `np.array` would look inside the items."""
    return np.fromiter(items, dtype=object)


def character(items: str | Iterable[str | None]) -> Value:
    return Value("character", objects([items] if isinstance(items, str) else items))


def list_of(items: Iterable[Value], names: Iterable[str | None] | None = None) -> Value:
    return Value("list", objects(items), None if names is None else {"names": character(names)})


def record(fields: Mapping[str, Value], *classes: str) -> Value:
    """A named list, with a class if any is given."""
    named = list_of(fields.values(), fields)
    return named.with_attrs({"class": character(classes)}) if classes else named


def dimnames(*labels: Value | None) -> Value | None:
    """A `dimnames` attribute, or None where no dimension has labels."""
    axes = [axis if axis is not None and len(axis) else NULL for axis in labels]
    return list_of(axes) if any(len(axis) for axis in axes) else None


def from_array(array: Array, *labels: Value | None, type: RType | None = None) -> Value:
    """A matrix or array of this shape, with one set of labels for each dimension or none."""
    type = type or _TYPE_OF_KIND[array.dtype.kind]
    attrs = {"dim": integer(array.shape)}
    if labels and (named := dimnames(*labels)) is not None:
        attrs["dimnames"] = named
    return Value(type, array.astype(DTYPES[type], order="F", copy=False).ravel(order="F"), attrs)


def factor(codes: ArrayLike, levels: Value, ordered: bool = False) -> Value:
    """A factor from codes that count from 1."""
    classes = ["ordered", "factor"] if ordered else ["factor"]
    return integer(codes).with_attrs({"levels": levels, "class": character(classes)})


def automatic_row_names(count: int) -> Value:
    """R's compact form of the row names 1 to `count`."""
    return integer([NA_INTEGER, -count] if count else [])


def frame(columns: Sequence[Value], names: Value, row_names: Value) -> Value:
    """A data frame of columns that already have equal lengths."""
    attrs = {"names": names, "class": character("data.frame"), "row.names": row_names}
    return Value("list", objects(columns), attrs)
