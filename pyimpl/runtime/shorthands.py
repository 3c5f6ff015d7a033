"""Calls that mean the same as a call of another function, each declared beside that function."""

from collections.abc import Callable
from dataclasses import replace

from pyimpl.language.tree import Node

# By the name that is called: the other call, or None if this one is not of that form.
SHORTHANDS: dict[str, Callable[[Node], Node | None]] = {}


def shorthand(*names: str) -> Callable[[Callable[[Node], Node | None]], None]:
    return lambda rewrite: SHORTHANDS.update(dict.fromkeys(names, rewrite))


def synonyms(r_name: str, *others: str) -> None:
    """Declare other names for one function."""
    shorthand(*others)(lambda node: replace(node, name=r_name))
