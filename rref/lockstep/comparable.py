"""Leaving out of a variable what only R can have: the code of functions, and calls in errors."""

import re
from collections.abc import Callable

from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.roles import CallText
from pyimpl.values import build
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Opaque, Value

_FUNCTION_TYPES = ("closure", "builtin", "special")


def without_calls(report: str) -> str:
    """What R writes of a condition, as if that had no call."""
    report = re.sub(r"Error in .*? : (\n  )?", "Error : ", report)
    return re.sub(r"(<\w+|\bError|\bsimple\w+) in .*?\)?: ", r"\1: ", report)


def with_functions(x: Value, stand_in: Callable[[], Value]) -> Value:
    """`x` with each function in it replaced."""
    if isinstance(x, Opaque) and x.typeof in _FUNCTION_TYPES:
        return stand_in()
    if x.type != "list":
        return x
    return Value("list", build.objects(with_functions(part, stand_in) for part in x.data), x.attrs)


def comparable(x: Value) -> Value:
    """An error is judged by its message, and a function or an environment when it is used."""
    return _without_error_calls(with_functions(x, lambda: Opaque("symbol", "function")))


def without_kept_calls(x: Value) -> Value:
    """A port passes a call's text only where that is printed or read, and it is judged there."""
    if isinstance(x.attrs.get("call"), Opaque):
        x = x.with_attrs({"call": None})
    if x.type != "list":
        return x
    names = names_of(x) if x.classes or any(map(_is_kept_call, x.data)) else None
    parts = (
        NULL if name in ("call", "data.name") else without_kept_calls(part)
        for name, part in zip([""] * len(x) if names is None else names.data, x.data, strict=True)
    )
    return Value("list", build.objects(parts), x.attrs)


def _is_kept_call(x: Value) -> bool:
    """A few fits, such as a cross-validated one, are lists without a class."""
    if not isinstance(x, Opaque) or x.typeof != "language":
        return False
    entry = FUNCTIONS.get(x.text.partition("(")[0].rpartition(":")[2])
    return entry is not None and bool(entry.with_role(CallText))


def _without_error_calls(x: Value) -> Value:
    if isinstance(x, Opaque) and x.typeof == "environment":
        return Opaque("symbol", "environment", x.attrs)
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
