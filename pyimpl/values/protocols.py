"""What Python's syntax and builtins do with an R value."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

# The modules used here all import `Value`, so they are reached through their package when called.
from pyimpl import values
from pyimpl.values.dispatch import PRINT
from pyimpl.values.registry import FUNCTIONS

if TYPE_CHECKING:
    import pyimpl.values.arguments
    import pyimpl.values.indexing
    import pyimpl.values.operators
    import pyimpl.values.to_python  # noqa: F401
    from pyimpl.values.na import Array
    from pyimpl.values.value import Value


def _operator(symbol: str) -> Callable[[Any, object], Value]:
    return lambda self, other: values.operators.binary(symbol, self, other)


def _reflected(symbol: str) -> Callable[[Any, object], Value]:
    return lambda self, other: values.operators.binary(symbol, other, self)


class PythonProtocols:
    """The base of `Value`."""

    __slots__ = ()
    # With an array or a pandas object on the left of an operator, R's rules still apply.
    __array_priority__ = 1000
    __pandas_priority__ = 5000

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __truediv__, __rtruediv__ = _operator("/"), _reflected("/")
    __floordiv__, __rfloordiv__ = _operator("%/%"), _reflected("%/%")
    __mod__, __rmod__ = _operator("%%"), _reflected("%%")
    __pow__, __rpow__ = _operator("^"), _reflected("^")
    __and__, __rand__ = _operator("&"), _reflected("&")
    __or__, __ror__ = _operator("|"), _reflected("|")
    __lt__, __le__ = _operator("<"), _operator("<=")
    __gt__, __ge__ = _operator(">"), _operator(">=")
    __eq__, __ne__ = _operator("=="), _operator("!=")  # type: ignore[assignment]

    def __matmul__(self, other: object) -> Value:
        product: Value = FUNCTIONS["%*%"].function(self, other)
        return product

    def __rmatmul__(self, other: object) -> Value:
        product: Value = FUNCTIONS["%*%"].function(other, self)
        return product

    def __neg__(self: Any) -> Value:
        return values.operators.prefix("-", self)

    def __pos__(self: Any) -> Value:
        return values.operators.prefix("+", self)

    def __invert__(self: Any) -> Value:
        return values.operators.prefix("!", self)

    def __bool__(self) -> bool:
        return values.arguments.condition(self)

    def __float__(self: Any) -> float:
        return float(values.to_python.lone_element(self))

    def __int__(self: Any) -> int:
        return int(values.to_python.lone_element(self))

    def __format__(self: Any, specification: str) -> str:
        if specification or (self.type == "character" and len(self) == 1):
            return format(values.to_python.lone_element(self), specification)
        return repr(self)

    @property
    def r(self: Any) -> values.indexing.Subscripts:
        """R's `[`: `x.r[1, 2:3]`, `x.r[-1, :]`, `x.r(drop=False)[1, :]`."""
        return values.indexing.Subscripts(self)

    @property
    def element(self: Any) -> values.indexing.Elements:
        """R's `[[`: `x.element[1]`."""
        return values.indexing.Elements(self)

    def __getattr__(self: Any, name: str) -> Value:
        if name.startswith("_") or name in ("type", "data", "attrs"):
            raise AttributeError(name)
        return values.indexing.attribute(self, name)

    def __getitem__(self: Any, key: Any) -> Any:
        return values.indexing.get_item(self, key)

    def __setitem__(self: Any, key: str, value: object) -> None:
        values.indexing.set_item(self, key, value)

    def __iter__(self: Any) -> Iterator[Value]:
        """The elements as R's `for` gives them."""
        return values.to_python.iterate(self)

    def __repr__(self: Any) -> str:
        return PRINT(self).removesuffix("\n")

    def __array__(self: Any, dtype: Any = None, copy: bool | None = None) -> Array:
        return values.to_python.array_protocol(self, dtype, copy)

    def to_pandas(self: Any) -> Any:
        """A DataFrame for a matrix or data frame, else a Series."""
        return values.to_python.to_pandas(self)
