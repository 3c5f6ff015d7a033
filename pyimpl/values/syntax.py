"""The types of what Python's syntax does with an R value.

`pyimpl.runtime.protocols` supplies the methods, since they need all that is built on `Value`.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar

Result = TypeVar("Result")
Part = TypeVar("Part", covariant=True)


class Subscripting(Protocol[Part]):
    def __getitem__(self, key: object) -> Part: ...

    def __setitem__(self, key: object, value: object) -> None: ...


class PythonSyntax(Generic[Result]):
    """The base of `Value`, which is its `Result`."""

    __slots__ = ()
    # With an array or a pandas object on the left of an operator, R's rules still apply.
    __array_priority__ = 1000
    __pandas_priority__ = 5000
    __hash__ = None  # type: ignore[assignment]

    if TYPE_CHECKING:
        __float__: ClassVar[Callable[[Any], float]]
        __int__: ClassVar[Callable[[Any], int]]
        __array__: ClassVar[Callable[..., Any]]
        to_pandas: ClassVar[Callable[[Any], Any]]

        def _binary(self, other: object) -> Result: ...

        def _unary(self) -> Result: ...

        __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __pow__ = _binary
        __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = __rmod__ = _binary
        __rpow__ = __matmul__ = __rmatmul__ = __and__ = __rand__ = __or__ = __ror__ = _binary
        __lt__ = __le__ = __gt__ = __ge__ = _binary
        __eq__ = __ne__ = _binary  # type: ignore[assignment]
        __neg__ = __pos__ = __invert__ = _unary

        @property
        def r(self) -> Any: ...

        @property
        def element(self) -> Subscripting[Result]: ...

        def __bool__(self) -> bool: ...

        def __getattr__(self, name: str) -> Result: ...

        def __getitem__(self, key: Any) -> Any: ...

        def __setitem__(self, key: str, value: object) -> None: ...

        def __iter__(self) -> Iterator[Result]: ...
