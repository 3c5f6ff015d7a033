"""Running code under handlers of conditions, and with restarts."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pyimpl.language.promises import absent
from pyimpl.runtime.conditions import conditionMessage
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.handlers import ERRORS, Handler, Jump, adding, signal_error, with_restarts
from pyimpl.runtime.match_fun import match_fun
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.roles import Deferred, Function, Thunk
from pyimpl.runtime.state import RUNNING
from pyimpl.runtime.traits import ANY, Effects
from pyimpl.runtime.visibility import hidden, is_hidden, outcome
from pyimpl.values import build
from pyimpl.values.arguments import condition, text
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value

_MaybeThunk = Annotated[Callable[[], Any] | None, Deferred()]
_catching = functools.partial(r_function, invisible=None, effects=Effects.CATCHES, result=ANY)


def _functions(args: tuple[Input, ...], kwargs: dict[str, Input]) -> list[tuple[str, Any]]:
    return [(name, match_fun(f)) for name, f in pairs_of(args, kwargs) if name and f is not None]


@_catching("tryCatch", unused="named")
def tryCatch(
    expr: _MaybeThunk = None, *args: Function, finally_: _MaybeThunk = None, **handlers: Function
) -> Any:
    """The result of `expr()`, or of the first handler whose class a condition has."""
    chosen = _functions(args, handlers)
    try:
        result = _caught(expr or absent("expr").force, chosen)
    except BaseException as error:
        try:
            # Handlers further out hear of an error before anything is unwound.
            if isinstance(error, ERRORS):
                signal_error(error)
        finally:
            if finally_:
                finally_()
        raise
    was_hidden = is_hidden(result)
    if finally_:
        finally_()
    return hidden(result) if was_hidden else result


def _caught(expr: Callable[[], Any], handlers: list[tuple[str, Any]]) -> Any:
    """A handler runs under those that are named after it, as if each had a `tryCatch` around it."""
    if not handlers:
        return outcome(expr())
    target, (class_, function) = object(), handlers[-1]
    try:
        with adding([Handler(class_, function, target)]):
            return _caught(expr, handlers[:-1])
    except Jump as jump:
        if jump.target is not target:
            raise
        signalled = jump.cargo[1]
    return outcome(function(signalled.copy()))


@_catching("withCallingHandlers", unused="named")
def withCallingHandlers(expr: Thunk, *args: Function, **handlers: Function) -> Any:
    """The result of `expr()`. Handlers are called where a condition arises, and it goes on."""
    with adding([Handler(*pair) for pair in _functions(args, handlers)]):
        return outcome(expr())


@_catching("withRestarts", unused="named")
def withRestarts(expr: Thunk, *args: Function, **restarts: Function) -> Any:
    """The result of `expr()`, or of the function whose name `invokeRestart` is given meanwhile."""
    return with_restarts(lambda: outcome(expr()), dict(_functions(args, restarts)))


@r_function("tryInvokeRestart", invisible=True, unused="named")
def tryInvokeRestart(r: Input, *args: Input, **kwargs: Input) -> Value:
    """As `invokeRestart`, and nothing where there is no such restart."""
    name = text(r, "r")
    for restart in RUNNING.restarts:
        if restart.name == name:
            raise Jump(restart.target, (restart.function, args, kwargs))
    return NULL


@r_function("invokeRestart", effects=Effects.STOPS | Effects.IMPURE, unused="named")
def invokeRestart(r: Input, *args: Input, **kwargs: Input) -> Value:
    """Leave for the restart of this name, such as "muffleWarning"."""
    tryInvokeRestart(r, *args, **kwargs)
    raise RError(f"no 'restart' '{text(r, 'r')}' found")


def _failure(error: Value, silent: Input) -> Any:
    report = f"Error : {conditionMessage(error).data[0]}\n"
    if not condition(silent):
        sys.stderr.write(report)
    classes = build.character("try-error")
    return hidden(build.character(report).with_attrs({"class": classes, "condition": error}))


@_catching("try", refused=("outFile",), block="attempt")
def try_(expr: Thunk, silent: Input = False) -> Any:
    """The result of `expr()`, or a "try-error" whose text, unlike R's, never shows a call."""
    return _caught(expr, [("error", lambda error: _failure(error, silent))])


@contextlib.contextmanager
def attempt(silent: Input = False) -> Iterator[None]:
    """R's `try` around statements: an error is reported on stderr, and the script goes on."""
    target = object()
    try:
        with adding([Handler("error", as_value, target)]):
            yield
    except Jump as jump:
        if jump.target is not target:
            raise
        _failure(jump.cargo[1], silent)


def _suppressing(kind: str) -> Callable[..., Any]:
    def suppress(expr: _MaybeThunk = None, classes: Input = kind) -> Any:
        """The result of `expr()` with these conditions muffled, or else a context manager."""

        def muffle(_: Value) -> None:
            tryInvokeRestart(f"muffle{kind.title()}")

        muffling = adding([Handler(name, muffle) for name in as_value(classes).data])
        if expr is None:
            return muffling
        with muffling:
            return outcome(expr())

    name = f"suppress{kind.title()}s"
    return _catching(name, block=name)(suppress)


suppressWarnings, suppressMessages = _suppressing("warning"), _suppressing("message")
