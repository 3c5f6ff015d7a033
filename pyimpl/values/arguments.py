"""Reading an R function's arguments."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import NA_INTEGER, missing_mask
from pyimpl.values.value import Value


class _Missing:
    def __repr__(self) -> str:
        return "MISSING"


# An argument that was not given, where that differs from NULL; also the empty index of `x[, 1]`.
MISSING = _Missing()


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
        listed = ", ".join(f"“{choice}”" for choice in choices)
        raise RError(f"'arg' should be one of {listed}", f"The argument was {value.data[0]!r}.")
    return choice


class Named(NamedTuple):
    """A named argument that stands before an unnamed one, which Python's syntax forbids."""

    name: str
    value: Input


def named(name: str, value: Input) -> Named:
    """R's `name = value` inside `...`: `c(a = 1, 2)` is `r.c(r.named("a", 1), 2)`."""
    return Named(name, value)


def dots(args: Sequence[Input], kwargs: Mapping[str, Input]) -> list[tuple[str, Value]]:
    """The arguments in `...` with their names; "" is no name."""
    pairs = [item if isinstance(item, Named) else ("", item) for item in args]
    return [(name, as_value(item)) for name, item in (*pairs, *kwargs.items())]


def is_absent(argument: Input) -> bool:
    """Whether an argument is NULL or was not given."""
    return (
        argument is None
        or argument is MISSING
        or (isinstance(argument, Value) and argument.is_null)
    )


def number(argument: Input, name: str) -> float:
    """The first element of an argument that must be a number. NA is NaN."""
    if type(argument) in (int, float):
        return float(argument)  # type: ignore[arg-type]
    value = as_value(argument)
    if len(value) == 0 or value.type == "list":
        raise RError(f"invalid '{name}' argument")
    return float(coerce(value, "double").data[0])


def whole(argument: Input, name: str) -> int:
    """As `number`, cut to a whole number, and never NA."""
    found = number(argument, name)
    if not abs(found) < 2**53:
        raise RError(f"invalid '{name}' argument")
    return int(found)


def flag(argument: Input, name: str) -> bool:
    """An argument that R's C code reads as TRUE or FALSE."""
    if isinstance(argument, bool):
        return argument
    value = as_value(argument)
    found = coerce(value, "logical").data[0] if len(value) and value.type != "list" else NA_INTEGER
    if found == NA_INTEGER:
        raise RError(f"invalid '{name}' argument")
    return bool(found)


def text(argument: Input, name: str) -> str:
    """An argument that must be one string."""
    value = as_value(argument)
    if value.type != "character" or len(value) != 1 or value.data[0] is None:
        raise RError(f"invalid '{name}' argument")
    return str(value.data[0])


def setting(argument: Input) -> Any:
    """An option that is passed on to a method: a lone R element as the Python scalar."""
    if not isinstance(argument, Value) or len(argument) > 1 or argument.type in ("list", "opaque"):
        return argument
    if argument.is_null:
        return None
    if len(argument) == 0 or missing_mask(argument.data)[0]:
        return argument
    item = argument.data.tolist()[0]
    if argument.type == "double" and item.is_integer():
        return int(item)
    return bool(item) if argument.type == "logical" else item
