"""`format`."""

import re
from typing import Any

from pyimpl.language.code import code_lines
from pyimpl.printing.cells import format_numbers
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import call_as_r
from pyimpl.runtime.traits import PURE
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, match_arg, setting
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.constants import NA
from pyimpl.values.dispatch import Methods, reached_method
from pyimpl.values.factors import labels_of
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.options import OPTIONS
from pyimpl.values.recycling import SHAPE_ATTRIBUTES
from pyimpl.values.strings import Side, display_width, escape, pad
from pyimpl.values.structure import row_names
from pyimpl.values.value import Opaque, Value

FORMAT: Methods[Value] = Methods("format")
# A mantissa keeps its zeros, and only one with a point loses `e+00`.
_TRAILING_ZEROS = re.compile(r"(\.\d*[1-9])0+(?![\de])|\.0+(?![\de])|(\.\d+)e\+00")

_UNSET: dict[str, tuple[Any, ...]] = {
    "trim": (False,),
    "digits": (None,),
    "nsmall": (0,),
    "width": (None,),
    "na_encode": (True,),
    "big_mark": ("",),
    "drop0trailing": (False,),
    "zdigits": (4,),
}


@r_function(
    "format",
    refused=("big.interval", "small.mark", "small.interval", "decimal.mark", "zero.print"),
    effects=PURE,
    dispatches=("format",),
)
def format(
    x: Input,
    trim: Input = False,
    digits: Input = None,
    nsmall: Input = 0,
    justify: Input = MISSING,
    width: Input = None,
    na_encode: Input = True,
    scientific: Input = NA,
    big_mark: Input = "",
    *,
    drop0trailing: Input = False,
    zdigits: Input = 4,
) -> Value:
    """The elements as strings in a common format. `zdigits` concerns only a summary.

    >>> print(format([1, 10.5, None]))
    [1] " 1.0" "10.5" "  NA"
    """
    value = as_value(x)
    if justify is MISSING:
        justify = "none" if value.inherits("data.frame") else "left"
    return FORMAT(
        value,
        trim=setting(trim),
        digits=setting(digits),
        nsmall=setting(nsmall),
        justify=match_arg(justify, ("left", "right", "centre", "none")),
        width=setting(width),
        na_encode=setting(na_encode),
        scientific=setting(scientific),
        big_mark=setting(big_mark),
        drop0trailing=setting(drop0trailing),
        zdigits=setting(zdigits),
    )


@FORMAT.register("default")
def format_default(x: Value, **settings: Any) -> Value:
    if isinstance(x, Opaque):
        return build.character(x.text if x.typeof == "environment" else code_lines(x))
    texts: list[Any]
    if x.type == "list":
        texts = [_list_cell(element, settings) for element in x.data]
    elif x.is_null:
        texts = ["NULL"]
    elif x.type == "character":
        texts = _strings(x.data.tolist(), **settings)
    else:
        texts = _numbers(x, **settings)
    return Value("character", build.objects(texts), x.attrs).with_attrs({"class": None})


def _list_cell(x: Value, settings: dict[str, Any]) -> str:
    if x.is_null:
        return "NULL"
    if x.type == "list":
        return ", ".join(_list_cell(element, settings) for element in x.data)
    texts = FORMAT(x, **settings | {"trim": True, "justify": "none", "na_encode": True})
    return ", ".join(texts.data)


def _strings(
    texts: list[str | None],
    justify: Side | str = "left",
    width: int | None = None,
    na_encode: bool = True,
    **for_numbers: Any,
) -> list[str | None]:
    if na_encode:
        texts = ["NA" if text is None else text for text in texts]
    if justify == "none":
        return texts
    # A string counts as wide as it prints, with its escapes.
    widths = [0 if text is None else display_width(escape(text)) for text in texts]
    common = max([width or 0, *widths])
    side: Any = justify
    return [
        None if text is None else pad(text, display_width(text) + common - own, side)
        for text, own in zip(texts, widths, strict=True)
    ]


def _numbers(
    x: Value,
    trim: bool = False,
    digits: int | None = None,
    nsmall: int = 0,
    width: int | None = None,
    scientific: object = None,
    big_mark: str = "",
    drop0trailing: bool = False,
    **for_strings: Any,
) -> list[str]:
    if digits is not None and not 1 <= digits < 23:
        raise RError(f"invalid value {int(digits)} for 'digits' argument")
    if not 0 <= nsmall <= 20:
        raise RError("invalid 'nsmall' argument")
    scipen = scientific if isinstance(scientific, int) else None
    if isinstance(scientific, bool):
        scipen = -100 if scientific else 310
        if scientific and x.type == "integer":
            x = coerce(x, "double")
    texts = format_numbers(x, OPTIONS.digits if digits is None else int(digits), nsmall, scipen)
    least = max([width or 0, *([] if trim else map(len, texts))])
    if trim or big_mark:
        texts = [text.lstrip() for text in texts]
    if big_mark:
        texts = [with_marks(text, big_mark) for text in texts]
        least = max([least, *([] if trim else map(len, texts))])
    texts = [text.rjust(least) for text in texts]
    if drop0trailing:
        return [_TRAILING_ZEROS.sub(r"\1\2", text) for text in texts]
    return texts


def with_marks(text: str, mark: str) -> str:
    return re.sub(r"\d+", lambda whole: f"{int(whole[0]):,}".replace(",", mark), text, count=1)


@FORMAT.register("factor")
def format_factor(x: Value, **settings: Any) -> Value:
    shape = {name: x.attrs.get(name) for name in SHAPE_ATTRIBUTES}
    return format_default(labels_of(x).with_attrs(shape), **settings)


@FORMAT.register("Date", "POSIXct", "difftime")
def _refuse(x: Value, **settings: Any) -> Value:
    raise Unsupported(f"formatting a value of class {x.classes[0]}")


def _format_column(column: Value, settings: dict[str, Any]) -> Value:
    if (method := reached_method("format", column)) is None:
        return FORMAT(column, **settings)
    # The method gets only what the call has set, so that its own defaults hold for the rest.
    given = {name: x for name, x in settings.items() if x not in _UNSET.get(name, ())}
    if not isinstance(given.get("scientific"), int):
        given.pop("scientific", None)
    texts = as_value(
        call_as_r(method, [("", column), *((n.replace("_", "."), x) for n, x in given.items())])
    )
    if texts.type != "character" or len(texts.dim or ()) > 1 or len(texts) != len(column):
        raise Unsupported(
            "a method of `format` that does not give a column one string for each row"
        )
    return Value("character", texts.data)


@FORMAT.register("data.frame")
def format_frame(x: Value, **settings: Any) -> Value:
    as_is = {"class": build.character("AsIs")}
    formatted = (_format_column(column, settings) for column in x.data)
    columns = [
        column if column.type == "list" else column.with_attrs(as_is) for column in formatted
    ]
    labels = coerce(row_names(x), "character") if len(x) else x.attrs["row.names"]
    return build.frame(columns, x.attrs["names"], labels)
