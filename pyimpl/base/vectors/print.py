"""`print`, and its methods for factors, tables and data frames."""

import sys
from typing import Any

import numpy as np

from pyimpl.base.vectors.as_matrix import flat_columns
from pyimpl.base.vectors.format import format_default, format_frame
from pyimpl.printing.default import print_default
from pyimpl.printing.style import omitted
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import ANY, PURE, Effects
from pyimpl.runtime.visibility import is_hidden, outcome
from pyimpl.values import build
from pyimpl.values.arguments import setting
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import Unsupported
from pyimpl.values.dispatch import PRINT
from pyimpl.values.factors import labels_of
from pyimpl.values.frame_extract import frame_rows
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.recycling import SHAPE_ATTRIBUTES
from pyimpl.values.strings import display_width, label
from pyimpl.values.structure import row_count, row_names
from pyimpl.values.value import Value


@r_function(
    "print",
    refused=("useSource",),
    invisible=True,
    effects=Effects.PRINTS,
    result=ANY,
    classes=("manova", "mlm", "rda", "xtabs"),
    dispatches=("format",),
)
def print(x: Input, digits: Input = None, **settings: Input) -> Value:
    """Write R's text for `x`. The settings are those of R's method, such as `quote=False`."""
    value = as_value(x)
    sys.stdout.write(PRINT(value, **_given({"digits": digits, **settings})))
    return value


def _given(settings: dict[str, Input]) -> dict[str, Any]:
    given = {name: setting(item) for name, item in settings.items()}
    return {name: item for name, item in given.items() if item is not None}


@r_function(
    "print.default",
    refused=("useSource",),
    invisible=True,
    effects=Effects.PRINTS,
    result=ANY,
    unused="ignored",
)
def print_default_(
    x: Input,
    digits: Input = None,
    quote: Input = True,
    na_print: Input = None,
    print_gap: Input = None,
    right: Input = False,
    max: Input = None,
    width: Input = None,
) -> Value:
    """Write `x` by its type and attributes, whatever method its class has."""
    value = as_value(x)
    layout = {"na_print": na_print, "print_gap": print_gap, "right": right, "width": width}
    settings = _given({"digits": digits, "quote": quote, "max": max, **layout})
    sys.stdout.write(print_default(value, **settings))
    return value


@r_function(
    "print.data.frame", invisible=True, dispatches=("format",), effects=Effects.PRINTS, result=ANY
)
def print_data_frame(
    x: Input,
    *,
    digits: Input = None,
    quote: Input = False,
    right: Input = True,
    row_names: Input = True,
    max: Input = None,
    **settings: Input,
) -> Value:
    """Write a data frame as a table, whatever other classes it has."""
    value = as_value(x)
    if "row.names" not in value.attrs or "names" not in value.attrs or value.type != "list":
        raise Unsupported("print.data.frame of anything but a data frame")
    layout = {"quote": quote, "right": right, "row_names": row_names, "max": max}
    frame = value.with_attrs({"class": build.character("data.frame")})
    sys.stdout.write(_print_frame(frame, **_given({"digits": digits, **layout, **settings})))
    return value


@r_function("noquote", refused=("right",), effects=PURE)
def noquote(obj: Input) -> Value:
    """Mark strings to be printed without quotes."""
    value = as_value(obj)
    classes = dict.fromkeys((*value.classes, "noquote"))
    return value.with_attrs({"class": build.character(classes)})


def without_class(x: Value, name: str) -> Value:
    others = [known for known in x.classes if known != name]
    return x.with_attrs({"class": build.character(others) if others else None})


@PRINT.register("noquote")
def _print_noquote(x: Value, **settings: Any) -> str:
    return PRINT(without_class(x, "noquote"), **{"quote": False} | settings)


@PRINT.register("AsIs")
def _print_as_is(x: Value, **settings: Any) -> str:
    return PRINT(without_class(x, "AsIs"), **settings)


@PRINT.register("factor")
def _print_factor(x: Value, quote: bool = False, **settings: Any) -> str:
    ordered = x.inherits("ordered")
    text = "ordered()\n" if ordered else "factor()\n"
    if len(x):
        shape = {name: x.attrs.get(name) for name in SHAPE_ATTRIBUTES}
        text = print_default(labels_of(x).with_attrs(shape), quote=quote, **settings)
    separator = " < " if ordered else " "
    levels = list(map(label, x.attrs["levels"].data))
    # Room is kept for the count, "Levels: ", the dots and a margin.
    room = OPTIONS.width - 15
    used = np.cumsum([display_width(level) + len(separator) for level in levels])
    if len(levels) <= 1 or used[-1] <= room:
        return f"{text}Levels: {separator.join(levels)}\n"
    fitting = max(1, int(np.argmax(used > room)))
    shown = [*levels[: max(1, fitting - 1)], "...", *(levels[-1:] if fitting > 1 else [])]
    return f"{text}{len(levels)} Levels: {separator.join(shown)}\n"


@PRINT.register("table")
def print_table(
    x: Value, quote: bool = False, na_print: str = "", zero_print: str = "0", **settings: Any
) -> str:
    if 0 in (x.dim or ()):
        return f"< table of extent {' x '.join(map(str, x.dim or ()))} >\n"
    cells = Value(x.type, x.data, {k: x.attrs[k] for k in SHAPE_ATTRIBUTES if k in x.attrs})
    if x.type in ("character", "list"):
        return print_default(cells, quote=quote, na_print=na_print, **settings)
    texts = format_default(cells, digits=settings.pop("digits", None))
    numbers = coerce(cells, "double").data
    texts.data[np.isnan(numbers)] = na_print
    if zero_print != "0":
        texts.data[numbers == 0] = zero_print
    settings.setdefault("right", True)
    return print_default(texts, quote=quote, **settings)


@PRINT.register("data.frame")
def _print_frame(
    x: Value,
    digits: int | None = None,
    quote: bool = False,
    right: bool = True,
    max: int | None = None,
    **settings: Any,
) -> str:
    total = row_count(x)
    if len(x) == 0:
        return f"data frame with 0 columns and {total} row{'' if total == 1 else 's'}\n"
    if total == 0:
        return print_default(x.attrs["names"], quote=False) + "<0 rows> (or 0-length row.names)\n"
    shown = min(total, (max or OPTIONS.max_print) // len(x))
    head = x if shown == total else frame_rows(x, np.arange(shown))
    columns, names = flat_columns(
        format_frame(head, digits=digits, na_encode=False, justify="none")
    )
    labels = settings.pop("row_names", True)
    if isinstance(labels, bool):
        labels = coerce(row_names(head), "character") if labels else build.character([""] * shown)
    cells = np.array([column.data for column in columns]).T
    table = build.from_array(cells, as_value(labels), build.character(names))
    text = print_default(table, quote=quote, right=right, max=len(table) + len(columns), **settings)
    return text if shown == total else text + omitted((total - shown, "rows", "rows")) + "\n"


def show(x: Input) -> None:
    """Print `x` unless it is invisible, as R's console does."""
    if not is_hidden(outcome(x)):
        print(x)
