"""Declaring an R function, and reading its scalar arguments."""

import functools
from collections.abc import Callable, Sequence
from typing import ParamSpec

from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER
from pyimpl.values.registry import FUNCTIONS, Entry
from pyimpl.values.value import Value

Parameters = ParamSpec("Parameters")


class _Missing:
    def __repr__(self) -> str:
        return "MISSING"


# An argument that was not given, where that differs from NULL; also the empty index of `x[, 1]`.
MISSING = _Missing()


def r_function(
    r_name: str, package: str = "base", refused: tuple[str, ...] = (), invisible: bool = False
) -> Callable[[Callable[Parameters, Value]], Callable[Parameters, Value]]:
    """Enter the decorated function in the table of R functions."""

    def declare(function: Callable[Parameters, Value]) -> Callable[Parameters, Value]:
        @functools.wraps(function)
        def exported(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Value:
            # The result may be an attribute or element of an argument, and users assign into it.
            return function(*args, **kwargs).copy()

        FUNCTIONS[r_name] = Entry(r_name, package, exported, refused, invisible)
        return exported

    return declare


def condition(argument: Input) -> bool:
    """The argument as R's `if` reads it, with the errors of `if`."""
    if isinstance(argument, bool):
        return argument
    value = as_value(argument)
    if len(value) != 1:
        raise RError("the condition has length > 1" if len(value) else "argument is of length zero")
    flag = NA_INTEGER if value.type == "list" else coerce(value, "logical").data[0]
    if flag != NA_INTEGER:
        return bool(flag)
    if value.type == "logical":
        raise RError("missing value where TRUE/FALSE needed")
    raise RError("argument is not interpretable as logical")


def partial_match(given: str | None, choices: Sequence[str]) -> str | None:
    """The choice that `given` spells in full, or else begins alone: R's `pmatch`."""
    if given in choices:
        return given
    begun = [choice for choice in choices if given and choice.startswith(given)]
    return begun[0] if len(begun) == 1 else None


def match_arg(argument: Input, choices: Sequence[str]) -> str:
    """R's `match.arg`."""
    value = as_value(argument)
    if value.is_null or value.data.tolist() == list(choices):
        return choices[0]
    if value.type != "character":
        raise RError("'arg' must be NULL or a character vector")
    if len(value) != 1:
        raise RError("'arg' must be of length 1")
    choice = partial_match(value.data[0], choices)
    if choice is None:
        listed = ", ".join(f"‘{choice}’" for choice in choices)
        raise RError(f"'arg' should be one of {listed}", f"The argument was {value.data[0]!r}.")
    return choice
