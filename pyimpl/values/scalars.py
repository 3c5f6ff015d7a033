"""Single numbers that do their arithmetic in Python's own floats.

A ported loop computes on one number at a time, where making an ndarray would be all the cost.
Whatever is not plain, such as NA or an overflow, goes to the general operators.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl import values
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER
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


def _square(a: float, b: float) -> float:
    """Other powers are left to numpy, so that one number and many get the same bits."""
    return a * a if b == 2 else float("nan")


def _remainder(a: float, b: float) -> float:
    """Of whole numbers, where Python's and R's are both exact."""
    return a % b if 0 <= a < 1e15 and 0 < b < 1e15 and a % 1 == b % 1 == 0 else float("nan")


def _method(
    symbol: str, work: Callable[[Any, Any], Any], on_integers: type[Scalar], reflected: bool
) -> Any:
    made_class = Logical if on_integers is Logical else Double
    integers_stay = on_integers is Integer

    def method(self: Scalar, other: Any) -> Value:
        kind = type(other)
        if kind is Double or kind is Integer:
            number = other._item
        elif (kind is float and other == other) or (kind is int and -1e15 < other < 1e15):
            number = float(other)
        elif kind is Value and type(quick := as_scalar(other)) is not Value:
            return method(self, quick)
        else:
            number = None
        if number is not None:
            try:
                result = work(number, self._item) if reflected else work(self._item, number)
            except ZeroDivisionError:
                result = float("nan")
            whole = integers_stay and type(result) is int
            if -MAX_INTEGER <= result <= MAX_INTEGER if whole else result == result:
                made = _new(Integer if whole else made_class)
                made._item = result if whole or made_class is Logical else float(result)
                return made
        return values.operators.binary(symbol, *((other, self) if reflected else (self, other)))

    return method


for _name, _symbol, _work, _kind in (
    ("add", "+", operator.add, Integer),
    ("sub", "-", operator.sub, Integer),
    ("mul", "*", operator.mul, Integer),
    ("truediv", "/", operator.truediv, Double),
    ("mod", "%%", _remainder, Integer),
    ("pow", "^", _square, Double),
    ("eq", "==", operator.eq, Logical),
    ("ne", "!=", operator.ne, Logical),
    ("lt", "<", operator.lt, Logical),
    ("le", "<=", operator.le, Logical),
    ("gt", ">", operator.gt, Logical),
    ("ge", ">=", operator.ge, Logical),
):
    for _class in (Double, Integer):
        setattr(_class, f"__{_name}__", _method(_symbol, _work, _kind, False))
        if _kind is not Logical:
            setattr(_class, f"__r{_name}__", _method(_symbol, _work, _kind, True))
