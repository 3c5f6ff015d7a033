"""R's subscripts in Python's syntax: `x.r[...]`, `x.element[...]`, `x.name` and `x["name"]`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.values import build
from pyimpl.values.arguments import MISSING, number
from pyimpl.values.assign import assign, assign_dollar, assign_element, owns_element, owns_storage
from pyimpl.values.extract import Indices, dollar, extract, extract_element
from pyimpl.values.frame_assign import assign_frame_element, assign_into_frame
from pyimpl.values.frame_extract import extract_from_frame, frame_cell
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.operators import colon
from pyimpl.values.registry import python_name
from pyimpl.values.scalars import Double, Integer, Scalar, as_scalar, scalar
from pyimpl.values.value import NULL, Constant, Value


def subscripts(key: tuple[Input, ...]) -> Indices:
    return tuple(map(_subscript, key))


def _subscript(item: Input) -> Value | None:
    if not isinstance(item, slice):
        return None if item is MISSING else as_value(item)
    if item.start is None and item.stop is None and item.step is None:
        return None
    if item.start is None or item.stop is None or item.step is not None:
        raise TypeError("R's subscripts take `a:b` with both ends and no step, or a bare `:`")
    return colon(number(item.start, "from"), number(item.stop, "to"))


def subset(x: Value, indices: Indices, drop: bool | None = None) -> Value:
    if x.inherits("data.frame"):
        return extract_from_frame(x, indices, drop)
    return extract(x, indices, drop is not False)


def element(x: Value, indices: Indices) -> Value:
    is_cell = len(indices) == 2 and x.inherits("data.frame")
    return frame_cell(x, indices) if is_cell else extract_element(x, indices)


def replace(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    return (assign_into_frame if x.inherits("data.frame") else assign)(x, indices, value, in_place)


def replace_element(x: Value, indices: Indices, value: Value, in_place: bool = False) -> Value:
    if x.inherits("data.frame"):
        return assign_frame_element(x, indices, value)
    return assign_element(x, indices, value, in_place)


def replace_field(x: Value, name: str, value: Value) -> Value:
    if x.inherits("data.frame"):
        return assign_frame_element(x, (build.character(name),), value)
    return assign_dollar(x, name, value)


class Part(Value):
    """An element taken from a list. Assigning into it changes the list, as Python users expect."""

    __slots__ = ("container", "position")

    def __init__(self, container: Value, position: int) -> None:
        held = container.data[position]
        super().__init__(held.type, held.data, held.attrs)
        self.container = container
        self.position = position


class _Absent(Value):
    """The NULL of an element that is not there. Assigning into it makes the element."""

    __slots__ = ("container", "indices")

    def __init__(self, container: Value, indices: Indices) -> None:
        super().__init__("NULL", NULL.data)
        self.container = container
        self.indices = indices


def _attached(container: Value, found: Value) -> Value:
    if container.type == "list" and found.type not in ("NULL", "opaque"):
        for position, held in enumerate(container.data):
            if held is found:
                return Part(container, position)
    return found.copy()


def update(target: Value, change: Callable[[Value], Value]) -> None:
    """Make `target` what `change` returns for it, and so too the lists that it was taken from."""
    if isinstance(target, Scalar):
        target.make_general()
    if isinstance(target, Constant):
        raise TypeError("a constant of pyimpl.r cannot be changed: assign into its .copy()")
    if not (isinstance(target, Part) and _still_held(target)):
        changed = change(target)
        if isinstance(target, _Absent) and target.is_null:
            indices = target.indices
            update(target.container, lambda old: replace_element(old, indices, changed.copy()))
        target.type, target.data, target.attrs = changed.type, changed.data, changed.attrs
        return
    position = target.position

    def change_inside(container: Value) -> Value:
        owned = owns_element(container, position)
        held = container.data[position]
        if owned:
            # Let go of the second hold on the storage, so that it can be written in place.
            target.data = held.data[:0].copy()
        try:
            changed = change(held if owned else held.copy())
        finally:
            target.data = held.data
        if container.inherits("data.frame") and len(changed) != len(held):
            container = replace_element(container, (build.integer(position + 1),), changed)
        else:
            container = assign_element(container, (build.integer(position + 1),), changed, True)
        target.type, target.data, target.attrs = changed.type, changed.data, changed.attrs
        return container

    update(target.container, change_inside)


def _still_held(part: Part) -> bool:
    siblings = part.container.data
    in_range = part.container.type == "list" and part.position < len(siblings)
    return in_range and siblings[part.position].data is part.data


def _plain_position(x: Value, key: Any) -> int:
    """The storage position that whole numbers point at in a vector or matrix, or -1."""
    if type(key) is not tuple:
        i = key._item if type(key) is Integer else _whole(key)
        return i - 1 if 0 < i <= len(x.data) else -1
    try:
        rows, columns = x.attrs["dim"].data.tolist()
        i, j = key
    except (KeyError, ValueError):
        return -1
    i = i._item if type(i) is Integer else _whole(i)
    j = j._item if type(j) is Integer else _whole(j)
    return i - 1 + (j - 1) * rows if 0 < i <= rows and 0 < j <= columns else -1


def _whole(index: Any) -> int:
    if type(index) is int:
        return index
    if type(index) is Double:
        found = index._item
    elif isinstance(index, Value) and len(index) == 1 and index.type in ("integer", "double"):
        found = index.data.item()
    else:
        return 0
    return int(found) if 0 < found < 2**53 else 0


def _reads_unlabelled(x: Value, key: Any) -> bool:
    """One element of a matrix keeps a name only where just one dimension has labels."""
    if type(key) is not tuple or "class" in x.attrs:
        return False
    return "dimnames" not in x.attrs or all(map(len, x.attrs["dimnames"].data))


def _as_tuple(key: Input) -> tuple[Input, ...]:
    return key if isinstance(key, tuple) else (key,)


class Subscripts:
    """`x.r[...]` is R's `x[...]`: from 1, `a:b` inclusive, a negative drops, `:` is everything."""

    __slots__ = ("drop", "target")

    def __init__(self, target: Value, drop: bool | None = None) -> None:
        self.target = target
        self.drop = drop

    def __call__(self, drop: Input) -> "Subscripts":
        return Subscripts(self.target, bool(drop))

    def __getitem__(self, key: Input) -> Value:
        x = self.target
        # Loops read single elements, where the general rules would be all the cost.
        if self.drop is None and (not x.attrs or _reads_unlabelled(x, key)):
            at = _plain_position(x, key)
            if at >= 0 and x.type != "list":
                return scalar(x.type, x.data.item(at))
        return subset(x, subscripts(_as_tuple(key)), self.drop).copy()

    def __setitem__(self, key: Input, value: Input) -> None:
        value = as_scalar(value) if type(value) is Value else value
        x, kind = self.target, type(value)
        item: Any = value._item if kind is Double or kind is Integer else value  # type: ignore[attr-defined]
        is_number = (
            kind is Double or kind is Integer or (kind is float and item == item) or kind is int
        )
        if type(x) is Value and is_number and x.type == "double" and "class" not in x.attrs:
            at = _plain_position(x, key)
            if at >= 0:
                if not owns_storage(x):
                    x.data = x.data.copy()
                x.data[at] = item
                return
        new = as_value(value)
        indices = subscripts(_as_tuple(key))
        update(x, lambda old: replace(old, indices, new, in_place=True))


class Elements:
    """`x.element[...]` is R's `x[[...]]`."""

    __slots__ = ("target",)

    def __init__(self, target: Value) -> None:
        self.target = target

    def __getitem__(self, key: Input) -> Value:
        x = self.target
        at = _plain_position(x, key) if x.type == "list" else -1
        if at >= 0 and x.data[at].type not in ("NULL", "opaque"):
            return Part(x, at)
        indices = subscripts(_as_tuple(key))
        found = element(x, indices)
        return _Absent(x, indices) if found.is_null else _attached(x, found)

    def __setitem__(self, key: Input, value: Input) -> None:
        indices, new = subscripts(_as_tuple(key)), as_value(value)
        update(self.target, lambda old: replace_element(old, indices, new, in_place=True))


def attribute(x: Value, name: str) -> Value:
    """`x.name` is R's `x$name`, with `_` for `.`, but an unknown name is an error."""
    if x.type == "list" and "names" in x.attrs and not name.startswith("_"):
        names = x.attrs["names"].data.tolist()
        spelled = [python_name(known or "") for known in names]
        for candidates in (names, spelled):
            if name in candidates:
                return _attached(x, x.data[candidates.index(name)])
        for start in (name, name.replace("_", ".")):
            if not (found := dollar(x, start)).is_null:
                return _attached(x, found)
    raise AttributeError(f"this R value has no element {name!r}")


def get_item(x: Value, key: Any) -> Any:
    """`x["name"]` is R's `x[["name"]]`. Any other key follows Python: from 0, the end left out."""
    if isinstance(key, str):
        return Elements(x)[key]
    if x.type == "list" and isinstance(key, int | np.integer):
        return _attached(x, x.data[key])
    return np.asarray(x)[key]


def set_item(x: Value, key: Any, value: Input) -> None:
    if not isinstance(key, str):
        raise TypeError("assign into an R value through R's subscripts: x.r[...] = value")
    new = as_value(value)
    update(x, lambda old: replace_field(old, key, new))
