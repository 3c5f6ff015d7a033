"""Results that R's console does not print."""

from collections.abc import Callable
from typing import Any

from pyimpl.language.promises import by_value
from pyimpl.runtime.state import RUNNING
from pyimpl.values.value import NULL, Closure, Value


def hidden(result: Any) -> Any:
    """Mark this very object as the invisible result."""
    RUNNING.invisible = result
    return result


def is_hidden(result: Any) -> bool:
    return result is None or result is RUNNING.invisible


def _is_axes(result: Any) -> bool:
    return any(base.__module__.startswith("matplotlib") for base in type(result).__mro__)


def outcome(result: Any) -> Any:
    """What a function gave, as a value of its own that stays invisible if it was.

    A `def` that returns nothing, or matplotlib's Axes, gives an invisible NULL.
    """
    if isinstance(result, Value):
        own: Any = (
            result.function if type(result) is Closure and not result.attrs else result.copy()
        )
    elif result is None or _is_axes(result):
        return hidden(NULL.copy())
    else:
        own = by_value(result)
    return hidden(own) if result is RUNNING.invisible else own


def visible(x: Any) -> Any:
    """`x`, printed by `show` even if an invisible result was assigned to it."""
    RUNNING.invisible = None
    return x


def block(statements: Callable[[], Any]) -> Any:
    """The value of statements that stand inside an expression, which a `def` holds."""
    return outcome(statements())
