"""R's control flow, where Python's own would mean something else."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, NoReturn

from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.handlers import Jump
from pyimpl.runtime.roles import Deferred, Thunk
from pyimpl.runtime.state import RUNNING
from pyimpl.runtime.traits import ANY, PURE, Effects
from pyimpl.runtime.visibility import is_hidden, outcome
from pyimpl.values import build
from pyimpl.values.arguments import flag
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.scalars import Logical, scalar
from pyimpl.values.value import NULL, Value


class Break(BaseException):
    """R's `break`, from code that Python runs as a function of its own."""


class Next(BaseException):
    """R's `next`, from code that Python runs as a function of its own."""


def return_(value: Any = NULL) -> NoReturn:
    """R's `return`, from code that Python runs as a function of its own."""
    if RUNNING.call is None:
        raise RError("no function to return from, jumping to top level")
    raise Jump(RUNNING.call, value)


@r_function("on.exit", invisible=True, effects=Effects.USES_CALL | Effects.IMPURE)
def on_exit(
    expr: Annotated[Callable[[], Any] | None, Deferred()] = None,
    add: Input = False,
    after: Input = True,
) -> Value:
    """Run `expr()` when the function ends. Without `add`, it replaces what was asked before."""
    if RUNNING.call is not None:
        kept = RUNNING.call.exits if flag(add, "add") else ()
        new = () if expr is None else (expr,)
        RUNNING.call.exits = (*kept, *new) if flag(after, "after") else (*new, *kept)
    return NULL


@r_function("Recall", invisible=None, effects=Effects.USES_CALL | Effects.IMPURE, result=ANY)
def Recall(*args: Input, **kwargs: Input) -> Any:
    """Call the function in which this stands."""
    if RUNNING.call is None:
        raise RError("'Recall' called from outside a closure")
    return RUNNING.call.definition.function(*args, **kwargs)


@r_function("invisible", invisible=True, effects=PURE, result=ANY)
def invisible(x: Input = None) -> Any:
    """`x`, marked so that `show` does not print it."""
    return outcome(x)


@r_function("withVisible", effects=PURE)
def withVisible(x: Thunk) -> Value:
    """The value of `x()`, and whether the console would print it."""
    result = outcome(x())
    return build.record(
        {"value": as_value(result), "visible": build.logical(not is_hidden(result))}
    )


def _truth(x: Input, place: str, symbol: str) -> int:
    if type(x) is Logical or type(x) is bool:
        return bool(x)
    value = as_value(x)
    if value.type not in ("logical", "integer", "double", "complex") or value.inherits("factor"):
        raise RError(f"invalid '{place}' type in 'x {symbol} y'")
    if len(value) > 1:
        raise RError(f"'length = {len(value)}' in coercion to 'logical(1)'")
    return int(coerce(value, "logical").data[0]) if len(value) else NA_INTEGER


def _short_circuit(symbol: str, decisive: int, x: Input, y: Callable[[], Input]) -> Value:
    first = _truth(x, "x", symbol)
    if first == decisive or (second := _truth(y(), "y", symbol)) == decisive:
        return scalar("logical", decisive)
    return scalar("logical", NA_INTEGER if NA_INTEGER in (first, second) else first)


def both(x: Input, y: Callable[[], Input]) -> Value:
    """R's `x && y()`, which may be NA."""
    return _short_circuit("&&", 0, x, y)


def either(x: Input, y: Callable[[], Input]) -> Value:
    """R's `x || y()`, which may be NA."""
    return _short_circuit("||", 1, x, y)


class _Otherwise:
    def __repr__(self) -> str:
        return "OTHERWISE"


OTHERWISE = _Otherwise()


def switch(
    subject: Input, *labels: str | int | _Otherwise, empty: Collection[object] = ()
) -> object:
    """The label of the alternative that R's `switch` takes, or None.

    A string picks its own label or else the unnamed one, and a number picks by position. An
    unnamed alternative is labelled by its position, or as `OTHERWISE`. A string falls through
    the alternatives that are `empty`, and a number may not pick one.
    """
    x = as_value(subject)
    if len(x) != 1:
        raise RError("EXPR must be a length 1 vector")
    if x.type == "character":
        wanted = "NA" if x.data[0] is None else x.data[0]
        unnamed = [label for label in labels if not isinstance(label, str)]
        if len(unnamed) > 1 and wanted not in labels[: labels.index(unnamed[1])]:
            raise Unsupported("`switch` on a string with two defaults, which is an error in R")
        return wanted if wanted in labels else next(iter(unnamed), None)
    if x.inherits("factor"):
        advice = "Consider using 'switch(as.character( * ), ...)' instead."
        warn(f'EXPR is a "factor", treated as integer.\n {advice}')
    position = NA_INTEGER if x.type == "list" else int(coerce(x, "integer").data[0])
    chosen = labels[position - 1] if 0 < position <= len(labels) else None
    if chosen in empty:
        raise RError("empty alternative in numeric switch")
    return chosen
