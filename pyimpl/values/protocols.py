"""What Python's syntax and builtins do with an R value."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from pyimpl.values.dispatch import PRINT

if TYPE_CHECKING:
    from pyimpl.values.na import Array
    from pyimpl.values.value import Value


class PythonProtocols:
    """The base of `Value`. What it calls imports `Value`, and so is imported late."""

    __slots__ = ()

    def __repr__(self) -> str:
        return PRINT(cast("Value", self)).removesuffix("\n")

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        from pyimpl.values.to_python import array_protocol

        return array_protocol(cast("Value", self), dtype, copy)

    def to_pandas(self) -> Any:
        """A DataFrame for a matrix or data frame, else a Series."""
        from pyimpl.values.to_python import to_pandas

        return to_pandas(cast("Value", self))
