"""From R's arguments to a call of one of pyimpl's functions, or of any Python function."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from pyimpl.language.tree import DOTS
from pyimpl.runtime.registry import Entry, entry_of
from pyimpl.runtime.written import Code
from pyimpl.values.arguments import partial_match
from pyimpl.values.names import is_keyword_name, python_name
from pyimpl.values.r_facts import facts_of

Item = TypeVar("Item")


class Binding(NamedTuple, Generic[Item]):
    """A Python call. A positional argument keeps its name only where `...` carries names."""

    positional: list[tuple[str, Item]]
    keywords: dict[str, Item]


class _Parameters(NamedTuple):
    before: list[str]
    after: list[str]
    # The names of `*args` and `**kwargs`, or "".
    rest: str
    other: str
    # The names that may be shortened, in Python's spelling.
    shortenable: list[str]
    # Whether a name that it does not know stays as R spells it.
    keeps_names: bool


@functools.lru_cache(maxsize=1024)
def parameters_of(function: Callable[..., Any]) -> _Parameters:
    found = list(inspect.signature(function).parameters.values())
    before = [p.name for p in found if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    after = [p.name for p in found if p.kind is p.KEYWORD_ONLY]
    rest = next((p.name for p in found if p.kind is p.VAR_POSITIONAL), "")
    other = next((p.name for p in found if p.kind is p.VAR_KEYWORD), "")
    entry = entry_of(function)
    formals = [*facts_of(entry.r_name).formals, DOTS] if entry else [DOTS]
    shortenable = dict.fromkeys([*before, *map(python_name, formals[: formals.index(DOTS)])])
    keeps_names = (bool(rest) and not before) or (entry is not None and entry.unused == "named")
    return _Parameters(before, after, rest, other, list(shortenable), keeps_names)


def bind(function: Callable[..., Any], given: Sequence[tuple[str, Item]]) -> Binding[Item]:
    """Match by exact name, then by partial name, then by position. "" is no name."""
    before = parameters_of(function).before
    matched = _keywords_for(function, [name for name, _ in given])
    keywords = {parameter: given[position][1] for position, parameter in sorted(matched.items())}
    rest = [pair for position, pair in enumerate(given) if position not in matched]
    free = [parameter for parameter in before if parameter not in keywords]
    leading = [i for i, (name, _) in enumerate(rest) if not name][: len(free)]
    filling = dict(zip(free, (rest[i][1] for i in leading), strict=False))
    extra = [pair for i, pair in enumerate(rest) if i not in leading]
    moved: dict[str, Item] = {}
    # By position, a name such as `na.rm` would land on a parameter that was left out.
    has_gap = len(leading) < len(free) and bool(parameters_of(function).other)
    while (
        extra and (is_keyword_name(name := extra[-1][0]) or has_gap) and not isinstance(name, Code)
    ):
        if name in before or [each for each, _ in extra].count(name) > 1:
            break
        moved = {name: extra.pop()[1], **moved}
    positional = []
    for parameter in before:
        # What is left for `...` must follow all the parameters before it, by position.
        if parameter not in filling and not (extra and parameter in keywords):
            break
        source = filling if parameter in filling else keywords
        positional.append(("", source.pop(parameter)))
    return Binding(positional + extra, filling | moved | keywords)


def _keywords_for(function: Callable[..., Any], names: Sequence[str]) -> dict[int, str]:
    """The Python keyword of each named argument that does not stay in `...` as it is."""
    parameters, entry = parameters_of(function), entry_of(function)
    known = {*parameters.before, *parameters.after, *parameters.shortenable}
    known |= set(map(python_name, entry.refused if entry else ()))
    tagged = {i: name for i, name in enumerate(names) if name and not isinstance(name, Code)}
    matched = {i: python_name(name) for i, name in tagged.items() if python_name(name) in known}
    for position, name in tagged.items():
        if position not in matched:
            free = [each for each in parameters.shortenable if each not in matched.values()]
            if parameter := partial_match(name.replace(".", "_"), free):
                matched[position] = parameter
            elif not parameters.keeps_names:
                matched[position] = name if entry and entry.passes_on else python_name(name)
    return matched


def parameter_at(entry: Entry, position: int) -> str:
    """The parameter that takes the positional argument at this place, or ""."""
    parameters = parameters_of(entry.function)
    return parameters.before[position] if position < len(parameters.before) else parameters.rest


def parameter_named(entry: Entry, keyword: str) -> str:
    """The parameter that takes this keyword, or ""."""
    parameters = parameters_of(entry.function)
    if keyword in parameters.before or keyword in parameters.after:
        return keyword
    return "" if keyword in map(python_name, entry.refused) else parameters.other


def is_unused_in_r(entry: Entry, keyword: str) -> bool:
    """Whether none of R's formals has this name, so that it is an error or lands in `...`."""
    facts = facts_of(entry.r_name)
    return keyword not in map(python_name, (*facts.formals, *facts.formula_formals, *entry.refused))
