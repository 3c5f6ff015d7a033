"""Single numbers that are held as Python's own, since making an ndarray would be all the cost."""

from typing import Any

import numpy as np

from pyimpl.values.na import NA_INTEGER
from pyimpl.values.value import DTYPES, RType, Value

_new = object.__new__


class Scalar(Value):
    """Never NA or NaN. Assigning into one first turns it into an ordinary `Value`."""

    __slots__ = ()
    attrs = {}  # noqa: RUF012

    @property
    def data(self) -> Any:  # type: ignore[override]
        return np.array((self._item,), DTYPES[self.type])

    def __len__(self) -> int:
        return 1

    def __bool__(self) -> bool:
        return bool(self._item)

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (self.type, self.data)

    def copy(self) -> Value:
        return Value(self.type, self.data)

    def make_general(self) -> None:
        type_, data = self.type, self.data
        self.__class__ = Value  # type: ignore[assignment]
        Value.__init__(self, type_, data)


class Double(Scalar):
    __slots__ = ()
    type = "double"


class Integer(Scalar):
    __slots__ = ()
    type = "integer"


class Logical(Scalar):
    __slots__ = ()
    type = "logical"


_CLASSES: dict[str, type[Scalar]] = {"double": Double, "integer": Integer, "logical": Logical}


def scalar(type_: RType, item: Any) -> Value:
    """One element of a vector's storage as a value."""
    if type_ not in _CLASSES or item != item or (item == NA_INTEGER and type_ != "double"):
        return Value(type_, np.array((item,), DTYPES[type_]))
    made = _new(_CLASSES[type_])
    made._item = item
    return made


def as_scalar(x: Value) -> Value:
    """`x` as a `Scalar`, if it can be one."""
    plain = type(x) is Value and not x.attrs and x.type in _CLASSES and len(x.data) == 1
    return scalar(x.type, x.data.item()) if plain else x
