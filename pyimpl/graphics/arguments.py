"""Declaring a drawing function, and reading the arguments that several of them share."""

from collections.abc import Callable
from typing import Any, TypeVar

from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.registry import FUNCTIONS, Entry

Function = TypeVar("Function", bound=Callable[..., Any])


def drawing_function(
    r_name: str, package: str = "graphics", refused: tuple[str, ...] = ()
) -> Callable[[Function], Function]:
    """Enter in the table of R functions one that returns an Axes where R's returns NULL."""

    def declare(function: Function) -> Function:
        FUNCTIONS[r_name] = Entry(r_name, package, function, refused, invisible=True)
        return function

    return declare


def label_lines(label: Input, default: str | None = None) -> list[str]:
    """The elements of a title or axis label, NA as an empty line."""
    value = as_value(label)
    if value.is_null:
        return [default] if default else []
    if value.type in ("opaque", "list"):
        raise Unsupported("a label that is an expression or a list")
    if value.inherits("factor"):
        levels = dict(enumerate(value.attrs["levels"].data, start=1))
        return [levels.get(code) or "" for code in value.data.tolist()]
    return [text or "" for text in coerce(value, "character").data]
