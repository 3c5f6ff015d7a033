"""R's rules for matching arguments, applied to a Python signature."""

import functools
import inspect
import keyword
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pyimpl.values.arguments import partial_match
from pyimpl.values.registry import python_name

Argument = TypeVar("Argument")


class Binding(NamedTuple, Generic[Argument]):
    """A Python call. A positional argument keeps its name only where `...` carries names."""

    positional: list[tuple[str, Argument]]
    keywords: dict[str, Argument]


def is_keyword_name(name: str) -> bool:
    """Whether `name=...` in a Python call passes exactly this name."""
    normal = unicodedata.is_normalized("NFKC", name)
    return name.isidentifier() and normal and not keyword.iskeyword(name)


@functools.lru_cache(maxsize=1024)
def _parameters(function: Callable[..., Any]) -> tuple[list[str], list[str], bool]:
    """Those before `...`, those after it, and whether the function starts with `...`."""
    found = list(inspect.signature(function).parameters.values())
    before = [p.name for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    after = [p.name for p in found if p.kind is p.KEYWORD_ONLY]
    return before, after, bool(found) and found[0].kind is found[0].VAR_POSITIONAL


def bind(function: Callable[..., Any], given: Sequence[tuple[str, Argument]]) -> Binding[Argument]:
    """Match by exact name, then by partial name, then by position. "" is no name."""
    before, after, carries_names = _parameters(function)
    matched = {
        position: python_name(name)
        for position, (name, _) in enumerate(given)
        if name and python_name(name) in before + after
    }
    for position, (name, _) in enumerate(given):
        if name and position not in matched:
            free = [parameter for parameter in before if parameter not in matched.values()]
            if parameter := partial_match(name.replace(".", "_"), free):
                matched[position] = parameter
            elif not carries_names:
                matched[position] = python_name(name)
    keywords = {parameter: given[position][1] for position, parameter in sorted(matched.items())}
    rest = [pair for position, pair in enumerate(given) if position not in matched]
    free = [parameter for parameter in before if parameter not in keywords]
    if len(rest) > len(free) and not carries_names:
        # What is left for `...` must follow all the parameters before it, by position.
        filled = [("", keywords.pop(p)) if p in keywords else rest.pop(0) for p in before]
        return Binding(filled + rest, keywords)
    in_place = next((i for i, parameter in enumerate(before) if parameter in keywords), len(rest))
    moved = {
        parameter: pair[1] for parameter, pair in list(zip(free, rest, strict=False))[in_place:]
    }
    positional = rest[:in_place]
    names = [name for name, _ in positional]
    while positional and is_keyword_name(names[-1]) and names.count(names[-1]) == 1:
        moved = {names.pop(): positional.pop()[1], **moved}
    return Binding(positional, moved | keywords)
