"""A result that Dask has yet to compute."""

from typing import Any

from pyimpl.values.value import Opaque, Value


def is_dask(x: object) -> bool:
    return type(x).__module__.startswith("dask.") and hasattr(x, "to_delayed")


class Lazy(Opaque):
    """Holds a Dask array or DataFrame, which the plain namespace hands out as it is."""

    __slots__ = ("collection",)

    def __init__(self, collection: Any, attrs: dict[str, Value] | None = None) -> None:
        super().__init__("Dask collection", repr(collection), attrs)
        self.collection = collection

    def copy(self) -> "Lazy":
        return Lazy(self.collection, self.attrs)
