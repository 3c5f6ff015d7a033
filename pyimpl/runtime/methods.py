"""Choosing and calling the user's S3 methods."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.registry import Entry
from pyimpl.runtime.state import Announcement, Dispatch, Site, announced_call
from pyimpl.values import r_facts
from pyimpl.values.conditions import Unsupported, warn
from pyimpl.values.dispatch import USER_METHODS, dispatch_classes, users_method
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value

Chosen = tuple[Callable[..., Any], Dispatch]


def chosen_for(generics: Sequence[str], classes: Sequence[str]) -> Chosen | None:
    """The user's method for the first of these classes that has one."""
    if (found := users_method(generics, classes)) is None:
        return None
    generic, position = found
    return USER_METHODS[generic][classes[position]], Dispatch(generics, classes[position + 1 :])


def call_method(
    chosen: Chosen, site: Site | None, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> Any:
    if "Summary" in chosen[1].generics and "na.rm" not in dict(pairs_of(args, kwargs)):
        # R gives the methods of this group `na.rm` even where the call does not.
        kwargs = dict(kwargs)
        kwargs["na.rm"] = kwargs.pop("na_rm", False)
    return announced_call(Announcement(chosen[0], site, chosen[1]), args, kwargs)


def method_of_call(entry: Entry, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Chosen | None:
    """The user's method that R would run for this call of one of pyimpl's functions."""
    facts, first = r_facts.facts_of(entry.r_name), next(iter(entry.parameters), "")
    operands = [item for _, item in pairs_of(args, {})] or list(kwargs.values())
    subject = kwargs.get(first, operands[0]) if operands else None
    if not isinstance(subject, Value | bool | int | float | str):
        return None
    x, generics = as_value(subject), facts.generics
    if any(generic in USER_METHODS for generic in generics):
        if "Ops" in generics:
            return _for_operands(generics, [as_value(each) for each in operands[:2]])
        # R's primitives dispatch only on a class attribute, and have no default to replace.
        classes = x.classes if facts.is_primitive else (*dispatch_classes(x), "default")
        if (chosen := chosen_for(generics, classes)) is not None:
            return chosen
    for generic in facts.reaches:
        if generic not in entry.dispatches and users_method((generic,), x.classes):
            raise Unsupported(f"`{entry.r_name}` of an object with a method of `{generic}`")
    return None


def _for_operands(generics: Sequence[str], operands: list[Value]) -> Chosen | None:
    chosen = [chosen_for(generics, x.classes) for x in operands]
    found = [each for each in chosen if each is not None]
    of_r = r_facts.facts_of(generics[0]).methods
    others = [x for x, each in zip(operands, chosen, strict=True) if each is None]
    if found and any(name in of_r for x in others for name in x.classes):
        raise Unsupported(f"`{generics[0]}` between an object of yours and one of R's classes")
    if len(found) < 2 or found[0][0] is found[1][0]:
        return found[0] if found else None
    names = []
    for x in operands:
        generic, position = users_method(generics, x.classes) or ("", 0)
        names.append(f'"{generic}.{x.classes[position]}"')
    warn(f'Incompatible methods ({", ".join(names)}) for "{generics[0]}"')
    return None
