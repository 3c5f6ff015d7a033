"""Building strings: `paste`, `sprintf` and their kin."""

import itertools
import math
import re
from collections.abc import Sequence

import numpy as np

from pyimpl.base.vectors.convert import as_character
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import PURE, VECTOR
from pyimpl.values import build
from pyimpl.values.arguments import dots, is_absent, text
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import reached_method
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import MAX_INTEGER, Array, na_mask
from pyimpl.values.recycling import recycle
from pyimpl.values.value import Value

_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ 0#]*)(\*|\d*)(\.\d*)?([a-zA-Z%]?)")


def _spelled(strings: Array, length: int) -> list[str]:
    return ["NA" if item is None else item for item in recycle(strings, length).tolist()]


def _joined(args: Sequence[Input], separator: str, collapse: Input) -> Value:
    columns = [(x if x.type == "character" else as_character(x)).data for _, x in dots(args, {})]
    length = max(map(len, columns), default=0)
    filled = [_spelled(column, length) if len(column) else [""] * length for column in columns]
    rows = filled[0] if len(filled) == 1 else map(separator.join, zip(*filled, strict=True))
    return build.character(rows if is_absent(collapse) else text(collapse, "collapse").join(rows))


@r_function(
    "paste", refused=("recycle0",), effects=PURE, result=VECTOR, dispatches=("as.character",)
)
def paste(*args: Input, sep: Input = " ", collapse: Input = None) -> Value:
    """The arguments as strings, joined position by position.

    >>> print(paste("PC", [1, 2], sep=""))
    [1] "PC1" "PC2"
    """
    return _joined(args, text(sep, "sep"), collapse)


@r_function(
    "paste0", refused=("recycle0",), effects=PURE, result=VECTOR, dispatches=("as.character",)
)
def paste0(*args: Input, collapse: Input = None) -> Value:
    """As `paste`, with nothing in between."""
    return _joined(args, "", collapse)


@r_function("file.path", effects=PURE, result=VECTOR, dispatches=("as.character",))
def file_path(*args: Input, fsep: Input = "/") -> Value:
    """A path from its parts."""
    return _joined(args, text(fsep, "fsep"), None)


@r_function("toString", refused=("width",), effects=PURE, dispatches=("as.character",))
def toString(x: Input, *, collapse: Input = ", ") -> Value:
    """All elements in one string."""
    return _joined([x], "", collapse)


@r_function("sprintf", effects=PURE, result=VECTOR, dispatches=("as.character",))
def sprintf(fmt: Input, *args: Input) -> Value:
    """C's formatting, recycled over the format and the arguments."""
    formats, values = as_value(fmt), [x for _, x in dots(args, {})]
    if formats.type != "character":
        raise RError("'fmt' is not a character vector")
    values = [_as_formats_need(x, i, formats) for i, x in enumerate(values)]
    if any(x.type in ("list", "opaque", "complex") for x in values):
        raise RError("unsupported type")
    lengths = [len(formats), *map(len, values)]
    used: set[int] = set()
    count = max(lengths) if min(lengths) else 0
    rows, ordinary = np.empty(count, object), np.zeros(count, bool)
    if count > 1 and len(formats) == 1:
        # The first row raises whatever is wrong with the format.
        _formatted(formats.data[0], values, 0, used)
        ordinary = _format_ordinary(formats.data[0], values, rows)
    for i in np.flatnonzero(~ordinary).tolist():
        rows[i] = _formatted(formats.data[i % len(formats)], values, i, used)
    if count and (spare := len(values) - len(used)):
        by = f" '{formats.data[0]}'" if len(formats) == 1 else ""
        warn(f"{'one argument' if spare == 1 else f'{spare} arguments'} not used by format{by}")
    return Value("character", rows, formats.attrs if len(formats) == len(rows) else None)


def _as_formats_need(x: Value, position: int, formats: Value) -> Value:
    """An object with the user's method of `as.character` goes through that for `%s`."""
    if reached_method("as.character", x) is None:
        return x
    kinds = set()
    for template in formats.data:
        following = itertools.count()
        for spec in _CONVERSION.finditer(template or ""):
            if spec[3] == "*":
                next(following)
            if spec[5] != "%" and position == (int(spec[1]) - 1 if spec[1] else next(following)):
                kinds.add(spec[5])
    if x.type == "character" or "s" not in kinds:
        return Value(x.type, x.data)
    if len(kinds) > 1:
        raise Unsupported("`sprintf` of one object both as a number and by `as.character`")
    return as_character(x)


def _format_ordinary(template: str | None, values: list[Value], rows: Array) -> Array:
    """Fill in the rows that Python's `%` writes as R does, and say which those are."""
    ordinary, columns = np.ones(len(rows), bool), []
    specs = [found for found in _CONVERSION.finditer(template or "") if found[0] != "%%"]
    if not template or not specs or any(s[1] or s[3] == "*" or s[5] == "%" for s in specs):
        return ~ordinary
    for spec, x in zip(specs, values, strict=False):
        if spec[5] == "s":
            column = build.objects(_spelled(as_character(x).data, len(rows)))
            if spec[3] or spec[4]:
                ordinary &= np.fromiter(map(str.isascii, column), bool)
        else:
            column = recycle(coerce(x, "double").data, len(rows))
            ordinary &= np.isfinite(column)
            if spec[5] in "dioxX":
                least = -MAX_INTEGER if spec[5] in "di" else 0
                ordinary &= (
                    (column == np.floor(column)) & (column >= least) & (column <= MAX_INTEGER)
                )
                column = np.where(ordinary, column, 0).astype(np.int64)
        columns.append(column)
    cells = zip(*(column[ordinary].tolist() for column in columns), strict=True)
    rows[ordinary] = build.objects(map(template.__mod__, cells))
    return ordinary


def _formatted(template: str | None, values: list[Value], row: int, used: set[int]) -> str:
    following = iter(range(len(template or "")))

    def argument(position: int) -> Value:
        if position >= len(values):
            raise RError("too few arguments")
        used.add(position)
        x = values[position]
        return Value(x.type, x.data[[row % len(x)]], x.attrs if x.inherits("factor") else None)

    def convert(found: re.Match[str]) -> str:
        numbered, flags, width, precision, kind = found.groups("")
        if kind == "%":
            return "%"
        if not kind or kind not in "dioxXfeEgGs":
            raise RError(f"unrecognised format specification '{found[0]}'")
        if width == "*":
            width = str(int(argument(next(following))))
        x = argument(int(numbered) - 1 if numbered else next(following))
        return _converted(x, flags, width, precision, kind)

    return "NA" if template is None else _CONVERSION.sub(convert, template)


def _converted(x: Value, flags: str, width: str, precision: str, kind: str) -> str:
    spec = f"%{flags}{width}{precision}{kind}"
    as_text = f"%{'-' * ('-' in flags)}{width}s"
    if kind == "s":
        item: str | None = as_character(x).data[0]
        # R counts width and precision in bytes.
        template: bytes = f"{as_text[:-1]}{precision}s".encode()
        return (template % ("NA" if item is None else item).encode()).decode(
            errors="surrogateescape"
        )
    if x.type == "character":
        raise RError(f"invalid format '{spec}'; use format %s for character objects")
    number: float = coerce(x, "double").data.item()
    if na_mask(x.data)[0]:
        return as_text % "NA"
    if kind in "dioxX":
        if not math.isfinite(number) or number != int(number) or abs(number) >= 2**31:
            raise RError(
                f"invalid format '{spec}'; use format %f, %e, %g or %a for numeric objects"
            )
        if number < 0 and kind in "oxX":
            raise Unsupported("a negative number in octal or hexadecimal")
        return spec % int(number)
    if math.isfinite(number):
        return spec % number
    sign = "-" if number < 0 else "+" * ("+" in flags)
    return as_text % ("NaN" if number != number else f"{sign}Inf")
