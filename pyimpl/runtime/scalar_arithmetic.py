"""Arithmetic on single numbers in Python's own floats, as a ported loop does it.

Whatever is not plain, such as NA or an overflow, goes to the general operators.
"""

import operator
from collections.abc import Callable
from typing import Any

from pyimpl.runtime.operators import operate
from pyimpl.values.na import MAX_INTEGER
from pyimpl.values.scalars import Double, Integer, Logical, Scalar, as_scalar
from pyimpl.values.value import Value

_new = object.__new__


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
        return operate(symbol, *((other, self) if reflected else (self, other)))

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
