"""The table of R functions that pyimpl has, by R's name."""

import keyword
from collections.abc import Callable
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """One R function. `refused` holds the arguments, by R's name, that pyimpl does not take."""

    r_name: str
    package: str
    function: Callable[..., Any]
    refused: tuple[str, ...]
    invisible: bool


FUNCTIONS: dict[str, Entry] = {}


def draws(r_name: str) -> bool:
    """Whether this is one of pyimpl's graphics functions."""
    entry = FUNCTIONS.get(r_name)
    return entry is not None and entry.function.__module__.startswith("pyimpl.graphics")


def python_name(r_name: str) -> str:
    """The Python spelling of a function's or argument's name: `na.rm` is `na_rm`."""
    name = r_name.removesuffix(".").replace(".", "_")
    return f"{name}_" if keyword.iskeyword(name) else name
