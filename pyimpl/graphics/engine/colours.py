"""R's colour specifications. `colours.csv` is R's `colors()` with `col2rgb`, exported as data."""

import csv
import functools
import string
from collections.abc import Sequence
from importlib import resources

import numpy as np

from pyimpl.values.coerce import coerce, parse_number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import Array
from pyimpl.values.value import Value

Colour = tuple[float, float, float, float]

BLACK: Colour = (0.0, 0.0, 0.0, 1.0)
TRANSPARENT: Colour = (1.0, 1.0, 1.0, 0.0)
PALETTE = ("black", "#DF536B", "#61D04F", "#2297E6", "#28E2E5", "#CD0BBC", "#F5C710", "gray62")


@functools.cache
def named_colours() -> dict[str, str]:
    text = resources.files("pyimpl.graphics.engine").joinpath("colours.csv").read_text("ascii")
    return {row["name"]: row["hex"] for row in csv.DictReader(text.splitlines())}


def colours(specification: Value, palette: Sequence[str] = PALETTE) -> Array:
    """A row of red, green, blue and opacity for each element; for none, one transparent row."""
    if specification.type in ("list", "complex", "raw", "opaque"):
        raise Unsupported(f"colours given as a {specification.type} value")
    if len(specification) == 0:
        return np.array([TRANSPARENT])
    if specification.type != "character":
        return _numbered(coerce(specification, "double").data, palette)
    texts = specification.data.tolist()
    row_of = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    known = np.array([_spelled(text, palette) for text in row_of])
    return known.take([row_of[text] for text in texts], axis=0)


def colour_name(colour: Colour) -> str:
    """As `par` reports a colour: by the first name that it has, or else in hexadecimal."""
    if colour[3] == 0:
        return "transparent"
    code = "#" + "".join(f"{round(part * 255):02X}" for part in colour[: 3 + (colour[3] < 1)])
    return next((name for name, known in named_colours().items() if known.upper() == code), code)


def hex_digits(text: str) -> list[int]:
    if not set(text) <= set(string.hexdigits):
        raise RError("invalid hex digit in 'color' or 'lty'", f"The text was {text!r}.")
    return [int(digit, 16) for digit in text]


def _numbered(numbers: Array, palette: Sequence[str]) -> Array:
    whole = np.trunc(np.where(np.isfinite(numbers), numbers, 0))
    if (whole < 0).any():
        raise RError(f"numerical color values must be >= 0, found {whole[whole < 0][0]:.0f}")
    table = np.array([TRANSPARENT, *(_spelled(text, ()) for text in palette)])
    rows: Array = table[np.where(whole == 0, 0, (whole - 1) % len(palette) + 1).astype(np.intp)]
    return rows


def _spelled(text: str | None, palette: Sequence[str]) -> Colour:
    if text is None or text in ("NA", "transparent"):
        return TRANSPARENT
    if text[:1].isdigit() and (number := parse_number(text)) is not None:
        red, green, blue, opacity = _numbered(np.array([number]), palette)[0]
        return red, green, blue, opacity
    code = text if text.startswith("#") else named_colours().get(text.replace(" ", "").lower())
    if code is None:
        raise RError(f"invalid color name '{text}'")
    if len(code) not in (4, 5, 7, 9):
        raise RError("invalid RGB specification", f"The colour was {text!r}.")
    digits = hex_digits(code[1:])
    high, low = (digits, digits) if len(digits) < 6 else (digits[::2], digits[1::2])
    red, green, blue, opacity, *_ = *((16 * a + b) / 255 for a, b in zip(high, low, strict=True)), 1
    return red, green, blue, opacity
