"""Fields of text as typed vectors: of a stated type, or of the first type that fits them all."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from pyimpl.base.io.connections import STRAY_BYTE, invalid_text
from pyimpl.values import build
from pyimpl.values.coerce import LOGICAL_WORDS, parse_number, plain_numbers
from pyimpl.values.conditions import RError
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, NA_OF_TYPE, Array
from pyimpl.values.value import DTYPES, RType, Value

_INTEGER = re.compile(r"\s*[+-]?\d{1,300}", re.A)
_COMPLEX = re.compile(r"(.*?[^eE])??([+-]?[\d.]+(?:[eE][+-]?\d+)?)i")
_LEADING_NUMBER = re.compile(r"^\s*(?:[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)?\s*", re.A)
_EXPECTED = {
    "logical": "a logical",
    "integer": "an integer",
    "double": "a real",
    "complex": "a complex",
}
_LOGICAL_COLUMN = {"T": 1, "TRUE": 1, "F": 0, "FALSE": 0}


def _integer(text: str, dec: str) -> int | None:
    return int(text) if _INTEGER.fullmatch(text) and abs(int(text)) <= MAX_INTEGER else None


def _double(text: str, dec: str) -> float | None:
    if not text.isascii() or (dec != "." and "." in text):
        return None
    return parse_number(text.replace(dec, "."))


def _complex(text: str, dec: str) -> complex | None:
    match = _COMPLEX.fullmatch(text.strip())
    if match is None:
        return _double(text, dec)
    real, imaginary = _double(match[1] or "0", dec), _double(match[2], dec)
    signed = not match[1] or match[2][0] in "+-"
    return None if real is None or imaginary is None or not signed else complex(real, imaginary)


def _logical(text: str, dec: str) -> int | None:
    return _LOGICAL_COLUMN.get(text)


_PARSERS = {"logical": _logical, "integer": _integer, "double": _double, "complex": _complex}


def _parsed(texts: Array, type: RType, na_strings: Collection[str], dec: str) -> Array | str:
    """The storage of that type, or the first text that does not fit it."""
    parse, na, items = _PARSERS[type], NA_OF_TYPE[type], []
    for text in texts:
        item = na if text is None or text in na_strings or not text.strip() else parse(text, dec)
        if item is None:
            return str(text)
        items.append(item)
    return np.array(items, DTYPES[type])


def _plain_doubles(
    texts: Sequence[str | None] | Array, na_strings: Collection[str], dec: str
) -> Array | None:
    if dec != "." or any(text and parse_number(text) is not None for text in na_strings):
        return None
    return plain_numbers(np.asarray(texts, object))


def _distinct(texts: Sequence[str | None] | Array) -> tuple[Array, Array]:
    """Each text's position among the distinct ones, and those."""
    import pandas as pd

    codes, distinct = pd.factorize(np.asarray(texts, object))
    return codes, np.append(distinct, np.array([None]))


def _strings(codes: Array, distinct: Array, na_strings: Collection[str]) -> Value:
    return Value(
        "character", build.objects(None if t in na_strings else t for t in distinct)[codes]
    )


def guessed(
    texts: Sequence[str | None] | Array,
    na_strings: Collection[str],
    dec: str = ".",
    try_logical: bool = True,
) -> Value:
    """R's `type.convert`."""
    numbers = _plain_doubles(texts, na_strings, dec)
    if numbers is not None and (np.floor(numbers) < numbers).any():
        return Value("double", numbers)
    codes, distinct = _distinct(texts)
    types: tuple[RType, ...] = ("logical", "integer", "double", "complex")
    for type in types:
        data = _parsed(distinct, type, na_strings, dec)
        if not isinstance(data, str) and (
            try_logical or type != "logical" or (data == NA_INTEGER).all()
        ):
            return Value(type, data[codes])
    # R needs the characters only of what follows a number in the first field that is none.
    if isinstance(data, str) and STRAY_BYTE.match(rest := _LEADING_NUMBER.sub("", data)):
        raise invalid_text(rest)
    return _strings(codes, distinct, na_strings)


def typed(
    texts: Sequence[str | None] | Array, type: RType, na_strings: Collection[str], dec: str = "."
) -> Value:
    """The fields as `scan` reads them when it is told their type."""
    if type == "double" and (numbers := _plain_doubles(texts, na_strings, dec)) is not None:
        return Value("double", numbers)
    codes, distinct = _distinct(texts)
    if type == "character":
        return _strings(codes, distinct, na_strings)
    stripped = build.objects(text and re.sub("[ \t]", "", text) for text in distinct)
    if type == "logical":
        spelled = {word: "FT"[truth] for word, truth in LOGICAL_WORDS.items()}
        stripped = build.objects(spelled.get(text, text) for text in stripped)
    data = _parsed(stripped, type, {*na_strings, "NA"}, dec)
    if isinstance(data, str):
        raise RError(f"scan() expected '{_EXPECTED[type]}', got '{data}'")
    return Value(type, data[codes])
