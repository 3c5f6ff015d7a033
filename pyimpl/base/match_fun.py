"""Reading an argument that is a function, or the name of one."""

from collections.abc import Callable
from typing import Any

from pyimpl.printing.deparse import deparse_value
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.registry import FUNCTIONS


def match_fun(given: Input) -> Callable[..., Any]:
    """R's `match.fun`. A name is looked up among pyimpl's functions, in R's spelling."""
    if callable(given):
        return given
    value = as_value(given)
    if value.type != "character" or len(value) != 1:
        raise RError(f"'{deparse_value(value)}' is not a function, character or symbol")
    if (name := value.data[0]) not in FUNCTIONS:
        note = "A name finds only pyimpl's functions: pass your own function itself."
        raise RError(f"object '{name}' of mode 'function' was not found", note)
    return FUNCTIONS[name].function
