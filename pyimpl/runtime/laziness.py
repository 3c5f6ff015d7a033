"""What a port writes where R's lazy arguments, defaults and `missing` make a difference."""

from collections.abc import Callable, Sequence
from typing import Any

from pyimpl.language.promises import Promise, by_value, forced
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.state import RUNNING, Call
from pyimpl.runtime.traits import ANY, FLAG, PURE
from pyimpl.runtime.visibility import hidden, is_hidden, outcome, visible
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, Named
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input
from pyimpl.values.value import Value


def in_call(call: Call | None, compute: Callable[[], Any]) -> Any:
    """Run code as part of the call in which it was written."""
    outer, RUNNING.call = RUNNING.call, call
    try:
        return compute()
    finally:
        RUNNING.call = outer


def lazy(compute: Callable[[], Any], origin: str = "given") -> Promise:
    """An argument that is evaluated when the function first uses it, if it ever does."""
    call = RUNNING.call

    def run() -> Any:
        result = outcome(in_call(call, compute))
        return result if is_hidden(result) else visible(result)

    return Promise(run, origin)


def value_of_item(item: Any) -> Any:
    """An argument whose code runs just now is invisible if that code's result is."""
    RUNNING.invisible = None
    result = by_value(forced(item))
    return result if RUNNING.invisible is None else hidden(result)


def default(given: Any, compute: Callable[[], Any]) -> Any:
    """The argument that was given, or else its default, evaluated when it is first used."""
    return lazy(compute, "default") if given is MISSING else given


def current(read: Callable[[], Any]) -> Promise:
    """Another variable, with whatever value it has each time that this is used."""
    return Promise(read, "variable")


@r_function("force", invisible=None, effects=PURE, result=ANY, is_bare=True)
def force(x: Input) -> Any:
    """The value of an argument, which is evaluated now if it has not been."""
    return value_of_item(x) if type(x) is Promise else outcome(x)


@r_function("missing", effects=PURE, result=FLAG, is_bare=True)
def missing(x: Input) -> Value:
    """Whether this parameter was left out and has not been assigned since."""
    if type(x) is Promise:
        return build.logical(x.origin in ("default", "absent"))
    return build.logical(x is MISSING or (isinstance(x, tuple) and not x))


def given(x: Any, otherwise: Any = MISSING) -> Any:
    """The parameter's value, or `otherwise` if it was left out and has no default."""
    return otherwise if type(x) is Promise and x.origin == "absent" else forced(x)


def dot(args: Sequence[Any], position: int) -> Any:
    """R's `..1`, `..2` and so on."""
    if not 0 < position <= len(args):
        noun = "element" if position == 1 else "elements"
        raise RError(f"the ... list contains fewer than {position} {noun}")
    item = args[position - 1]
    return forced(item.value if type(item) is Named else item)
