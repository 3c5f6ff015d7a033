"""R values as dicts, lists and scalars that JSON holds exactly."""

import base64
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.language.code import opaque
from pyimpl.values import build
from pyimpl.values.na import NA_INTEGER, NA_REAL, Array, na_mask
from pyimpl.values.value import DTYPES, Opaque, Value


def to_plain_data(x: Value, store: Callable[[Array], str | None] | None = None) -> dict[str, Any]:
    """NA is null. NaN and the infinities, which JSON lacks, are strings.

    `store` may keep an array of numbers elsewhere, and then returns the key to it.
    """
    plain: dict[str, Any] = {"type": x.type}
    if isinstance(x, Opaque):
        plain |= {"typeof": x.typeof, "text": x.text}
        if x.payload is not None:
            plain["payload"] = base64.b64encode(x.payload).decode()
    elif x.type == "list":
        plain["data"] = [to_plain_data(element, store) for element in x.data]
    elif store and x.data.dtype.kind != "O" and (key := store(x.data)):
        plain["stored"] = key
    else:
        plain["data"] = _items(x.data.view(np.float64) if x.type == "complex" else x.data)
    if x.attrs:
        plain["attributes"] = {name: to_plain_data(value, store) for name, value in x.attrs.items()}
    return plain


def _items(data: Array) -> list[Any]:
    items = [None if na else item for item, na in zip(data.tolist(), na_mask(data), strict=True)]
    return [str(i) if isinstance(i, float) and not math.isfinite(i) else i for i in items]


def from_plain_data(plain: dict[str, Any], load: Callable[[str], Array] | None = None) -> Value:
    attrs = {
        name: from_plain_data(value, load) for name, value in plain.get("attributes", {}).items()
    }
    type_ = plain["type"]
    if type_ == "opaque":
        payload = base64.b64decode(plain["payload"]) if "payload" in plain else None
        return opaque(plain["typeof"], plain["text"], attrs, payload)
    if load and "stored" in plain:
        return Value(type_, load(plain["stored"]).astype(DTYPES[type_], copy=False), attrs)
    items = plain["data"]
    if type_ == "list":
        data = build.objects(from_plain_data(item, load) for item in items)
    elif type_ in ("double", "complex"):
        data = np.array([NA_REAL if item is None else float(item) for item in items]).view(
            DTYPES[type_]
        )
    elif type_ == "character":
        data = build.objects(items)
    else:
        data = np.array([NA_INTEGER if item is None else item for item in items], DTYPES[type_])
    return Value(type_, data, attrs)
