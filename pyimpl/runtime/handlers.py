"""Signalling conditions to the handlers that are established, by R's help page `?conditions`."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyimpl.runtime.state import RUNNING
from pyimpl.values import build
from pyimpl.values.conditions import LISTENING, RError
from pyimpl.values.value import NULL, Value

# Python's error for a variable with no value stands for R's.
ERRORS = (RError, NameError)


class Jump(BaseException):
    """A transfer of control to whatever established `target`. It is no error."""

    def __init__(self, target: object, cargo: Any) -> None:
        self.target, self.cargo = target, cargo


class Handler(NamedTuple):
    """With a `target`, control leaves for there before the function is called."""

    class_: str
    function: Callable[[Value], Any]
    target: object = None


class Restart(NamedTuple):
    name: str
    function: Callable[..., Any]
    target: object


def simple_condition(kind: str, message: str, classes: Sequence[str] = ()) -> Value:
    """An "error", "warning" or "message". It has no call, since Python cannot see one."""
    fields = {"message": build.character(message), "call": NULL}
    return build.record(fields, *(classes or [f"simple{kind.title()}"]), kind, "condition")


@contextlib.contextmanager
def under(handlers: Sequence[Handler]) -> Iterator[None]:
    """Within this, these are all the handlers, the first to be tried last."""
    outer = RUNNING.handlers, LISTENING.hears
    RUNNING.handlers, LISTENING.hears = tuple(handlers), _hears if handlers else None
    try:
        yield
    except ERRORS as error:
        signal_error(error)
        raise
    finally:
        RUNNING.handlers, LISTENING.hears = outer


def adding(handlers: Sequence[Handler]) -> contextlib.AbstractContextManager[None]:
    return under([*RUNNING.handlers, *reversed(handlers)])


def signal(condition: Value) -> None:
    """Each handler runs with only those below it established."""
    handlers = RUNNING.handlers
    for position in reversed(range(len(handlers))):
        handler = handlers[position]
        if condition.inherits(handler.class_):
            if handler.target is not None:
                raise Jump(handler.target, (handler.function, condition))
            with under(handlers[:position]):
                handler.function(condition.copy())


def signal_error(error: Exception) -> None:
    """pyimpl only raises its errors, so handlers are told where one is first about to unwind."""
    if getattr(error, "condition", None) is not None:
        return
    message = str(error)
    if isinstance(error, NameError):
        name = re.findall(r"'(.*?)'", message)[0]
        message = f"object '{name}' not found"
    condition = simple_condition("error", message, getattr(error, "classes", ()))
    vars(error)["condition"] = condition
    signal(condition)


def with_restarts(work: Callable[[], Any], restarts: Mapping[str, Callable[..., Any]]) -> Any:
    """The result of `work`, or of the restart that is invoked meanwhile."""
    target, outer = object(), RUNNING.restarts
    added = (Restart(name, function, target) for name, function in restarts.items())
    RUNNING.restarts = (*added, *outer)
    try:
        with under(RUNNING.handlers):
            return work()
    except Jump as jump:
        if jump.target is not target:
            raise
        function, args, kwargs = jump.cargo
    finally:
        RUNNING.restarts = outer
    return function(*args, **kwargs)


def is_muffled(kind: str, condition: Value) -> bool:
    """Signal a "warning" or a "message", and say whether a handler has put an end to it."""
    return bool(with_restarts(lambda: signal(condition), {f"muffle{kind.title()}": lambda: True}))


def _hears(kind: str, message: str) -> bool:
    return is_muffled(kind, simple_condition(kind, message))
