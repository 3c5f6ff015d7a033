"""Conversion between R's types."""

from collections.abc import Iterable

import numpy as np

from pyimpl.values.build import objects
from pyimpl.values.conditions import Unsupported
from pyimpl.values.na import NA_OF_TYPE, missing_mask
from pyimpl.values.value import DTYPES, RType, Value

TYPE_ORDER: tuple[RType, ...] = (
    "NULL",
    "raw",
    "logical",
    "integer",
    "double",
    "complex",
    "character",
    "list",
)


def common_type(types: Iterable[RType]) -> RType:
    """The lowest type that holds values of all these types."""
    return max(types, key=TYPE_ORDER.index, default="NULL")


def coerce(x: Value, type: RType) -> Value:
    """`x` stored as another type, with its attributes: R's `storage.mode<-`."""
    if x.type == type:
        return x
    if x.type == "NULL":
        return Value(type, np.empty(0, dtype=DTYPES[type]))
    if x.type == "integer" and type == "character":
        data = objects(map(str, x.data.tolist()))
    elif x.type in ("logical", "integer", "double") and type in ("double", "complex"):
        data = x.data.astype(DTYPES[type])
    elif x.type == "logical" and type == "integer":
        data = x.data.copy()
    else:
        raise Unsupported(f"coercing {x.type} to {type}")
    if x.type != "double":
        data[missing_mask(x.data)] = NA_OF_TYPE[type]
    return Value(type, data, x.attrs)
