"""R values as numpy and pandas objects."""

import functools
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pyimpl.values import scalars
from pyimpl.values.assign import owns_element, owns_memory
from pyimpl.values.build import objects
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.edits import with_edits
from pyimpl.values.factors import labels_of
from pyimpl.values.labels import index_from_names, text_dtype
from pyimpl.values.lazy import Lazy
from pyimpl.values.na import NA_INTEGER, Array, missing_mask
from pyimpl.values.names import python_name
from pyimpl.values.structure import (
    axis_labels,
    has_automatic_row_names,
    names_of,
    row_count,
    row_names,
)
from pyimpl.values.times import TIME_CLASSES, to_time_index
from pyimpl.values.value import Opaque, Value

_SHARED_ABOVE = 100_000
_PANDAS_CLASSES = TIME_CLASSES | {"data.frame", "factor", "integer64"}
_STRUCTURAL_ATTRIBUTES = frozenset({"names", "dim", "dimnames", "row.names", "class", "levels"})
# Fields that have one element for each component, and so stay arrays when there is only one.
_VECTOR_FIELDS = frozenset({"height", "withinss", "size", "sdev", "values", "d", "qraux", "pivot"})


def to_python(x: Value, scalar: bool = False, given_up: bool = False) -> Any:
    """pandas for what has labels, an ndarray for what has none, a `Record` for the rest.

    With `scalar`, a bare vector of one element becomes that element. With `given_up`, nothing else
    will use `x`, so storage that it alone holds is handed over uncopied.
    """
    if isinstance(x, Lazy):
        return x.collection
    copy = not (given_up and owns_memory(x))
    if x.is_null:
        return None
    if _PANDAS_CLASSES.intersection(x.classes) and not x.inherits("summaryDefault"):
        return to_pandas(x)
    if x.type in ("list", "opaque") or x.classes:
        return Record(x)
    if ("names" in x.attrs or "dimnames" in x.attrs) and len(x.dim or ()) <= 2:
        return to_pandas(x, copy)
    array = to_ndarray(x)
    return array.item() if scalar and array.shape == (1,) else np.array(array, copy=copy or None)


def to_ndarray(x: Value) -> Array:
    """The elements in the value's shape, perhaps sharing its storage.

    A factor gives its labels. Logicals and integers with NA become floats with NaN.
    """
    if x.inherits("data.frame"):
        if all(not column.attrs and column.type != "character" for column in x.data) and len(x):
            type_ = common_type(column.type for column in x.data)
            return np.column_stack([to_ndarray(coerce(column, type_)) for column in x.data])
        return np.asarray(to_pandas(x))
    data = x.data
    if x.inherits("factor"):
        data = labels_of(x).data
    elif x.inherits("integer64"):
        column = _column(x)
        data = column if isinstance(column, np.ndarray) else column.to_numpy(object, na_value=None)
    elif x.type in ("logical", "integer") and missing_mask(data).any():
        data = coerce(x, "double").data
    elif x.type == "logical":
        data = data.astype(np.bool_)
    return data.reshape(x.dim or -1, order="F")


def lone_element(x: Value) -> Any:
    if len(x) != 1 or x.type == "list":
        raise TypeError(
            f"only a vector of one element is a Python scalar, not {len(x)} of {x.type}"
        )
    return to_ndarray(x).item()


def iterate(x: Value) -> Iterator[Value]:
    """The elements as they are now, whatever the loop then does to `x`."""
    x = x.copy()
    if isinstance(x, Opaque):
        if x.typeof != "expression":
            raise RError("invalid for() loop sequence")
        x = x.elements()
    if x.type == "list":
        return (element.copy() for element in x.data)
    source = labels_of(x) if x.inherits("factor") else x
    # In slices, so that a long vector does not become a list all at once.
    slices = (source.data[start : start + 1024].tolist() for start in range(0, len(source), 1024))
    return map(
        functools.partial(scalars.scalar, source.type), itertools.chain.from_iterable(slices)
    )


def array_protocol(x: Value, dtype: Any, copy: bool | None) -> Array:
    """`np.asarray(x)`: read-only where it is a view, since other values may share the storage."""
    array = np.array(to_ndarray(x), dtype=dtype, copy=copy)
    if np.may_share_memory(array, x.data):
        array = array.view()
        array.flags.writeable = False
    return array


def to_pandas(x: Value, copy: bool = True) -> Any:
    """A DataFrame for a matrix or data frame, else a Series. Other attributes go to `.attrs`."""
    dim = x.dim or (len(x),)
    converted: pd.DataFrame | pd.Series[Any]
    if x.inherits("data.frame"):
        converted = _frame_to_pandas(x)
    elif len(dim) == 2:
        index, columns = (index_from_names(axis_labels(x, axis)) for axis in (0, 1))
        cells = (
            to_ndarray(x)
            if TIME_CLASSES.isdisjoint(x.classes)
            else np.asarray(_column(x)).reshape(dim, order="F")
        )
        converted = pd.DataFrame(
            cells, index, columns, text_dtype(x.data) if x.type == "character" else None, copy
        )
    elif len(dim) == 1:
        converted = pd.Series(_column(x), index=index_from_names(names_of(x)), copy=True)
    else:
        raise ValueError(f"pandas has no form for an array of {len(dim)} dimensions")
    for name, attribute in x.attrs.items():
        if name not in _STRUCTURAL_ATTRIBUTES and attribute.type not in ("list", "opaque"):
            converted.attrs[name] = _plain_attribute(attribute)
    return converted


def _plain_attribute(attribute: Value) -> dict[Any, Any] | tuple[Any, ...]:
    # An array inside `.attrs` makes `pd.concat` raise.
    items = to_ndarray(attribute).ravel(order="F").tolist()
    names = names_of(attribute)
    labels = [] if names is None else [getattr(name, "origin", name) for name in names.data]
    by_label = dict(zip(labels, items, strict=False))
    return by_label if items and len(by_label) == len(items) else tuple(items)


def _column(x: Value) -> Any:
    if x.inherits("POSIXlt"):
        raise Unsupported("a POSIXlt in pandas; convert it with as.POSIXct in R")
    if x.inherits("factor"):
        codes, levels = np.where(x.data == NA_INTEGER, 0, x.data) - 1, x.attrs["levels"]
        # pandas has no category for NA, so the elements of such a level are missing.
        if None in (names := levels.data.tolist()):
            absent = names.index(None)
            codes = np.where(codes == absent, -1, codes - (codes > absent))
            levels = Value(levels.type, np.delete(levels.data, absent))
        categories = index_from_names(levels)
        return pd.Categorical.from_codes(codes, categories, ordered=x.inherits("ordered"))
    if not TIME_CLASSES.isdisjoint(x.classes):
        return to_time_index(Value("double", coerce(x, "double").data, x.attrs))
    if x.inherits("integer64"):
        integers = x.data.view(np.int64).copy()
        missing = integers == np.iinfo(np.int64).min
        return pd.arrays.IntegerArray(integers, missing) if missing.any() else integers
    if x.type in ("logical", "integer") and (missing := missing_mask(x.data)).any():
        if x.type == "logical":
            return pd.arrays.BooleanArray(x.data == 1, missing)
        return pd.arrays.IntegerArray(x.data.copy(), missing)
    if x.type == "character" and (dtype := text_dtype(x.data)):
        return pd.Index(x.data, dtype=dtype)
    return to_ndarray(x)


def _frame_to_pandas(x: Value) -> pd.DataFrame:
    automatic = has_automatic_row_names(x)
    index = pd.RangeIndex(row_count(x)) if automatic else index_from_names(row_names(x))
    parts: list[Any] = []
    labels: list[Any] = []
    names = index_from_names(x.attrs.get("names"))
    for name, column in zip(range(len(x)) if names is None else names, x.data, strict=True):
        if column.inherits("data.frame") or len(column.dim or ()) == 2:
            for inner_name, inner in to_pandas(column).items():
                parts.append(inner.array)
                labels.append(f"{name}.{inner_name}")
        else:
            parts.append(_column(column))
            labels.append(name)
    table = pd.DataFrame(dict(enumerate(parts)), index=index, copy=True)
    table.columns = pd.Index(labels)
    return table


class Record:
    """An R list or classed value in the plain namespace: it prints as R prints it.

    Its elements are numpy and pandas objects, by attribute (`fit.tot_withinss`), by R's name
    (`fit["tot.withinss"]`) or by position from 0.
    """

    def __init__(self, value: Value) -> None:
        self._value = value
        self.__r_classes__ = value.classes
        self._converted: dict[int, Any] = {}

    def __r_value__(self) -> Value:
        """The value, with whatever the user has since changed in its elements."""
        edited = {}
        for position, element in self._converted.items():
            original = self._value.data[position]
            if (now := with_edits(original, element)) is not original:
                edited[position] = now
        if not edited:
            return self._value
        elements = (edited.get(position, part) for position, part in enumerate(self._value.data))
        return Value("list", objects(elements), self._value.attrs)

    def keys(self) -> list[str]:
        names = names_of(self._value)
        return [] if names is None else names.data.tolist()

    def __getitem__(self, key: str | int) -> Any:
        names = self.keys()
        if isinstance(key, str) and key not in names:
            raise KeyError(f"{key!r} is not among {names}")
        position = names.index(key) if isinstance(key, str) else range(len(self))[key]
        if self._value.type != "list":
            return to_ndarray(self._value).ravel(order="F")[position]
        if position not in self._converted:
            scalar = not names or names[position] not in _VECTOR_FIELDS
            # A large element is shared with the record, where a copy would double the memory.
            shared = len(self._value.data[position]) > _SHARED_ABOVE and owns_element(
                self._value, position
            )
            self._converted[position] = to_python(self._value.data[position], scalar, shared)
        return self._converted[position]

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            for key in self.keys():
                if key and name == python_name(key):
                    return self[key]
        raise AttributeError(f"this record has no element {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_"):
            super().__setattr__(name, value)
        # `fit.sdev *= 2` changes the element, and then assigns that very object.
        elif value is not getattr(self, name, None) or np.isscalar(value):
            raise AttributeError("a record's elements can be changed in place, but not replaced")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(python_name(key) for key in self.keys() if key)]

    def __len__(self) -> int:
        return len(self._value)

    def __iter__(self) -> Iterator[Any]:
        return (self[position] for position in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return array_protocol(self._value, dtype, copy)

    def to_pandas(self) -> Any:
        return to_pandas(self.__r_value__())

    def __repr__(self) -> str:
        return repr(self.__r_value__())
