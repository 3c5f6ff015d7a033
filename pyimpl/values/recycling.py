"""Lining up the two operands of an elementwise operation."""

import math

import numpy as np

from pyimpl.values.conditions import RError, warn
from pyimpl.values.na import Array
from pyimpl.values.value import Value

SHAPE_ATTRIBUTES = ("names", "dim", "dimnames")


def recycle(data: Array, length: int) -> Array:
    """`data` repeated or cut to this length."""
    if len(data) == length:
        return data
    if len(data) == 0:
        return np.zeros(length, data.dtype)
    if len(data) == 1:
        return data.repeat(length)
    # `np.resize` joins the repeats one by one.
    return np.tile(data, -(-length // len(data)))[:length]


def line_up(a: Value, b: Value, keep_all: bool) -> tuple[Array, Array, dict[str, Value]]:
    """Storage that numpy can broadcast, and the result's attributes.

    Arithmetic keeps all attributes; comparison and logic keep only shape and labels.
    """
    sizes = len(a.data), len(b.data)
    length = max(sizes) if min(sizes) else 0
    attrs = _attributes(a, b, length, keep_all) if a.attrs or b.attrs else {}
    if length and length % min(sizes):
        warn("longer object length is not a multiple of shorter object length")
    if "dim" in attrs and (cells := math.prod(attrs["dim"].data.tolist())) != length:
        raise RError(f"dims [product {cells}] do not match the length of object [{length}]")
    left, right = (
        x.data if len(x.data) == 1 and length else recycle(x.data, length) for x in (a, b)
    )
    return left, right, attrs


def _attributes(a: Value, b: Value, length: int, keep_all: bool) -> dict[str, Value]:
    if a.dim is not None and b.dim is not None and a.dim != b.dim:
        shapes = " and ".join(" x ".join(map(str, x.dim or ())) for x in (a, b))
        raise RError("non-conformable arrays", f"Their shapes are {shapes}.")
    has_array = "dim" in a.attrs or "dim" in b.attrs
    if keep_all and (a.dim is None or b.dim is None):
        a, b = _lone_cell(a, b, "array-vector"), _lone_cell(b, a, "vector-array")
    attrs: dict[str, Value] = {}
    for x in (b, a) if keep_all else ():
        if len(x) == length:
            attrs |= {name: v for name, v in x.attrs.items() if name not in SHAPE_ATTRIBUTES}
    arrays = [x for x in (b, a) if "dim" in x.attrs and (length or len(x) == 0)]
    for x in arrays:
        attrs |= {name: x.attrs[name] for name in ("dim", "dimnames") if name in x.attrs}
    for x in () if has_array else (b, a):
        if "names" in x.attrs and len(x) == length:
            attrs["names"] = x.attrs["names"]
    return attrs


def _lone_cell(x: Value, other: Value, kind: str) -> Value:
    """An array of one element counts as a number beside a vector."""
    if "dim" not in x.attrs or len(x) != 1 or len(other) == 1:
        return x
    if len(other):
        warn(
            f"Recycling array of length 1 in {kind} arithmetic is deprecated.\n"
            "  Use c() or as.vector() instead."
        )
    return x.with_attrs({"dim": None, "dimnames": None})
