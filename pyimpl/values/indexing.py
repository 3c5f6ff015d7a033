"""R's subscripts on any vector, list, data frame or code."""

from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.assign import assign, assign_dollar, assign_element
from pyimpl.values.coerce import coerce
from pyimpl.values.extract import Indices, extract, extract_element
from pyimpl.values.frame_assign import assign_frame_element, assign_into_frame
from pyimpl.values.frame_extract import extract_from_frame, frame_cell
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.operators import between
from pyimpl.values.value import Opaque, Value


def subscripts(key: tuple[Input, ...]) -> Indices:
    return tuple(map(_subscript, key))


def _subscript(item: Input) -> Value | None:
    if not isinstance(item, slice):
        return None if item is MISSING else as_value(item)
    if item.start is None and item.stop is None and item.step is None:
        return None
    if item.start is None or item.stop is None or item.step is not None:
        raise TypeError("R's subscripts take `a:b` with both ends and no step, or a bare `:`")
    return between(item.start, item.stop)


def subset(x: Value, indices: Indices, drop: bool | None = None) -> Value:
    if isinstance(x, Opaque):
        return x.with_elements(extract(x.elements(), indices))
    if x.inherits("data.frame"):
        return extract_from_frame(x, indices, drop)
    return extract(x, indices, drop is not False)


def element(x: Value, indices: Indices) -> Value:
    if isinstance(x, Opaque):
        return extract_element(x.elements(), indices)
    is_cell = len(indices) == 2 and x.inherits("data.frame")
    return frame_cell(x, indices) if is_cell else extract_element(x, indices)


def replace(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    if isinstance(x, Opaque):
        parts = (
            value.elements() if isinstance(value, Opaque) and value.typeof == "language" else value
        )
        return x.with_elements(assign(x.elements(), indices, coerce(parts, "list")))
    return (assign_into_frame if x.inherits("data.frame") else assign)(x, indices, value, in_place)


def replace_element(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    if isinstance(x, Opaque):
        return x.with_elements(assign_element(x.elements(), indices, value))
    if x.inherits("data.frame"):
        return assign_frame_element(x, indices, value)
    return assign_element(x, indices, value, in_place)


def replace_field(x: Value, name: str, value: Value) -> Value:
    if isinstance(x, Opaque):
        return x.with_elements(assign_dollar(x.elements(), name, value))
    if x.inherits("data.frame"):
        return assign_frame_element(x, (build.character(name),), value)
    return assign_dollar(x, name, value)
