"""The vectors and matrices inside a value, for reading and for replacing."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce
from pyimpl.values.na import Array
from pyimpl.values.structure import is_numeric, shaped
from pyimpl.values.value import Value
from rref.comparison.places import Path, Place

ROOT = Place()


def is_table(x: Value) -> bool:
    """Whether `x` is a data frame of plain numbers, and so as good as a matrix."""
    return (
        x.inherits("data.frame") and len(x) > 0 and all(is_numeric(c) and not c.dim for c in x.data)
    )


def parts_of(
    x: Value, whole: Callable[[Value], bool] | None = None, place: Place = ROOT
) -> Iterator[tuple[Place, Value]]:
    """Each atomic element at any depth. A list for which `whole` holds is not taken apart."""
    if x.type != "list" or (whole is not None and whole(x)):
        yield place, x
        return
    for position, element in enumerate(x.data):
        yield from parts_of(element, whole, place.element(x, position))


def with_parts(x: Value, new: Mapping[Path, Value], place: Place = ROOT) -> Value:
    if place.path in new:
        return new[place.path]
    if x.type != "list":
        return x
    elements = (with_parts(e, new, place.element(x, i)) for i, e in enumerate(x.data))
    return Value("list", build.objects(elements), x.attrs)


def with_texts(x: Value, change: Callable[[str], str]) -> Value:
    """`x` with each of its strings changed, at any depth."""
    changed = {
        place.path: Value(part.type, build.objects(t and change(t) for t in part.data), part.attrs)
        for place, part in parts_of(x)
        if part.type == "character"
    }
    return with_parts(x, changed) if changed else x


def numbers_in(x: Value) -> Array | None:
    """A numeric vector, array or data frame as doubles in its shape."""
    if is_table(x):
        return np.column_stack([coerce(column, "double").data for column in x.data])
    return shaped(coerce(x, "double")) if is_numeric(x) else None


def columns_of(x: Value) -> Iterator[Array]:
    """The finite numbers of each input column that is not all zero."""
    for _, part in parts_of(x):
        if (is_numeric(part) or part.type == "complex") and len(part):
            cells = (
                np.abs(shaped(part)) if part.type == "complex" else shaped(coerce(part, "double"))
            )
            for column in cells.reshape(len(cells), -1).T:
                if (finite := column[np.isfinite(column)]).any():
                    yield finite


def with_numbers(x: Value, numbers: Array) -> Value:
    """`x` holding these numbers. An integer stays one where it can."""
    if x.type == "list":
        return Value("list", build.objects(map(with_numbers, x.data, numbers.T)), x.attrs)
    changed = Value("double", numbers.ravel(order="F"), x.attrs)
    whole = x.type == "integer" and np.array_equal(numbers, np.rint(numbers), equal_nan=True)
    return coerce(changed, "integer") if whole else changed
