"""The value in the bytes that R's `serialize` wrote."""

import struct

import numpy as np

from pyimpl.language.code import opaque
from pyimpl.values import build
from pyimpl.values.na import NA_PAYLOAD, Array
from pyimpl.values.value import DTYPES, NULL, Opaque, RType, Value
from rref.wire import layout

_ONE = struct.Struct("=i").unpack_from
_TWO = struct.Struct("=2i").unpack_from


def decode(message: bytes | memoryview) -> Value:
    return _Decoder(memoryview(message)).read()


class _Decoder:
    def __init__(self, message: memoryview) -> None:
        self.message = message
        self.position = len(layout.HEADER)
        self.symbols: list[str] = []

    def read(self) -> Value:
        flags = self._integer()
        if flags & 0xFF == layout.NIL:
            return NULL.copy()
        type_ = layout.TYPE_OF_CODE[flags & 0xFF]
        data = self._elements(type_, self._integer())
        attrs = self._attributes() if flags & layout.HAS_ATTRIBUTES else {}
        return _unbox(data) if layout.BOX_MARK in attrs else Value(type_, data, attrs)

    def _integer(self) -> int:
        number: int = _ONE(self.message, self.position)[0]
        self.position += 4
        return number

    def _elements(self, type_: RType, count: int) -> Array:
        if count < 0:
            raise ValueError("a vector of 2^31 elements or more cannot cross from R")
        if type_ == "list":
            return build.objects([self.read() for _ in range(count)])
        if type_ == "character":
            return build.objects([self._string() for _ in range(count)])
        data = np.frombuffer(self.message, DTYPES[type_], count, self.position).copy()
        self.position += data.nbytes
        if type_ in ("double", "complex"):
            _quieten_na(data.view(np.float64))
        return data

    def _string(self) -> str | None:
        flags, length = _TWO(self.message, self.position)
        start = self.position + 8
        self.position = start + max(length, 0)
        if length < 0:
            return None
        stored = self.message[start : self.position]
        if not flags & (layout.LATIN1 | layout.BYTES):
            try:
                return str(stored, "utf-8")
            except UnicodeDecodeError:
                pass
        # R reads what it calls latin1 as Windows does.
        encoding = "cp1252" if flags & layout.LATIN1 else "utf-8"
        text = layout.Verbatim(stored, encoding, "surrogateescape")
        text.stored = bytes(stored)
        text.mark = flags & (layout.BYTES | layout.LATIN1 | layout.UTF8)
        return text

    def _attributes(self) -> dict[str, Value]:
        attrs = {}
        while self._integer() & 0xFF != layout.NIL:
            tag = self._integer()
            if tag & 0xFF == layout.REFERENCE:
                name = self.symbols[(tag >> 8) - 1]
            else:
                name = self._string() or ""
                self.symbols.append(name)
            attrs[name] = self.read()
        return attrs


def _quieten_na(doubles: Array) -> None:
    missing = np.isnan(doubles)
    if np.count_nonzero(missing):
        bits = doubles.view(np.uint64)
        signalling = bits[missing] << 1 == (0x7FF << 52 | NA_PAYLOAD) << 1
        bits[missing] |= signalling.astype(np.uint64) << 51


def _unbox(parts: Array) -> Opaque:
    typeof, text, attributes, payload = parts
    names = attributes.attrs["names"].data if len(attributes) else []
    attrs = dict(zip(names, attributes.data, strict=True))
    stored = None if payload.is_null else payload.data.tobytes()
    return opaque(typeof.data[0], text.data[0], attrs, stored)
