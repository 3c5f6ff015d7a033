"""pandas labels as R names, and back."""

from collections.abc import Hashable, Iterable
from typing import Any, Self

import pandas as pd

from pyimpl.values.build import objects
from pyimpl.values.value import Value


class Label(str):
    """An R name that remembers the number, date or tuple it stands for.

    A result's index must align with its input's, or `table["PC1"] = fit.x["PC1"]` gives NaN.
    """

    origin: Hashable

    @classmethod
    def of(cls, origin: Hashable) -> Self:
        label = cls("_".join(map(str, origin)) if isinstance(origin, tuple) else origin)
        label.origin = origin
        return label


class _IndexNames(Value):
    """Most results only carry the labels along, so they become strings on first use."""

    __slots__ = ("index",)

    def __init__(self, index: "pd.Index[Any]") -> None:
        self.type, self.attrs, self.index = "character", {}, index

    def __getattr__(self, name: str) -> Any:
        if name != "data":
            raise AttributeError(name)
        self.data = objects(i if type(i) is str else _name(i) for i in self.index.tolist())
        return self.data

    def __len__(self) -> int:
        return len(self.index)

    def __reduce__(self) -> tuple[Any, ...]:
        return _IndexNames, (self.index,)


def counts_from_zero(index: "pd.Index[Any]") -> bool:
    """Whether an index is pandas' default, which labels nothing."""
    return index.dtype.kind == "i" and index.equals(pd.RangeIndex(len(index)))


def names_from_index(index: "pd.Index[Any]") -> Value:
    return _IndexNames(index)


def _name(item: Hashable) -> str | None:
    missing = item is None or item is pd.NA or item != item
    return None if missing else Label.of(item)


def index_from_names(names: Value | None) -> "pd.Index[Any] | None":
    if names is None:
        return None
    if isinstance(names, _IndexNames):
        return names.index
    labels = [name.origin if type(name) is Label else name for name in names.data.tolist()]
    return pd.Index(labels, dtype=text_dtype(names.data) if names.type == "character" else None)


def text_dtype(texts: Iterable[str | None]) -> Any:
    """pandas' own strings cannot hold the bytes that R keeps of a text that is not UTF-8."""
    try:
        "".join(filter(None, texts)).encode()
    except UnicodeEncodeError:
        return object
    return None
