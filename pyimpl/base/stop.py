"""Raising and catching errors and warnings."""

import contextlib
import io
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from pyimpl.base.closures import outcome
from pyimpl.base.vectors.convert import as_character
from pyimpl.values import build
from pyimpl.values.arguments import dots, r_function
from pyimpl.values.conditions import RError, RWarning, warn
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import NULL, Value


def _message(args: tuple[Input, ...]) -> str:
    return "".join(
        "NA" if t is None else t for _, x in dots(args, {}) for t in as_character(x).data
    )


@r_function("stop", refused=("domain",), invisible=True)
def stop(*args: Input, call: Input = True) -> Value:
    """Raise `RError` with the arguments as its message, which never shows a call."""
    raise RError(_message(args))


@r_function("warning", refused=("immediate.", "noBreaks.", "domain"), invisible=True)
def warning(*args: Input, call: Input = True) -> Value:
    """Give an `RWarning` with the arguments as its message, which never shows a call."""
    warn(_message(args))
    return build.character(_message(args))


@r_function("stopifnot", refused=("exprs", "exprObject", "local"), invisible=True)
def stopifnot(*args: Input, **kwargs: Input) -> Value:
    """Raise unless each argument is all TRUE. An argument's name is its message."""
    for number, (message, x) in enumerate(dots(args, kwargs), start=1):
        if x.type != "logical" or not (x.data == 1).all():
            raise RError(message or f"condition {number} is not TRUE")
    return NULL


def _condition(error: Exception, kind: str) -> Value:
    fields = {"message": build.character(str(error)), "call": NULL}
    return build.record(fields, f"simple{kind.title()}", kind, "condition")


@r_function("conditionMessage")
def conditionMessage(c: Input) -> Value:
    """The message of an error or warning that `tryCatch` caught."""
    return dollar(as_value(c), "message")


def tryCatch(
    expr: Callable[[], Any],
    error: Callable[[Value], Any] | None = None,
    warning: Callable[[Value], Any] | None = None,
    finally_: Callable[[], Any] | None = None,
) -> Any:
    """The result of `expr()`, or of the handler of the first error or warning that it gives."""
    try:
        with warnings.catch_warnings() if warning else contextlib.nullcontext():
            if warning:
                warnings.simplefilter("error", RWarning)
            return outcome(expr())
    except (RError, RWarning) as caught:
        kind, handler = ("error", error) if isinstance(caught, RError) else ("warning", warning)
        if handler is None:
            raise
        return outcome(handler(_condition(caught, kind)))
    finally:
        if finally_:
            finally_()


def _failure(error: RError, silent: Input) -> Value:
    report = f"Error : {error}\n"
    if not as_value(silent):
        sys.stderr.write(report)
    return build.character(report).with_attrs(
        {"class": build.character("try-error"), "condition": _condition(error, "error")}
    )


def try_(expr: Callable[[], Any], silent: Input = False) -> Any:
    """The result of `expr()`, or a "try-error" whose text, unlike R's, never shows a call."""
    try:
        return outcome(expr())
    except RError as error:
        return _failure(error, silent)


@contextlib.contextmanager
def attempt(silent: Input = False) -> Iterator[None]:
    """R's `try` around statements: an `RError` is reported on stderr, and the script goes on."""
    try:
        yield
    except RError as error:
        _failure(error, silent)


@contextlib.contextmanager
def suppressWarnings() -> Iterator[None]:
    """Within this, R's warnings are not given."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RWarning)
        yield


@contextlib.contextmanager
def suppressMessages() -> Iterator[None]:
    """Within this, R's messages are not shown."""
    with contextlib.redirect_stderr(io.StringIO()):
        yield
