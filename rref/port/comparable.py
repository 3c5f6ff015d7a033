"""Leaving out of a variable what only R can have: the code of functions, and calls in errors."""

import re
from collections.abc import Callable

from pyimpl.values import build
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Opaque, Value

_FUNCTION_TYPES = ("closure", "builtin", "special")


def without_calls(report: str) -> str:
    """What `try` says, as if the error had no call."""
    return re.sub(r"Error in .*? : (\n  )?", "Error : ", report)


def with_functions(x: Value, stand_in: Callable[[], Value]) -> Value:
    """`x` with each function in it replaced."""
    if isinstance(x, Opaque) and x.typeof in _FUNCTION_TYPES:
        return stand_in()
    if x.type != "list":
        return x
    return Value("list", build.objects(with_functions(part, stand_in) for part in x.data), x.attrs)


def comparable(x: Value) -> Value:
    """A function is judged when it is called, and an error by its message."""
    return _without_error_calls(with_functions(x, lambda: Opaque("symbol", "function")))


def _without_error_calls(x: Value) -> Value:
    if x.inherits("try-error") and x.type == "character" and "condition" in x.attrs:
        reports = build.character(without_calls(report or "") for report in x.data)
        return reports.with_attrs(
            x.attrs | {"condition": _without_error_calls(x.attrs["condition"])}
        )
    if x.type != "list":
        return x
    parts = [_without_error_calls(part) for part in x.data]
    if x.inherits("condition") and (names := names_of(x)) is not None:
        parts = [NULL if name == "call" else p for name, p in zip(names.data, parts, strict=True)]
    return Value("list", build.objects(parts), x.attrs)
