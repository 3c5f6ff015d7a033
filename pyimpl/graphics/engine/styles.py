"""Reading R's line types, line widths and plotting symbols."""

from typing import NamedTuple

import numpy as np

from pyimpl.graphics.engine.colours import hex_digits
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import Value

# `lwd = 1` is 1/96 inch.
POINTS_PER_LWD = 0.75

# The lengths of dash and gap as hexadecimal digits, in the order of R's numbers for them.
_DASHES = {
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


class Pen(NamedTuple):
    """Styles that are recycled over lines: rows of colour, widths in points, and line types."""

    colours: Array
    widths: Array
    types: list[str]


def line_types(lty: Value) -> list[str]:
    """Each as its name or its hexadecimal digits."""
    return [_line_type(kind, lty.type) for kind in lty.data.tolist()] or ["solid"]


def _line_type(kind: str | float | None, type: str) -> str:
    if kind in ("blank", 0):
        return "blank"
    if not isinstance(kind, str):
        if kind is None or type not in ("integer", "double") or not 1 <= kind < float("inf"):
            raise RError("invalid line type")
        return list(_DASHES)[(int(kind) - 1) % len(_DASHES)]
    if kind not in _DASHES and len(kind) not in (2, 4, 6, 8):
        raise RError("invalid line type: must be length 2, 4, 6 or 8")
    if 0 in hex_digits(_DASHES.get(kind, kind)):
        raise RError("invalid line type: zeroes are not allowed")
    return kind


def dash_pattern(line_type: str, lend: str = "round") -> list[float]:
    """In line widths. Round ends add one to each dash, and a dash of no length is not drawn."""
    lengths = hex_digits(_DASHES.get(line_type, line_type))
    cap = 0 if lend == "butt" else 0.999
    return [length + (cap if i % 2 else -cap) for i, length in enumerate(lengths)]


def line_widths(lwd: Value) -> Array:
    """In points."""
    widths = coerce(lwd, "double").data if len(lwd) else np.ones(1)
    return np.where(np.isfinite(widths) & (widths >= 0), widths, 1) * POINTS_PER_LWD


def symbol_codes(pch: Value) -> Array:
    """R's numbers for symbols: a character beyond ASCII is its code point, negated."""
    if len(pch) == 0:
        return np.array([1])
    if pch.type == "character":
        points = (ord(text[0]) if text else -NA_INTEGER for text in pch.data)
        return np.array([point if point < 128 else -point for point in points])
    if pch.type == "logical" and (pch.data != NA_INTEGER).any():
        raise RError("only NA allowed in logical plotting symbol")
    if pch.type not in ("logical", "integer", "double") or pch.inherits("factor"):
        raise RError("invalid plotting symbol", "pch takes numbers or characters.")
    codes = coerce(pch, "integer").data.astype(np.int64)
    if ((codes != NA_INTEGER) & (codes < 0) & ((codes > -32) | (codes < -0x10FFFF))).any():
        raise Unsupported("a negative pch that is not the code point of a character")
    return codes


def magnifications(cex: Value) -> Array:
    if len(cex) == 0:
        return np.ones(1)
    if cex.type not in ("logical", "integer", "double"):
        raise RError("invalid 'cex' value")
    return coerce(cex, "double").data
