"""Choosing and calling the user's S3 methods."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyimpl.language.promises import Promise
from pyimpl.runtime.matching import pairs_of
from pyimpl.runtime.registry import Entry
from pyimpl.runtime.roles import Caller
from pyimpl.runtime.state import Announcement, Dispatch, Site, announced_call
from pyimpl.values import r_facts
from pyimpl.values.conditions import Unsupported, warn
from pyimpl.values.dispatch import USER_METHODS, dispatch_classes, refuse_methods, users_method
from pyimpl.values.from_python import as_value
from pyimpl.values.value import Value

Chosen = tuple[Callable[..., Any], Dispatch]


def chosen_for(
    generics: Sequence[str], classes: Sequence[str], is_inside: Callable[[], bool] = lambda: False
) -> Chosen | None:
    """The user's method for the first of these classes that has one."""
    if (found := users_method(generics, classes, is_inside)) is None:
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
    operands = [*(item for _, item in pairs_of(args, {})), *kwargs.values()]
    if not operands:
        return None
    subject = kwargs.get(first, operands[0])
    if any(generic in USER_METHODS for generic in facts.generics) and (
        chosen := _for_subject(facts, subject, operands)
    ):
        return chosen
    for x in operands:
        # Looking at a promise would evaluate it.
        if isinstance(x, Value) and type(x) is not Promise and "class" in x.attrs:
            _refuse_reached(entry, facts.reaches if x is subject else facts.reaches_later, x)
            if facts.reaches_columns and x.inherits("data.frame"):
                # A function that reaches its own group on a column also reaches its own method.
                is_grouped = not set(facts.generics[1:]).isdisjoint(facts.reaches_columns)
                generics = [*facts.reaches_columns, *(facts.generics if is_grouped else ())]
                for column in x.data:
                    _refuse_reached(entry, generics, column)
    return None


def _refuse_reached(entry: Entry, generics: Sequence[str], x: Value) -> None:
    if "class" in x.attrs:
        refuse_methods(entry.r_name, [g for g in generics if g not in entry.dispatches], x)


def _for_subject(facts: r_facts.Facts, subject: Any, operands: list[Any]) -> Chosen | None:
    if facts.generics[0] in ("cbind", "rbind"):
        # The first argument that has a method decides, wherever it stands.
        classes = [name for x in operands if isinstance(x, Value) for name in x.classes]
        return chosen_for(facts.generics, classes, _is_inside_r)
    if not isinstance(subject, Value | bool | int | float | str):
        return None
    if "Ops" in facts.generics:
        return _for_operands(facts.generics, [as_value(each) for each in operands[:2]])
    x = as_value(subject)
    # R's primitives dispatch only on a class attribute, and have no default to replace.
    tried = x.classes if facts.is_primitive else (*dispatch_classes(x), "default")
    return chosen_for(facts.generics, tried, _is_inside_r)


def _is_inside_r() -> bool:
    """Whether one of R's functions makes the present call, and not the user's code.

    The stack is read, since the user's function may be a plain `def` that tells nobody when it
    runs. The question arises only for a method that has the name of one of R's.
    """
    frame = inspect.currentframe()
    while frame is not None:
        module = frame.f_globals.get("__name__", "")
        # While a port is verified, some of the library's functions stand in a wrapper.
        if (
            not module.startswith(("pyimpl.", "rref.lockstep.choices"))
            or module == "pyimpl.runtime.evaluator"
        ):
            return False
        if module == "pyimpl.runtime.declaring" and frame.f_code.co_name == "run_own":
            # A function that is given its caller's environment makes its calls there.
            return not frame.f_locals["entry"].with_role(Caller)
        frame = frame.f_back
    return False


def _for_operands(generics: Sequence[str], operands: list[Value]) -> Chosen | None:
    chosen = [chosen_for(generics, x.classes, _is_inside_r) for x in operands]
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
