"""Importing this gives `Value` the methods behind Python's syntax and builtins."""

from collections.abc import Callable
from typing import Any

from pyimpl.runtime import accessors
from pyimpl.runtime import scalar_arithmetic as scalar_arithmetic
from pyimpl.runtime.operators import OPERATORS, operate
from pyimpl.values import to_python
from pyimpl.values.arguments import condition
from pyimpl.values.dispatch import printed
from pyimpl.values.value import Value

_WITH_REFLECTION = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "%/%"}
_WITH_REFLECTION |= {"mod": "%%", "pow": "^", "and": "&", "or": "|"}
_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}


def install(name: str, method: object) -> None:
    setattr(Value, name, method)


def _operator(symbol: str) -> Callable[[Value, object], Value]:
    return lambda self, other: operate(symbol, self, other)


def _reflected(symbol: str) -> Callable[[Value, object], Value]:
    return lambda self, other: operate(symbol, other, self)


def _format(self: Value, specification: str) -> str:
    if specification or (self.type == "character" and len(self) == 1):
        return format(to_python.lone_element(self), specification)
    return repr(self)


def _getattr(self: Value, name: str) -> Value:
    if name.startswith("_") or name in ("type", "data", "attrs"):
        raise AttributeError(name)
    return accessors.attribute(self, name)


def _array(self: Value, dtype: Any = None, copy: bool | None = None) -> Any:
    return to_python.array_protocol(self, dtype, copy)


def _to_pandas(self: Value) -> Any:
    """A DataFrame for a matrix or data frame, else a Series."""
    return to_python.to_pandas(self)


for _name, _symbol in (_WITH_REFLECTION | _COMPARISONS).items():
    install(f"__{_name}__", _operator(_symbol))
for _name, _symbol in _WITH_REFLECTION.items():
    install(f"__r{_name}__", _reflected(_symbol))
for _name, _method in {
    "__neg__": lambda self: OPERATORS["-"](self),
    "__pos__": lambda self: OPERATORS["+"](self),
    "__invert__": lambda self: OPERATORS["!"](self),
    "__bool__": condition,
    "__float__": lambda self: float(to_python.lone_element(self)),
    "__int__": lambda self: int(to_python.lone_element(self)),
    "__format__": _format,
    "__getattr__": _getattr,
    "__getitem__": accessors.get_item,
    "__setitem__": accessors.set_item,
    "__iter__": to_python.iterate,
    "__repr__": lambda self: printed(self).removesuffix("\n"),
    "__array__": _array,
    "to_pandas": _to_pandas,
    "r": property(accessors.Subscripts),
    "element": property(accessors.Elements),
}.items():
    install(_name, _method)
