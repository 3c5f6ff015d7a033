"""Users' own functions with R's rules: arguments by value, and results that may be invisible."""

import contextlib
import functools
import inspect
import io
from collections.abc import Callable
from typing import Any

from pyimpl.base.match_fun import Closure
from pyimpl.base.vectors.print import print as print_value
from pyimpl.values import arguments, build
from pyimpl.values.arguments import MISSING, Named
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import PRINT, Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.registry import FUNCTIONS, Entry
from pyimpl.values.value import Value


class _Invisible(Value):
    __slots__ = ()


def _by_value(item: Any) -> Any:
    if isinstance(item, Closure):
        return item.function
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
        return outcome(definition(*map(_by_value, args), **given))

    vars(called)["__r_value__"] = lambda: Closure(called)
    return called


def closure(f: Callable[..., Any]) -> Value:
    """A function as an R value, which a list can hold and which can still be called."""
    return Closure(f)


def outcome(result: Any) -> Any:
    """What a user's function gave, as a value of its own that stays invisible if it was."""
    return result if isinstance(result, _Invisible) else _by_value(_without_axes(result))


def match_arg(arg: Input, choices: Input) -> Value:
    """R's `match.arg`: the choice that `arg` abbreviates, or the first if none was made."""
    return build.character(arguments.match_arg(arg, as_value(choices).data.tolist()))


def code_of(code: Input) -> Value:
    """R's `deparse(substitute(x))`, from the text that the caller passed along with `x`."""
    if code is MISSING:
        raise Unsupported("the code of an argument that the caller did not spell out")
    return as_value(code)


def method_for(x: Input, *classes: str) -> str:
    """The one of these classes whose method S3 would choose for `x`, or "default"."""
    methods: Methods[str] = Methods("")
    for name in (*classes, "default"):
        methods.register(name)(lambda _, name=name: name)
    return methods(as_value(x))


def print_method(class_: str, method: Callable[..., Any]) -> None:
    """From now on, values of this class are printed by this function."""

    @PRINT.register(class_)
    def text(x: Value, **settings: Any) -> str:
        with contextlib.redirect_stdout(io.StringIO()) as written:
            method(x, **settings)
        return written.getvalue()


def _without_axes(result: Any) -> Any:
    """Where R's drawing functions return NULL, pyimpl's return matplotlib's Axes."""
    is_axes = any(base.__module__.startswith("matplotlib") for base in type(result).__mro__)
    return None if is_axes else result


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
