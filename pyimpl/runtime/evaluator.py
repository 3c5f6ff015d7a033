"""Evaluating R code that is only known as the program runs: formulas, and what `eval` is given."""

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pyimpl.language.code import Language
from pyimpl.language.deparse import label_of
from pyimpl.language.environments import Environment
from pyimpl.language.promises import Promise, by_value, forced
from pyimpl.language.tree import (
    DOTS,
    EMPTY,
    Argument,
    Node,
    calling,
    constant,
    dots_position,
    symbol,
)
from pyimpl.runtime import roles, s3
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.functions import ABSENT, Definition
from pyimpl.runtime.laziness import dot, lazy, value_of_item
from pyimpl.runtime.masks import MaskedCode
from pyimpl.runtime.match_fun import call_as_r, dots_code, function_in, site_of, unwrapped
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.methods import call_method, method_of_call
from pyimpl.runtime.planning import Plan, Slot, matched_call, plan, takes_default_if_missing
from pyimpl.runtime.registry import FUNCTIONS, Entry, entry_of
from pyimpl.runtime.scopes import look_up, note_arguments
from pyimpl.runtime.search_path import BASE, EMPTY_ENVIRONMENT, FOR_FORMULAS, global_environment
from pyimpl.runtime.state import Announcement, Call, Site, announced_call
from pyimpl.runtime.traits import Effects
from pyimpl.runtime.visibility import is_hidden, outcome, visible
from pyimpl.values import build
from pyimpl.values.arguments import MISSING
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import USER_METHODS
from pyimpl.values.from_python import as_value
from pyimpl.values.r_facts import facts_of
from pyimpl.values.value import Value

Form = Callable[[Node, Environment], Any]
# The calls that are part of the language's syntax, which `forms.py` enters.
FORMS: dict[str, Form] = {}


def evaluate(node: Node, env: Environment) -> Any:
    """A value or a function, which nothing else holds."""
    if node.value is not None:
        return by_value(node.value)
    if node.kind == "symbol":
        return value_of_item(_variable(node, env))
    if node.kind == "function":
        return Interpreted(node, env).function
    if node.kind == "empty":
        raise RError("argument is missing, with no default")
    if node.callee is not None:
        function = evaluate(node.callee, env)
        if not callable(function):
            raise RError("attempt to apply non-function")
    elif node.name in FORMS and not _is_redefined(node, env):
        return FORMS[node.name](node, env)
    else:
        function = function_named(node, env)
    return apply(function, node, env)


def _is_redefined(node: Node, env: Environment) -> bool:
    """Whether the program has a function of its own by the name of one such as `switch`."""
    holder = env.holder(node.name) if node.name.isalpha() and not node.package else None
    found = None if holder is None else holder.variables[node.name]
    return callable(found) and entry_of(unwrapped(found)) is None


def _variable(node: Node, env: Environment) -> Any:
    if node.name == ".GlobalEnv" and env.holder("globalenv"):
        return global_environment()
    if node.name == ".Generic":
        return s3.generic()
    if position := dots_position(node.name):
        return dot(look_up(env, DOTS), position)
    if node.is_dots:
        raise RError("'...' used in an incorrect context")
    return look_up(_for_package(node, env), node.name)


def _for_package(node: Node, env: Environment) -> Environment:
    if not node.package:
        return env
    if node.name in FUNCTIONS and FUNCTIONS[node.name].package != node.package != "graphics":
        raise Unsupported(f"the function {node.package}::{node.name}")
    return BASE if any(each is BASE for each in env.ancestry()) else FOR_FORMULAS


def function_named(node: Node, env: Environment) -> Callable[..., Any]:
    if node.name in FORMS and node.name not in FUNCTIONS and env.holder(node.name) is None:
        return functools.partial(_syntax_on_values, node.name, env)
    if not any(each is BASE for each in env.ancestry()) and env.holder(node.name) is None:
        if any(each is EMPTY_ENVIRONMENT for each in env.ancestry()):
            raise RError(f'could not find function "{node.name}"')
        raise Unsupported(f"the function {node.name} in a formula")
    if (found := function_in(_for_package(node, env), node.name)) is None:
        # A package that the script has loaded may have it.
        raise Unsupported(f"the function {node.name}")
    return found


def _syntax_on_values(name: str, env: Environment, /, *args: Any, **kwargs: Any) -> Any:
    """A keyword or a bracket that is handed on as a function."""
    given = (Argument(tag, constant(as_value(x))) for tag, x in pairs_of(args, kwargs))
    return evaluate(calling(symbol(name), given), env)


def promised(node: Node, env: Environment) -> Any:
    """An argument for a function of the user's."""
    if node.kind == "empty":
        return MISSING
    if node.value is not None:
        return node.value
    held = env.variables.get(node.name) if node.kind == "symbol" else None
    if _is_absent(held):
        return held
    return lazy(functools.partial(_for_promise, node, env))


def _for_promise(node: Node, env: Environment) -> Any:
    """The mark of an invisible result is left standing only if it is this result's."""
    result = evaluate(node, env)
    return result if is_hidden(result) else visible(result)


def _written_out(call: Node, env: Environment) -> tuple[list[Argument], dict[int, Any], Site]:
    """The arguments with `...` written out, the values of those that came so, and the site."""
    arguments: list[Argument] = []
    supplied: dict[int, Any] = {}
    holder = env.holder(DOTS) if any(node.is_dots for node in call.operands) else None
    codes = dots_code(holder.call) if holder else None
    for argument in call.arguments:
        if not argument.node.is_dots or (arguments and call.calls("$", "$<-")):
            arguments.append(argument)
            continue
        if holder is None:
            raise RError("'...' used in an incorrect context")
        for position, (name, item) in enumerate(pairs_of(holder.variables[DOTS], {})):
            supplied[len(arguments)] = item
            code = codes[position].node if codes else symbol(f"..{position + 1}")
            arguments.append(Argument(name, EMPTY if item is MISSING else code))
    return arguments, supplied, site_of(call, env, codes)


def apply(function: Callable[..., Any], call: Node, env: Environment) -> Any:
    arguments, supplied, site = _written_out(call, env)
    if (entry := entry_of(unwrapped(function))) is None:
        return call_as_r(function, _promised(arguments, supplied, env), site)
    if _may_reach_a_method(entry, arguments):
        # The user's method takes its other arguments unevaluated.
        subject = supplied.setdefault(0, promised(arguments[0].node, env))
        if (chosen := method_of_call(entry, [as_value(forced(subject))], {})) is not None:
            return call_method(chosen, site, packed(_promised(arguments, supplied, env)), {})
        supplied[0] = forced(subject)
    return _library_call(entry, replace(call, arguments=tuple(arguments)), supplied, site, env)


def _may_reach_a_method(entry: Entry, arguments: Sequence[Argument]) -> bool:
    """Whether the user has methods for this generic, and the first argument chooses among them."""
    facts = facts_of(entry.r_name)
    if facts.is_primitive or not any(generic in USER_METHODS for generic in facts.generics):
        return False
    if not arguments or arguments[0].node.kind == "empty":
        return False
    first = next(iter(entry.parameters))
    return arguments[0].name in ("", first) and all(name != first for name, _ in arguments[1:])


def promised_arguments(call: Node, env: Environment) -> list[tuple[str, Any]]:
    """A call's arguments with their names, with `...` written out and nothing evaluated."""
    arguments, supplied, _ = _written_out(call, env)
    return _promised(arguments, supplied, env)


def _promised(
    arguments: Sequence[Argument], supplied: Mapping[int, Any], env: Environment
) -> list[tuple[str, Any]]:
    return [
        (name, supplied[i] if i in supplied else promised(node, env))
        for i, (name, node) in enumerate(arguments)
    ]


def _library_call(
    entry: Entry, call: Node, supplied: Mapping[int, Any], site: Site, env: Environment
) -> Any:
    planned = plan(entry, call.arguments)
    _check_slots(planned, supplied)
    values = {}
    for slot in sorted(planned.slots):
        item = supplied.get(slot.number, MISSING)
        is_plain = slot.role is None or isinstance(slot.role, roles.NamedByCode | roles.Called)
        if item is not MISSING and isinstance(slot.role, roles.Deferred):
            item = functools.partial(forced, item)
        elif item is MISSING or not is_plain:
            item = _argument(slot, env, keeps_name=Effects.SPREADS in entry.effects)
        values[slot.number] = MISSING if _is_absent(item) and _may_be_empty(entry, slot) else item
    if isinstance(subject := values.get(0), Value) and type(subject) is not Promise:
        for generic in facts_of(entry.r_name).generics if subject.classes else ():
            refuse_local_methods(generic, subject.classes, env)
    args = [(slot.label, values[slot.number]) for slot in planned.slots if not slot.keyword]
    kwargs = {slot.keyword: values[slot.number] for slot in planned.slots if slot.keyword}
    kwargs |= _implied(planned, site.code, env)
    needs_matching = any(not slot.parameter for slot in planned.slots) or any(
        item is MISSING or type(item) is Promise for item in values.values()
    )
    if needs_matching:
        # Named arguments make the function match them all again, and fill in what is missing.
        named = zip(planned.slots, args, strict=False)
        before = parameters_of(entry.function).before
        args = [
            (slot.parameter if slot.parameter in before else name, x) for slot, (name, x) in named
        ]
        args, kwargs = [*args, *kwargs.items()], {}
    result = announced_call(Announcement(entry.function, site), packed(args), kwargs)
    # What draws may give matplotlib's Axes, where R has NULL.
    return outcome(result) if Effects.DRAWS in entry.effects else result


def _may_be_empty(entry: Entry, slot: Slot) -> bool:
    """R takes a missing argument for an empty subscript."""
    parameter = entry.parameters.get(slot.parameter)
    if slot.parameter == "indices":
        return True
    return parameter is not None and takes_default_if_missing(entry, parameter)


def _check_slots(planned: Plan, supplied: Mapping[int, Any]) -> None:
    entry = planned.entry
    for slot in planned.slots:
        if not (slot.parameter or slot.keyword or slot.label) and entry.refused:
            raise Unsupported(f"argument {slot.number + 1} of {entry.r_name}")
        is_in_dots = slot.parameter == parameters_of(entry.function).rest != "indices"
        if slot.node.kind == "empty" and is_in_dots and not (slot.role or entry.passes_on):
            if facts_of(entry.r_name).is_primitive and slot.number not in supplied:
                raise RError(f"argument {slot.number + 1} is empty")
            raise RError("argument is missing, with no default")


def refuse_local_methods(generic: str, classes: Sequence[str], env: Environment) -> None:
    """Only the functions of the global environment are entered as S3 methods."""
    for frame in itertools.takewhile(lambda each: not each.name, env.ancestry()):
        for name in (f"{generic}.{class_}" for class_ in classes):
            if name in frame.variables and callable(frame.variables[name]):
                raise Unsupported(f"the method {name}, which is defined inside a function")


def _is_absent(item: Any) -> bool:
    return type(item) is Promise and item.origin == "absent"


def _implied(planned: Plan, call: Node, env: Environment) -> dict[str, Any]:
    """What R's function finds out for itself."""
    found: dict[str, Any] = {name: label_of(node) for name, node in planned.labels.items()}
    if planned.caller:
        found[planned.caller] = env
    if planned.call:
        found[planned.call] = Language("language", matched_call(planned.entry, call), env=env)
    return found


def _argument(slot: Slot, env: Environment, keeps_name: bool) -> Any:
    node, role = slot.node, slot.role
    if isinstance(role, roles.Quoted):
        return node
    if node.kind == "empty":
        return MISSING
    if not slot.parameter and (slot.keyword or slot.label):
        # R never evaluates an argument that the function ignores.
        return promised(node, env)
    if isinstance(role, roles.Spelled) and node.word:
        return node.word
    if isinstance(role, roles.Deferred) and role.runs == "repeatedly":
        return lambda: evaluate(node, Environment(env))
    if isinstance(role, roles.Deferred):
        return lambda: evaluate(node, env)
    if isinstance(role, roles.Masked):
        return MaskedCode(functools.partial(_among_columns, node, env, role.view))
    if isinstance(role, roles.OfVariable):
        code = Node("call", node.name, (Argument("", symbol(role.name)),)) if node.word else node
        return lambda x: evaluate(code, Environment(env, {role.name: x}))
    if isinstance(role, roles.Called) and node.word:
        is_variable = node.kind == "symbol" and env.holder(node.name) is not None
        found = evaluate(node, env) if is_variable else build.character(node.word)
        if callable(found):
            return found
        spells = found.type == "character" and len(found) == 1
        if spells and keeps_name and (is_variable or node.string or node.name in FORMS):
            return found
        return function_named(symbol(found.data[0] if spells else node.word), env)
    held_here = env.variables.get(node.name) if node.kind == "symbol" else None
    return held_here if _is_absent(held_here) else evaluate(node, env)


def _among_columns(node: Node, env: Environment, view: str, columns: Mapping[str, Any]) -> Any:
    inner = Environment(env, dict(columns))
    result = evaluate(node, inner)
    if view != "assignments":
        return result
    changed = {name: x for name, x in inner.variables.items() if x is not columns.get(name)}
    removed = dict.fromkeys(columns.keys() - inner.variables.keys())
    return build.record({name: as_value(x) for name, x in (changed | removed).items()})


class Interpreted(Definition):
    """A function that was defined by evaluating its code."""

    def __init__(self, code: Node, env: Environment) -> None:
        formals = code.arguments[:-1]
        defaults = [
            ABSENT if node.kind == "empty" and name != DOTS else MISSING for name, node in formals
        ]
        names = [name for name, _ in formals]
        super().__init__(names, evaluate, defaults, range(len(formals)), env=env)
        self.code = code

    def enter(self, call: Call, values: list[Any]) -> Any:
        env = Environment(self.env)
        env.call = call
        for (name, default), item in zip(self.code.arguments, values, strict=False):
            compute = functools.partial(_for_promise, default, env)
            env.variables[name] = lazy(compute, "default") if item is MISSING else item
        note_arguments(env)
        return evaluate(self.code.operands[-1], env)
