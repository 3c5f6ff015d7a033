"""The one class of R values."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np

from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import Array
from pyimpl.values.syntax import PythonSyntax

RType: TypeAlias = Literal[
    "NULL", "raw", "logical", "integer", "double", "complex", "character", "list", "opaque"
]

DTYPES: dict[str, np.dtype[Any]] = {
    "NULL": np.dtype(object),
    "raw": np.dtype(np.uint8),
    "logical": np.dtype(np.int32),
    "integer": np.dtype(np.int32),
    "double": np.dtype(np.float64),
    "complex": np.dtype(np.complex128),
    "character": np.dtype(object),
    "list": np.dtype(object),
}


class Value(PythonSyntax["Value"]):
    """A typed vector with attributes, a list, or NULL.

    `data` is one-dimensional, in R's column-major order, of the dtype in `DTYPES`: strings are
    `str` or None, and a list's elements are `Value`s. Matrices, factors and data frames are
    attributes on these, as in R.

    Values share `data` and `attrs` freely, so functions never change either in place. Only a
    user's assignment changes a value, and it copies whatever is shared first.
    """

    # `_item` is for `Scalar`, which must have the same layout to turn into a `Value`.
    __slots__ = ("_item", "attrs", "data", "type")
    _item: Any

    def __init__(self, type: RType, data: Array, attrs: dict[str, Value] | None = None) -> None:
        self.type = type
        self.data = data
        self.attrs = attrs or {}

    def copy(self) -> Value:
        """An independent value, in constant time."""
        return Value(self.type, self.data, self.attrs)

    def with_attrs(self, changes: Mapping[str, Value | None]) -> Value:
        """This value with attributes set, or removed by None or NULL. Nothing is validated."""
        changed = self.copy()
        changed.attrs = {
            name: attribute
            for name, attribute in {**self.attrs, **changes}.items()
            if attribute is not None and attribute.type != "NULL"
        }
        return changed

    def become(self, other: Value) -> None:
        """Take on another value's contents, as an assignment into this one does."""
        self.type, self.data, self.attrs = other.type, other.data, other.attrs

    @property
    def is_null(self) -> bool:
        return self.type == "NULL"

    @property
    def dim(self) -> tuple[int, ...] | None:
        """The `dim` attribute, which a data frame does not have."""
        dim = self.attrs.get("dim")
        return None if dim is None else tuple(dim.data.tolist())

    @property
    def classes(self) -> tuple[str, ...]:
        """The `class` attribute."""
        classes = self.attrs.get("class")
        return () if classes is None else tuple(classes.data)

    def inherits(self, name: str) -> bool:
        return "class" in self.attrs and name in self.classes

    def __len__(self) -> int:
        return len(self.data)

    def __copy__(self) -> Value:
        return self.copy()


class Opaque(Value):
    """What is not a vector in R: a call, a formula, a function, an environment.

    `text` is its deparsed form. `payload` is R's serialisation, where it came from R.
    """

    __slots__ = ("payload", "text", "typeof")

    def __init__(
        self,
        typeof: str,
        text: str,
        attrs: dict[str, Value] | None = None,
        payload: bytes | None = None,
    ) -> None:
        super().__init__("opaque", np.empty(0, dtype=object), attrs)
        self.typeof = typeof
        self.text = text
        self.payload = payload

    def copy(self) -> Opaque:
        return Opaque(self.typeof, self.text, self.attrs, self.payload)

    def elements(self) -> Value:
        """The parts that subscripts reach, as a list."""
        raise RError(f"object of type '{self.typeof}' is not subsettable")

    def with_elements(self, elements: Value) -> Value:
        """A value of this kind that has other parts."""
        return elements

    def strings(self) -> Value:
        """R's `as.character`."""
        raise RError(f"cannot coerce type '{self.typeof}' to vector of type 'character'")

    def call_class(self) -> str:
        """The class of a call that has no class attribute."""
        return "call"

    def size(self) -> int:
        """R's `length`."""
        if self.typeof in ("environment", "pairlist"):
            raise Unsupported(f"the length of {self.text}")
        return len(self.elements()) if self.typeof in ("language", "expression") else 1


class Closure(Opaque):
    """A Python function where an R value is needed, such as in a list."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[..., Any], attrs: dict[str, Value] | None = None) -> None:
        super().__init__("closure", "<function>", attrs)
        self.function = function

    def copy(self) -> Closure:
        return Closure(self.function, self.attrs)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


class Constant(Value):
    """A value that everyone shares, and that therefore refuses assignment."""

    __slots__ = ()


NULL: Value = Constant("NULL", np.empty(0, dtype=object))
