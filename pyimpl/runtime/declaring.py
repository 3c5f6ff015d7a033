"""Declaring an R function: the one place where its facts stand."""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, Unpack, cast

from pyimpl.language.deparse import deparse
from pyimpl.language.promises import Promise, forced
from pyimpl.language.tree import DOTS
from pyimpl.runtime.binding import bind, is_unused_in_r, parameter_at, parameter_named
from pyimpl.runtime.masks import with_masks_resolved
from pyimpl.runtime.matching import packed, pairs_of, unused_error
from pyimpl.runtime.methods import call_method, method_of_call
from pyimpl.runtime.registry import FUNCTIONS, Declared, Entry
from pyimpl.runtime.state import RUNNING, Site, announcement_for
from pyimpl.runtime.traits import Effects
from pyimpl.runtime.visibility import hidden, outcome
from pyimpl.runtime.written import Code
from pyimpl.values import r_facts
from pyimpl.values.arguments import MISSING, Named, setting
from pyimpl.values.conditions import Unsupported, warn
from pyimpl.values.dispatch import USER_METHODS
from pyimpl.values.value import Value

Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = tuple[Sequence[Any], Mapping[str, Any]]


def r_function(
    r_name: str, package: str = "base", **facts: Unpack[Declared]
) -> Callable[[Function], Function]:
    """Enter the decorated function in the table of R functions. `Declared` explains the facts."""

    def declare(function: Function) -> Function:
        @functools.wraps(function)
        def exported(*args: Any, **kwargs: Any) -> Any:
            if USER_METHODS and (chosen := method_of_call(entry, args, kwargs)) is not None:
                known = announcement_for(exported)
                given = {name: x for name, x in kwargs.items() if type(x) is not Code}
                unlabelled = [("" if type(n) is Code else n, x) for n, x in pairs_of(args, {})]
                return call_method(chosen, known and known.site, packed(unlabelled), given)
            return run_own(entry, args, kwargs)

        entry = Entry(r_name, package, function if facts.get("is_bare") else exported, **facts)
        FUNCTIONS[r_name] = vars(entry.function)["entry"] = entry
        r_facts.TAKEN[r_name].update(entry.classes)
        return cast(Function, entry.function)

    return declare


def run_own(entry: Entry, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """Call pyimpl's function itself, whatever methods the user has."""
    for item in args:
        is_named = type(item) is Named and type(item.name) is not Code
        if is_named or type(item) is Promise or RUNNING.announcement is not None:
            args, kwargs = _matched(entry, pairs_of(args, kwargs))
            break
    if args and (classes := _classes_of(args[0])):
        r_facts.require_method(entry.r_name, classes)
    if entry.has_masks:
        args, kwargs = _unmasked(entry, args, kwargs)
    result = entry.own(*args, **kwargs)
    if entry.invisible is None:
        return outcome(result)
    if isinstance(result, Value):
        # The result may be an attribute or element of an argument, and users assign into it.
        result = result.copy()
    if entry.invisible is True or (entry.invisible and entry.invisible(_settings(args, kwargs))):
        return hidden(result)
    if result is RUNNING.invisible:
        RUNNING.invisible = None
    return result


def _classes_of(x: Any) -> tuple[str, ...]:
    if isinstance(x, Value):
        return x.classes
    # Asking a record for its value would look through it for the user's changes.
    return getattr(x, "__r_classes__", ()) if hasattr(type(x), "__r_value__") else ()


def _settings(args: Sequence[Any], kwargs: Mapping[str, Any]) -> list[tuple[str, Any]]:
    def simplest(item: Any) -> Any:
        if isinstance(item, Value) and item.type == "character" and len(item):
            return item.data[0]
        return [] if isinstance(found := setting(item), Value) else found

    return [(name, simplest(item)) for name, item in pairs_of(args, kwargs)]


def _matched(entry: Entry, pairs: list[tuple[str, Any]]) -> Arguments:
    """The arguments of a call that was put together as the program ran, by R's rules."""
    quotes_itself = Effects.QUOTES_ITSELF in entry.effects
    known = RUNNING.announcement if quotes_itself else announcement_for(entry.function)
    positional, keywords = bind(entry.function, pairs)
    unused = [pair for i, pair in enumerate(positional) if not parameter_at(entry, i)]
    unused += [(name, x) for name, x in keywords.items() if not parameter_named(entry, name)]
    if unused:
        _deal_with_unused(entry, unused, pairs, known and known.site)
        positional = [pair for i, pair in enumerate(positional) if parameter_at(entry, i)]

    def ready(parameter: str, item: Any) -> Any:
        declared = entry.parameters[parameter]
        if type(item) is Promise and item.origin == "absent" and declared.default is MISSING:
            return MISSING
        if item is MISSING and declared.default is not declared.empty:
            return declared.default
        is_dots = declared.kind in (declared.VAR_POSITIONAL, declared.VAR_KEYWORD)
        return item if is_dots and entry.passes_on else forced(item)

    args = [(name, ready(parameter_at(entry, i), x)) for i, (name, x) in enumerate(positional)]
    taking = {name: parameter_named(entry, name) for name in keywords}
    return packed(args), {n: ready(taking[n], x) for n, x in keywords.items() if taking[n]}


def _deal_with_unused(
    entry: Entry, unused: list[tuple[str, Any]], given: list[tuple[str, Any]], site: Site | None
) -> None:
    if refused := [name for name, _ in unused if name and not is_unused_in_r(entry, name)]:
        raise Unsupported(f"the argument {refused[0]} of {entry.r_name}")
    written = {id(item): name for name, item in given}
    unused = [(written[id(item)] if name else "", item) for name, item in unused]
    if DOTS not in r_facts.facts_of(entry.r_name).formals:
        if site is not None and site.arguments is not None and len(site.arguments) == len(given):
            codes = {
                id(item): node for (_, item), (_, node) in zip(given, site.arguments, strict=True)
            }
            raise unused_error([(name, codes[id(item)]) for name, item in unused], are_code=True)
        raise unused_error(unused, are_code=False)
    if entry.unused == "warned":
        code = "(x, ...)" if site is None else deparse(site.code).removeprefix(entry.r_name)
        names = ", ".join(f"‘{name}’" for name, _ in unused)
        noun = "arguments" if len(unused) > 1 else "argument"
        warn(f"In {entry.r_name}.default{code} :\n extra {noun} {names} will be disregarded")
    elif entry.unused != "ignored":
        raise Unsupported(f"the argument {unused[0][0] or 'in `...`'} of {entry.r_name}")


def _unmasked(entry: Entry, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Arguments:
    if not any(map(callable, (*args, *kwargs.values()))):
        return args, kwargs
    bound = inspect.signature(entry.function).bind(*args, **kwargs)
    with_masks_resolved(entry, bound.arguments)
    return bound.args, bound.kwargs
