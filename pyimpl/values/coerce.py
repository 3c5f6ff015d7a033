"""Conversion between R's types."""

import re
from collections.abc import Iterable

import numpy as np

from pyimpl.values.build import objects
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.digits import spell_alone, spell_each
from pyimpl.values.na import (
    MAX_INTEGER,
    NA_INTEGER,
    NA_OF_TYPE,
    NA_REAL,
    Array,
    missing_mask,
    na_mask,
)
from pyimpl.values.options import OPTIONS
from pyimpl.values.value import DTYPES, Opaque, RType, Value

TYPE_ORDER: tuple[RType, ...] = (
    "NULL",
    "raw",
    "logical",
    "integer",
    "double",
    "complex",
    "character",
    "list",
    "opaque",
)

LOGICAL_WORDS = dict.fromkeys(("T", "TRUE", "true", "True"), 1) | dict.fromkeys(
    ("F", "FALSE", "false", "False"), 0
)
_DECIMAL = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf(inity)?|nan)", re.I | re.A)
_HEXADECIMAL = re.compile(r"[+-]?0x[\da-f]+\.?[\da-f]*(p[+-]?\d+)?", re.I | re.A)


def common_type(types: Iterable[RType]) -> RType:
    """The lowest type that holds values of all these types."""
    highest: RType = max(set(types), key=TYPE_ORDER.index, default="NULL")
    return "list" if highest == "opaque" else highest


def coerce(x: Value, type: RType) -> Value:
    """`x` stored as another type, with its attributes: R's `storage.mode<-`."""
    if x.type == type:
        return x
    if isinstance(x, Opaque):
        if type == "list":
            return x.elements() if x.typeof == "expression" else Value("list", objects([x]))
        if type == "character":
            return x.strings()
        raise RError(f"cannot coerce type '{x.typeof}' to vector of type '{type}'")
    if len(x) == 0:
        data = np.empty(0, dtype=DTYPES[type])
    elif type == "list":
        data = objects([Value(x.type, row.copy()) for row in x.data[:, None]])
    elif x.type == "list":
        data = _from_list(x, type)
    elif type == "character":
        data = _to_strings(x)
    elif x.type == "character":
        data = _from_strings(x.data, type)
    else:
        data = _between_numbers(x.data, type)
    return Value(type, data, x.attrs)


def _from_list(x: Value, type: RType) -> Array:
    if any(len(item) != 1 or item.type == "list" for item in x.data):
        raise RError(f"'list' object cannot be coerced to type '{type}'")
    return np.concatenate([coerce(item, type).data for item in x.data])


def _to_strings(x: Value) -> Array:
    if x.type == "double":
        strings = objects(spell_each(x.data, 15, OPTIONS.scipen))
    elif x.type == "complex":
        strings = objects(map(_spell_complex, x.data.tolist()))
    elif x.type == "logical":
        strings = objects(["FALSE", "TRUE"])[(x.data != 0).astype(np.intp)]
    elif x.type == "integer":
        strings = _spell_integers(x.data)
    else:
        strings = objects(map("{:02x}".format, x.data.tolist()))
    strings[na_mask(x.data)] = None
    return strings


def _spell_integers(data: Array) -> Array:
    """Where they lie close together, each is spelled once."""
    if len(data) > 100 and (most := int(data.max())) - (least := int(data.min())) < len(data) // 2:
        spelled: Array = objects(map(str, range(least, most + 1)))[data - least]
        return spelled
    return objects(map(str, data.tolist()))


def _spell_complex(number: complex) -> str:
    sign = "-" if number.imag < 0 else "+"
    return f"{spell_alone(number.real)}{sign}{spell_alone(abs(number.imag))}i"


def parse_number(text: str) -> float | None:
    """The number that R reads in `text`, or None."""
    text = text.strip()
    if _DECIMAL.fullmatch(text):
        return float(text)
    return float.fromhex(text) if _HEXADECIMAL.fullmatch(text) else None


def plain_numbers(strings: Array) -> Array | None:
    """The doubles, if every string is a decimal numeral, which R and Python read alike."""
    texts = strings.tolist()
    try:
        if "".join(texts).encode("ascii").translate(None, b"0123456789+-.eE "):
            return None
        return np.fromiter(map(float, texts), np.float64, len(texts))
    except (TypeError, ValueError):
        return None


def _from_strings(strings: Array, type: RType) -> Array:
    if type == "logical":
        return np.array([LOGICAL_WORDS.get(text, NA_INTEGER) for text in strings], np.int32)
    if (plain := plain_numbers(strings)) is not None:
        return plain if type == "double" else _between_numbers(plain, type)
    if type == "complex" and any(text and text.rstrip().endswith("i") for text in strings):
        raise Unsupported("reading complex numbers from strings")
    numbers = [parse_number(text) if text and text.strip() else NA_REAL for text in strings]
    if None in numbers:
        warn("NAs introduced by coercion")
    doubles = np.array([NA_REAL if number is None else number for number in numbers])
    return doubles if type == "double" else _between_numbers(doubles, type)


def _between_numbers(data: Array, type: RType) -> Array:
    if type == "raw":
        raise Unsupported("coercion to raw")
    missing = missing_mask(data)
    if type == "logical":
        return np.where(missing, NA_INTEGER, data != 0).astype(np.int32)
    if data.dtype.kind == "c":
        if (data.imag[~missing] != 0).any():
            warn("imaginary parts discarded in coercion")
        data = np.where(np.isnan(data.imag), data.imag, data.real)
    if type == "integer" and data.dtype.kind == "f":
        if (beyond := np.abs(data) >= MAX_INTEGER + 1).any():
            warn("NAs introduced by coercion to integer range")
        return np.where(missing | beyond, NA_INTEGER, data).astype(np.int32)
    converted = data.astype(DTYPES[type])
    if data.dtype.kind == "i":
        converted[missing] = NA_REAL if type == "complex" else NA_OF_TYPE[type]
    return converted
