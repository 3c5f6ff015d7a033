"""Arguments that are evaluated when they are first used."""

from collections.abc import Callable
from typing import Any

from pyimpl.values.conditions import RError, warn
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value

RESTARTING = "restarting interrupted promise evaluation"
_RECURSIVE = (
    "promise already under evaluation: recursive default argument reference or earlier problems?"
)


def by_value(item: Any) -> Any:
    """An R value of its own, or a function."""
    if isinstance(item, Value):
        return item.copy()
    return item if callable(item) else as_value(item)


class Promise(Value):
    """Code that runs at most once. Using it as a value runs it too, so an edited port still works.

    `origin` is "default" where the caller gave no such argument, "absent" where there is no
    default either, and "variable" for a variable that is read anew each time.
    """

    __slots__ = ("_compute", "_is_running", "_result", "_was_started", "is_code", "origin")

    def __init__(self, compute: Callable[[], Any], origin: str = "given") -> None:
        self._compute: Callable[[], Any] | None = compute
        self._is_running = self._was_started = False
        self.origin = origin
        # R warns when it runs an argument's code again after that has failed.
        self.is_code = origin != "variable"

    def force(self) -> Any:
        if self._compute is None:
            return self._result
        if self._is_running:
            raise RError(_RECURSIVE)
        if self._was_started and self.is_code:
            warn(RESTARTING)
        self._is_running = self._was_started = True
        try:
            self._result: Any = by_value(self._compute())
        finally:
            self._is_running = False
        if self.origin != "variable":
            self._compute = None
        return self._result

    def copy(self) -> Value:
        return as_value(self.force())

    def become(self, other: Value) -> None:
        self._compute, self._result, self.origin = None, other.copy(), "given"

    type = property(lambda self: self.copy().type)
    data = property(lambda self: self.copy().data)
    attrs = property(lambda self: self.copy().attrs)


def failing(message: str, *classes: str) -> Promise:
    """What stands for a variable that is not there, and is an error only if it is used."""

    def fail() -> None:
        raise RError(message, classes=classes)

    promise = Promise(fail, "absent")
    promise.is_code = False
    return promise


def absent(name: str) -> Promise:
    message = f'argument "{name}" is missing, with no default'
    return failing(message, "evalError", "missingArgError")


def forced(item: Any) -> Any:
    return item.force() if type(item) is Promise else item
