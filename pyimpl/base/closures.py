"""Users' own functions with R's rules: arguments by value, and results that may be invisible."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from pyimpl.base.print import print as print_value
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, Named
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.registry import FUNCTIONS, Entry
from pyimpl.values.value import Value


class _Invisible(Value):
    __slots__ = ()


def _by_value(item: Any) -> Any:
    if isinstance(item, Value):
        return item.copy()
    if isinstance(item, Named):
        return Named(item.name, _by_value(item.value))
    return item if item is MISSING or callable(item) else as_value(item)


def function(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a `def` so that its arguments, defaults and result are R values of its own.

    >>> @function
    ... def ratio(a, b=0):
    ...     return a / b
    >>> print(ratio(1))
    [1] Inf
    """
    parameters = inspect.signature(definition).parameters.values()
    defaults = [
        (position if p.kind is p.POSITIONAL_OR_KEYWORD else float("inf"), p.name, p.default)
        for position, p in enumerate(parameters)
        if p.default is not p.empty
    ]

    @functools.wraps(definition)
    def called(*args: Any, **kwargs: Any) -> Any:
        absent = {name: default for position, name, default in defaults if position >= len(args)}
        given = {name: _by_value(item) for name, item in (absent | kwargs).items()}
        result = definition(*map(_by_value, args), **given)
        return result if isinstance(result, _Invisible) else _by_value(_without_axes(result))

    return called


def _without_axes(result: Any) -> Any:
    """Where R's drawing functions return NULL, pyimpl's return matplotlib's Axes."""
    return None if type(result).__module__.startswith("matplotlib") else result


def invisible(x: Input = None) -> Any:
    """`x`, marked so that `show` does not print it."""
    value = _by_value(_without_axes(x))
    return _Invisible(value.type, value.data, value.attrs) if type(value) is Value else value


FUNCTIONS["invisible"] = Entry("invisible", "base", invisible, (), invisible=True)


def show(x: Input) -> None:
    """Print `x` unless it is invisible, as R's console does."""
    if not isinstance(x, _Invisible):
        print_value(x)


def _truth(x: Input, place: str, symbol: str) -> int:
    value = as_value(x)
    if value.type not in ("logical", "integer", "double") or len(value) == 0:
        raise RError(f"invalid '{place}' type in 'x {symbol} y'")
    if len(value) > 1:
        raise RError(f"'length = {len(value)}' in coercion to 'logical(1)'")
    return int(coerce(value, "logical").data[0])


def _short_circuit(symbol: str, decisive: int, x: Input, y: Callable[[], Input]) -> Value:
    first = _truth(x, "x", symbol)
    if first == decisive or (second := _truth(y(), "y", symbol)) == decisive:
        return build.logical(decisive)
    return build.logical(NA_INTEGER if NA_INTEGER in (first, second) else first)


def both(x: Input, y: Callable[[], Input]) -> Value:
    """R's `x && y()`, which may be NA."""
    return _short_circuit("&&", 0, x, y)


def either(x: Input, y: Callable[[], Input]) -> Value:
    """R's `x || y()`, which may be NA."""
    return _short_circuit("||", 1, x, y)
