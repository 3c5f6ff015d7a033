"""A value as the bytes that R's `unserialize` reads."""

import struct

import numpy as np

from pyimpl.values import build
from pyimpl.values.value import DTYPES, NULL, Opaque, Value
from rref.wire import layout

_ONE = struct.Struct("=i").pack
_TWO = struct.Struct("=2i").pack
_NIL = _ONE(layout.NIL)
_NA_STRING = _TWO(layout.STRING, -1)
_TAGGED_PAIR = _TWO(layout.PAIR | layout.HAS_TAG, layout.SYMBOL)
_COPY_BELOW = 1 << 16


def encode(value: Value) -> list[bytes | memoryview]:
    """The pieces to send in order. Large vectors are views, so that they are never copied."""
    encoder = _Encoder()
    encoder.write(value)
    return [*encoder.pieces, b"".join(encoder.small)]


def needs_unboxing(value: Value, depth: int = 0) -> bool:
    """Whether any part is not a vector. A value past the limits of size or nesting is refused."""
    if depth > layout.MAX_NESTING:
        raise ValueError(f"a value nested more than {layout.MAX_NESTING} deep cannot cross to R")
    if len(value.data) >= 2**31:
        raise ValueError("a vector of 2^31 elements or more cannot cross to R")
    if isinstance(value, Opaque):
        return True
    found = False
    for part in (*value.attrs.values(), *(value.data if value.type == "list" else ())):
        found |= needs_unboxing(part, depth + 1)
    return found


class _Encoder:
    def __init__(self) -> None:
        self.pieces: list[bytes | memoryview] = []
        self.small = [layout.HEADER]

    def write(self, value: Value) -> None:
        if value.type == "NULL":
            self.small.append(_NIL)
            return
        if isinstance(value, Opaque):
            value = _box(value)
        flags = layout.CODE_OF_TYPE[value.type]
        if value.attrs:
            flags |= layout.HAS_ATTRIBUTES | (layout.IS_OBJECT if "class" in value.attrs else 0)
        self.small.append(_TWO(flags, len(value.data)))
        self._write_elements(value)
        if value.attrs:
            for name, attribute in value.attrs.items():
                self.small += (_TAGGED_PAIR, _string(name))
                self.write(attribute)
            self.small.append(_NIL)

    def _write_elements(self, value: Value) -> None:
        if value.type == "list":
            for element in value.data:
                self.write(element)
        elif value.type == "character":
            self.small += map(_string, value.data)
        else:
            data = np.ascontiguousarray(value.data, dtype=DTYPES[value.type])
            if data.nbytes < _COPY_BELOW:
                self.small.append(data.tobytes())
            else:
                self.pieces += (b"".join(self.small), data.view(np.uint8).data)
                self.small = []


def _string(text: str | None) -> bytes:
    if text is None:
        return _NA_STRING
    if "\0" in text:
        raise ValueError(f"R's strings cannot hold a NUL character, as {text!r} does")
    if isinstance(text, layout.Verbatim):
        return _TWO(layout.STRING | text.mark, len(text.stored)) + text.stored
    try:
        encoded, mark = text.encode(), layout.UTF8
    except UnicodeEncodeError:
        encoded, mark = text.encode("utf-8", "surrogateescape"), 0
    return _TWO(layout.STRING | mark, len(encoded)) + encoded


def _box(value: Opaque) -> Value:
    payload = (
        NULL if value.payload is None else Value("raw", np.frombuffer(value.payload, np.uint8))
    )
    attributes = build.list_of(value.attrs.values(), value.attrs)
    parts = [build.character(value.typeof), build.character(value.text), attributes, payload]
    return build.list_of(parts).with_attrs({layout.BOX_MARK: build.logical(True)})
