"""Reading an argument that is a function, or the name of one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyimpl.printing.deparse import deparse_value
from pyimpl.values.arguments import Named
from pyimpl.values.binding import bind
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.registry import FUNCTIONS
from pyimpl.values.value import Opaque


class Closure(Opaque):
    """A Python function where an R value is needed, such as in a list."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__("closure", "<function>")
        self.function = function

    def copy(self) -> "Closure":
        return Closure(self.function)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def match_fun(given: Input) -> Callable[..., Any]:
    """R's `match.fun`. A name is looked up among pyimpl's functions, in R's spelling."""
    if callable(given):
        return given.function if isinstance(given, Closure) else given
    value = as_value(given)
    if value.type != "character" or len(value) != 1:
        raise RError(f"'{deparse_value(value)}' is not a function, character or symbol")
    if (name := value.data[0]) not in FUNCTIONS:
        note = "A name finds only pyimpl's functions: pass your own function itself."
        raise RError(f"object '{name}' of mode 'function' was not found", note)
    return FUNCTIONS[name].function


def call_as_r(function: Callable[..., Any], given: Sequence[tuple[str, Any]]) -> Any:
    """Call with R's matching: named arguments first, and the unnamed ones into what is left."""
    positional, keywords = bind(function, given)
    return function(*(Named(name, x) if name else x for name, x in positional), **keywords)


def passing_on(
    given: Input, args: Sequence[Input], kwargs: Mapping[str, Input]
) -> Callable[..., Any]:
    """`FUN` with the arguments in `...` that follow whatever it is called on."""
    function = match_fun(given)
    if not kwargs:
        return (lambda *first: function(*first, *args)) if args else function
    rest = [*(item if isinstance(item, Named) else ("", item) for item in args), *kwargs.items()]
    return lambda *first: call_as_r(function, [*(("", item) for item in first), *rest])
