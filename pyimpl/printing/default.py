"""`print.default`: any value by its type, then its remaining attributes."""

from collections.abc import Mapping
from typing import Any

from pyimpl.language.code import Language, code_lines
from pyimpl.language.environments import Environment
from pyimpl.language.literals import AS_PRINTED
from pyimpl.printing.matrices import array_lines, axis_title
from pyimpl.printing.style import Style, omitted
from pyimpl.printing.vectors import vector_lines
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT, printed
from pyimpl.values.names import is_syntactic
from pyimpl.values.strings import label
from pyimpl.values.structure import names_of
from pyimpl.values.value import Closure, Opaque, Value


@PRINT.register("default")
def print_default(
    x: Value,
    digits: int | None = None,
    quote: bool = True,
    na_print: str | None = None,
    print_gap: int | None = None,
    right: bool = False,
    max: int | None = None,
    width: int | None = None,
    **for_other_methods: Any,
) -> str:
    if digits is not None and not 1 <= digits <= 22:
        raise RError(f"invalid printing digits {digits}")
    given = {"digits": digits, "gap": print_gap, "max": max, "width": width}
    numbers: dict[str, Any] = {name: int(n) for name, n in given.items() if n is not None}
    style = Style(quote=quote, right=right, na_print=na_print, **numbers)
    return _text(x, style, "")


@PRINT.register("Date", "POSIXct", "POSIXlt", "difftime", "ts")
def _refuse(x: Value, **options: Any) -> str:
    raise Unsupported(f"printing a value of class {x.classes[0]}")


def join_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _text(x: Value, style: Style, tag: str) -> str:
    """`tag` is the path of the list element that is being printed, such as `$a$b`."""
    if isinstance(x, Opaque):
        if x.typeof == "environment" and x.text == "<environment>" and x.payload is None:
            raise Unsupported("printing an environment, which R shows by its address")
        if isinstance(x, Closure):
            raise Unsupported("printing a function, which R shows as its code")
        attributes = x.attributes() if isinstance(x, Language) else {}
        return join_lines(code_lines(x, detail=AS_PRINTED)) + _attributes(attributes, style, tag)
    if x.is_null:
        return "NULL\n"
    dim = x.dim or ()
    if len(dim) > 1:
        body = join_lines(array_lines(x, style))
    elif x.type == "list":
        body = _list_text(x, style, tag)
    else:
        titles = x.attrs["dimnames"].attrs.get("names") if "dimnames" in x.attrs else None
        names = names_of(x)
        heading = [] if titles is None or names is None else [axis_title(x, 0) or ""]
        body = join_lines(heading + vector_lines(x, names, style))
    shown = ("dim", "dimnames", "comment", "srcref", *(() if len(dim) > 1 else ("names",)))
    if x.inherits("factor"):
        shown += ("levels", "class")
    elif x.inherits("data.frame"):
        shown += ("row.names",)
    others = {name: attribute for name, attribute in x.attrs.items() if name not in shown}
    return body + _attributes(others, style, tag)


def _attributes(attributes: Mapping[str, Value], style: Style, tag: str) -> str:
    # A list element's tag is not repeated before its attributes; an attribute's is.
    path = tag if tag.endswith(")") else ""
    return "".join(
        f'{path}attr(,"{name}")\n{x.text}\n'
        if isinstance(x, Environment)
        else _part(x, style, f'{path}attr(,"{name}")')
        for name, x in attributes.items()
    )


def _part(x: Value, style: Style, tag: str) -> str:
    if not x.classes:
        return f"{tag}\n{_text(x, style, tag)}"
    inherited = {"digits": style.digits} if style.digits != Style().digits else {}
    return f"{tag}\n{printed(x, is_part=True, **inherited)}"


def _list_text(x: Value, style: Style, tag: str) -> str:
    names = names_of(x)
    if len(x) == 0:
        return "list()\n" if names is None else "named list()\n"
    shown = len(x) if len(x) <= style.max + 1 else style.max
    parts = []
    for position, element in enumerate(x.data[:shown]):
        name = "" if names is None else names.data[position]
        if name == "":
            step = f"[[{position + 1}]]"
        else:
            step = (
                "$<NA>"
                if name is None
                else f"${name}"
                if is_syntactic(name)
                else f"$`{label(name)}`"
            )
        parts.append(_part(element, style, tag + step) + "\n")
    if shown < len(x):
        parts.append(omitted((len(x) - shown, "entries", "entries")) + "\n")
    return "".join(parts)
