"""R's subscripts in Python's syntax: `x.r[...]`, `x.r.name`, `x.element[...]` and `x["name"]`."""

from typing import Any

import numpy as np

from pyimpl.language.environments import Environment
from pyimpl.language.promises import forced
from pyimpl.runtime import operators
from pyimpl.runtime.views import Part, detached, stored_part, update
from pyimpl.values.arguments import MISSING
from pyimpl.values.assign import owns_storage
from pyimpl.values.dispatch import USER_METHODS
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.indexing import (
    element,
    replace,
    replace_element,
    replace_field,
    subscripts,
    subset,
)
from pyimpl.values.names import python_name
from pyimpl.values.scalars import Double, Integer, as_scalar, scalar
from pyimpl.values.value import NULL, Value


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


def _is_special(x: Value, generic: str) -> bool:
    """Whether the operator must be called as a function: for a method, or for an environment."""
    return isinstance(x, Environment) or (generic in USER_METHODS and "class" in x.attrs)


def _as_arguments(key: Input) -> list[Input]:
    return [MISSING if index is None else index for index in subscripts(_as_tuple(key))]


class Subscripts:
    """`x.r[...]` is R's `x[...]`: from 1, `a:b` inclusive, a negative drops, `:` is everything.

    `x.r.name` is R's `x$name`.
    """

    __slots__ = ("_drop", "_target")

    def __init__(self, target: Value, drop: bool | None = None) -> None:
        self._target = target
        self._drop = drop

    def __call__(self, drop: Input) -> "Subscripts":
        return Subscripts(self._target, bool(drop))

    def __getattr__(self, name: str) -> Value:
        if name.startswith("_"):
            raise AttributeError(name)
        x = forced(self._target)
        found = operators.field(x, name) if _is_special(x, "$") else dollar(as_value(x), name)
        # A change through the start of a name makes an element of that name.
        is_exact = x.type == "list" and "names" in x.attrs and name in x.attrs["names"].data
        part = stored_part(x, found) if is_exact else None
        return detached(found, lambda new: set_item(x, name, new)) if part is None else part

    def __getitem__(self, key: Input) -> Value:
        x = self._target
        # Loops read single elements, where the general rules would be all the cost.
        if self._drop is None and (not x.attrs or _reads_unlabelled(x, key)):
            at = _plain_position(x, key)
            if at >= 0 and x.type != "list":
                return scalar(x.type, x.data.item(at))
        if _is_special(x, "["):
            drop = {} if self._drop is None else {"drop": self._drop}
            return operators.extract(x, *_as_arguments(key), **drop)
        return subset(forced(x), subscripts(_as_tuple(key)), self._drop).copy()

    def __setitem__(self, key: Input, value: Input) -> None:
        value = as_scalar(value) if type(value) is Value else value
        x, kind = self._target, type(value)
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
        if _is_special(x, "[<-"):
            update(x, lambda old: operators.set_subset(old, *_as_arguments(key), value=new))
            return
        indices = subscripts(_as_tuple(key))
        update(x, lambda old: replace(old, indices, new, in_place=True))


class Elements:
    """`x.element[...]` is R's `x[[...]]`."""

    __slots__ = ("target",)

    def __init__(self, target: Value) -> None:
        self.target = target

    def __getitem__(self, key: Input) -> Value:
        x = forced(self.target)
        if _is_special(x, "[["):
            found = operators.extract_element(x, *_as_arguments(key))
        else:
            at = _plain_position(x, key) if x.type == "list" and type(key) is not tuple else -1
            if at >= 0 and x.data[at].type not in ("NULL", "opaque"):
                return Part(x, at)
            found = element(x, subscripts(_as_tuple(key)))
        part = stored_part(x, found)
        return detached(found, lambda new: self.__setitem__(key, new)) if part is None else part

    def __setitem__(self, key: Input, value: Input) -> None:
        x, new = self.target, as_value(value)
        if _is_special(x, "[[<-"):
            update(x, lambda old: operators.set_element(old, *_as_arguments(key), value=new))
            return
        indices = subscripts(_as_tuple(key))
        update(x, lambda old: replace_element(old, indices, new, in_place=True))


def attribute(x: Value, name: str) -> Value:
    """`x.name` is R's `x$name`, with `_` for `.`, but an unknown name is an error."""
    if x.type == "list" and "names" in x.attrs:
        names = x.attrs["names"].data.tolist()
        spelled = [python_name(known or "") for known in names]
        for candidates in (names, spelled):
            if name in candidates:
                return Elements(x)[candidates.index(name) + 1]
        for start in (name, name.replace("_", ".")):
            if not (found := dollar(x, start)).is_null:
                part = stored_part(x, found)
                return found.copy() if part is None else part
    raise AttributeError(f"this R value has no element {name!r}")


def get_item(x: Value, key: Any) -> Any:
    """`x["name"]` is R's `x[["name"]]`. Any other key follows Python: from 0, the end left out."""
    if isinstance(key, str):
        found = Elements(x)[key]
        if not found.is_null:
            return found
        # R's `x$name[i] <- v` starts from the element whose name begins so.
        start = dollar(x, key) if x.type == "list" else NULL
        return detached(found, lambda new: set_item(x, key, new), start)
    if x.type == "list" and isinstance(key, int | np.integer):
        return Elements(x)[range(len(x))[key] + 1]
    return np.asarray(x)[key]


def set_item(x: Value, key: Any, value: Input) -> None:
    if not isinstance(key, str):
        raise TypeError("assign into an R value through R's subscripts: x.r[...] = value")
    new = as_value(value)
    if _is_special(x, "$<-"):
        update(x, lambda old: operators.set_field(old, key, new))
    else:
        update(x, lambda old: replace_field(old, key, new))
