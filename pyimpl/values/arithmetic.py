"""Arithmetic, comparison and logic on vectors and arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from pyimpl.values import build
from pyimpl.values.coerce import coerce, common_type
from pyimpl.values.conditions import RError, warn
from pyimpl.values.factors import sort_ranks
from pyimpl.values.na import MAX_INTEGER, NA_INTEGER, Array, missing_mask
from pyimpl.values.recycling import SHAPE_ATTRIBUTES, line_up
from pyimpl.values.value import Opaque, RType, Value

_NUMBERS = ("NULL", "logical", "integer", "double", "complex")


def _power(base: Array, exponent: Array) -> Array:
    if exponent.size == 1 and exponent[0] == 2:
        squares: Array = base * base
        return squares
    result: Array = np.power(base, exponent)
    if result.dtype.kind == "f" and not np.isfinite(base + exponent).all():
        # C defines powers of a negative number at infinity, and R does not.
        fractional = np.isinf(base) & (exponent != np.floor(exponent))
        result[(base < 0) & (np.isinf(exponent) | fractional) & ~np.isnan(exponent)] = np.nan
    if result.dtype.kind == "c":
        result[(base == 0) & (exponent.imag == 0) & (exponent.real < 0)] = np.inf
        result[(base == 0) & (exponent.imag != 0)] = complex(np.nan, np.nan)
    return result


def _floor_divide(a: Array, b: Array) -> Array:
    quotient = a / b
    return np.where(np.isfinite(quotient) & (np.abs(quotient) < 2**52), a // b + 0.0, quotient)


def _modulo(a: Array, b: Array) -> Array:
    """`a - floor(a / b) * b` in long double, and once more on what is left, as R's bits show."""
    quotient = a / b
    for _ in range(np.count_nonzero(np.isfinite(quotient) & (np.abs(quotient) > 2**63))):
        warn("probable complete loss of accuracy in modulus")
    divisor = b.astype(np.longdouble)
    left = a - np.floor(quotient) * divisor
    remainder = (left - np.floor(left / divisor) * divisor).astype(np.float64)
    dwarfed = (np.abs(b) > 2**63) & np.isfinite(a) & (np.abs(a) <= np.abs(b))
    cases = [b == 0, np.isnan(a) | np.isnan(b), dwarfed]
    return np.select(cases, [np.nan, a + b, np.where(a == 0, a, np.mod(a, b) + 0.0)], remainder)


ARITHMETIC: dict[str, Callable[[Array, Array], Array]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": _power,
    "%%": _modulo,
    "%/%": _floor_divide,
}
COMPARISON: dict[str, Callable[[Any, Any], Array]] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


def arithmetic(symbol: str, a: Value, b: Value) -> Value:
    if a.type not in _NUMBERS or b.type not in _NUMBERS:
        raise RError("non-numeric argument to binary operator")
    highest = common_type((a.type, b.type, "integer"))
    if highest == "complex" and symbol in ("%%", "%/%"):
        raise RError("unimplemented complex operation")
    # Integers pass through doubles, which hold them exactly and show an overflow.
    working: RType = "complex" if highest == "complex" else "double"
    left, right, attrs = line_up(coerce(a, working), coerce(b, working), keep_all=True)
    with np.errstate(all="ignore"):
        data = ARITHMETIC[symbol](left, right)
    if highest != "integer" or symbol in ("/", "^"):
        return Value(working, data, attrs)
    fits = np.abs(data) <= MAX_INTEGER
    if symbol in "+-*" and (~fits & ~np.isnan(data)).any():
        warn("NAs produced by integer overflow")
    return Value("integer", np.where(fits, data, NA_INTEGER).astype(np.int32), attrs)


def comparison(symbol: str, a: Value, b: Value) -> Value:
    a, b = _atomic(a), _atomic(b)
    type_ = common_type((a.type, b.type, "integer"))
    left, right, attrs = line_up(coerce(a, type_), coerce(b, type_), keep_all=False)
    missing = missing_mask(left) | missing_mask(right)
    if symbol not in ("==", "!=") and len(missing):
        if type_ == "complex":
            raise RError("invalid comparison with complex values")
        if type_ == "character":
            ranks = sort_ranks(Value("character", np.concatenate([left, right])))
            left, right = ranks[: len(left)], ranks[len(left) :]
    data = COMPARISON[symbol](left, right).astype(np.int32)
    data[missing] = NA_INTEGER
    return Value("logical", data, attrs)


def _atomic(x: Value) -> Value:
    if x.type not in ("list", "opaque"):
        return x
    if isinstance(x, Opaque) and x.typeof in ("symbol", "language"):
        return build.character(x.text)
    if x.type == "opaque" or any(len(item) != 1 or item.type == "list" for item in x.data):
        raise RError("comparison of these types is not implemented")
    return coerce(x, common_type(item.type for item in x.data))


def logic(symbol: str, a: Value, b: Value) -> Value:
    if a.type not in _NUMBERS or b.type not in _NUMBERS:
        raise RError("operations are possible only for numeric, logical or complex types")
    left, right, attrs = line_up(coerce(a, "logical"), coerce(b, "logical"), keep_all=False)
    decisive = int(symbol == "|")
    undecided = np.where((left == NA_INTEGER) | (right == NA_INTEGER), NA_INTEGER, 1 - decisive)
    data = np.where((left == decisive) | (right == decisive), decisive, undecided)
    return Value("logical", data.astype(np.int32), attrs)


def unary(symbol: str, x: Value) -> Value:
    labels = {name: x.attrs[name] for name in SHAPE_ATTRIBUTES if name in x.attrs}
    if symbol == "!":
        if x.type not in _NUMBERS[1:] and (len(x) or x.type in ("NULL", "opaque")):
            raise RError("invalid argument type")
        flags = coerce(x, "logical").data
        negated = build.logical(np.where(flags == NA_INTEGER, NA_INTEGER, flags == 0))
        return Value("logical", negated.data, x.attrs if x.type == "logical" else labels)
    if x.type not in _NUMBERS[1:]:
        raise RError("invalid argument to unary operator")
    # The integer NA is its own negative.
    data = -x.data if symbol == "-" else x.data
    return Value("integer", data, labels) if x.type == "logical" else Value(x.type, data, x.attrs)
