"""Declaring a drawing function, and reading the arguments that several of them share."""

import math

import numpy as np

from pyimpl.graphics.engine.colours import Colour, colours
from pyimpl.graphics.engine.parameters import Par
from pyimpl.graphics.engine.plotmath import math_labels
from pyimpl.graphics.engine.styles import Pen, line_types, line_widths
from pyimpl.stats.models.formula import is_formula, read_formula
from pyimpl.values.arguments import is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Opaque, Value


def plotted(x: Input) -> Value:
    """What a generic chooses its method by. A string may spell a formula."""
    if callable(x):
        raise Unsupported("plotting a function; use curve")
    return read_formula(x) if is_formula(x) else as_value(x)


def strings(label: Input) -> list[str | None]:
    """The elements of a label as text, with None for NA."""
    value = as_value(label)
    if value.type == "opaque" or any(
        x.type == "opaque" for x in value.data if value.type == "list"
    ):
        raise Unsupported("an expression as this label")
    if value.inherits("factor"):
        levels = dict(enumerate(value.attrs["levels"].data, start=1))
        return [levels.get(code) for code in value.data.tolist()]
    return [] if value.is_null else list(coerce(value, "character").data)


def strings_or_math(label: Input) -> list[str | None]:
    """As `strings`, for a place where R sets expressions as mathematics."""
    return list(math_labels(label)) if isinstance(label, Opaque) else strings(label)


def label_lines(label: Input, default: str | None = None) -> list[str]:
    """The elements of a title or axis label, NA as an empty line."""
    value = as_value(label)
    if value.is_null:
        return [default] if default else []
    if isinstance(value, Opaque):
        return list(math_labels(value)[:1])
    if value.type == "list":
        raise Unsupported("a title that is a list")
    return [text or "" for text in strings(value)]


def doubles(argument: Input) -> Array:
    return coerce(as_value(argument), "double").data


def first_number(argument: Input, default: float = math.nan) -> float:
    """The first element, or `default` where that is absent or not finite."""
    found = np.empty(0) if is_absent(argument) else doubles(argument)
    return float(found[0]) if len(found) and math.isfinite(found[0]) else default


def inks(col: Input, par: Par, default: Colour) -> Array:
    return np.array([default]) if is_absent(col) else colours(as_value(col), par.palette)


def pen_for(par: Par, col: Input, lty: Input, lwd: Input, default: Colour | None = None) -> Pen:
    """The styles given, and for the others those of `par`."""
    return Pen(
        inks(col, par, default or par.fg),
        line_widths(as_value(par.lwd if is_absent(lwd) else lwd)),
        [par.lty] if is_absent(lty) else line_types(as_value(lty)),
    )
