"""How the evaluator runs the calls that are the language's own syntax."""

import contextlib
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pyimpl.language.code import Language, value_of
from pyimpl.language.deparse import chain
from pyimpl.language.environments import Environment
from pyimpl.language.promises import forced
from pyimpl.language.tree import (
    DOTS,
    Argument,
    Node,
    calling,
    constant,
    dots_position,
    root_of,
    symbol,
)
from pyimpl.runtime import control
from pyimpl.runtime.evaluator import (
    FORMS,
    Form,
    apply,
    evaluate,
    function_named,
    promised,
    promised_arguments,
    refuse_local_methods,
)
from pyimpl.runtime.laziness import value_of_item
from pyimpl.runtime.matching import packed, pairs_of
from pyimpl.runtime.pipes import MAGRITTR, without_pipe
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.scopes import store
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.state import RUNNING, Site
from pyimpl.runtime.visibility import hidden, visible
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import as_value
from pyimpl.values.value import NULL

_LONG_SUM = 30


@dataclass(frozen=True, slots=True)
class PassedOn(Site):
    """The site of a next method. `variables` has, by position, the code of what it really gets."""

    variables: Mapping[int, Node] = field(default_factory=dict)


def _form(*names: str) -> Callable[[Form], Form]:
    def enter(run: Form) -> Form:
        FORMS.update(dict.fromkeys(names, run))
        return run

    return enter


def _require_script(node: Node, env: Environment) -> None:
    """A formula whose text is all that was given may compute, and no more."""
    if env.holder("eval") is None and env.holder("c") is not None:
        raise Unsupported(f"`{node.name}` in a formula")


@_form("(")
def _bracket(node: Node, env: Environment) -> Any:
    return visible(evaluate(node.operands[0], env))


@_form("{")
def _block(node: Node, env: Environment) -> Any:
    result = NULL.copy()
    for statement in node.operands:
        result = evaluate(statement, env)
    return result


@_form("if")
def _if(node: Node, env: Environment) -> Any:
    test, then, *otherwise = node.operands
    if condition(evaluate(test, env)):
        return evaluate(then, env)
    return evaluate(otherwise[0], env) if otherwise else hidden(NULL.copy())


@_form("for", "while", "repeat")
def _loop(node: Node, env: Environment) -> Any:
    _require_script(node, env)
    *head, body = node.operands
    with contextlib.suppress(control.Break):
        if node.name == "for":
            items = iter(as_value(evaluate(head[1], env)))
            store(env, head[0].name, NULL)
            for item in items:
                store(env, head[0].name, item)
                with contextlib.suppress(control.Next):
                    evaluate(body, env)
        while node.name == "repeat" or (node.name == "while" and condition(evaluate(head[0], env))):
            with contextlib.suppress(control.Next):
                evaluate(body, env)
    return hidden(NULL.copy())


@_form("break", "next")
def _jump(node: Node, env: Environment) -> Any:
    _require_script(node, env)
    raise control.Break if node.name == "break" else control.Next


@_form("return")
def _return(node: Node, env: Environment) -> Any:
    if len(node.arguments) > 1:
        raise RError("multi-argument returns are not permitted")
    control.return_(evaluate(node.operands[0], env) if node.arguments else NULL.copy())


@_form("&&", "||")
def _short_circuit(node: Node, env: Environment) -> Any:
    first, second = node.operands
    join = control.both if node.name == "&&" else control.either
    return join(evaluate(first, env), lambda: evaluate(second, env))


@_form("+")
def _sum(node: Node, env: Environment) -> Any:
    """A long sum is taken step by step, so that it needs no recursion."""
    first, steps = chain(node)
    if len(steps) < _LONG_SUM or any(part.is_dots for part in node.operands):
        return apply(function_named(node, env), node, env)
    total = evaluate(first, env)
    for sign, part in steps:
        step = Node("call", sign, (Argument("", constant(as_value(total))), Argument("", part)))
        total = apply(function_named(step, env), step, env) if sign == "+" else evaluate(step, env)
    return total


@_form("switch")
def _switch(node: Node, env: Environment) -> Any:
    (_, subject), *cases = promised_arguments(node, env)
    chooser = as_value(forced(subject))
    labels = [name or position for position, (name, _) in enumerate(cases, start=1)]
    empty = [label for label, (_, item) in zip(labels, cases, strict=True) if item is MISSING]
    chosen = control.switch(chooser, *labels, empty=empty)
    if not cases:
        warn("'switch' with no alternatives")
    following = cases[labels.index(chosen) :] if isinstance(chosen, str | int) else ()
    body = next((item for _, item in following if item is not MISSING), None)
    return hidden(NULL.copy()) if body is None else value_of_item(body)


@_form("missing")
def _missing(node: Node, env: Environment) -> Any:
    name = node.operands[0].word
    if dots_position(name) and DOTS in env.variables:
        return build.logical(len(env.variables[DOTS]) < dots_position(name))
    if env.call is None or name not in env.call.definition.formals:
        raise RError(f"'missing({name})' did not find an argument")
    # The declared function would force the promise that it is asked about.
    return FUNCTIONS["missing"].own(env.variables.get(name))


@_form("quote")
def _quote(node: Node, env: Environment) -> Any:
    if (count := len(node.arguments)) != 1:
        raise RError(f"{count} arguments passed to 'quote' which requires 1")
    return value_of(node.operands[0])


@_form("::", ":::")
def _from_package(node: Node, env: Environment) -> Any:
    package, name = node.operands
    return evaluate(Node("symbol", name.word, package=package.word), env)


@_form("UseMethod")
def _use_method(node: Node, env: Environment) -> Any:
    """The method's result ends the generic."""
    generic = node.operands[0].word if node.arguments else ""
    site = RUNNING.call and RUNNING.call.known.site
    for start in (env, site.env if site and site.env else env):
        frames = itertools.takewhile(lambda each: not each.name, start.ancestry())
        names = [name for frame in frames for name in frame.variables]
        refuse_local_methods(generic, [name.removeprefix(f"{generic}.") for name in names], start)
    control.return_(apply(function_named(node, env), node, env))


@_form("NextMethod")
def _next_method(node: Node, env: Environment) -> Any:
    """The next method gets each argument as this one's variable now has it."""
    call = RUNNING.call
    frame = next((each for each in env.ancestry() if each.call is call), None)
    if call is None or frame is None:
        return apply(function_named(node, env), node, env)
    given = call.args, call.kwargs, call.known
    pairs, formals = pairs_of(call.args, call.kwargs), call.definition.formals
    variables = {}
    for position, place in enumerate(call.definition.places([name for name, _ in pairs])):
        if formals[place] != DOTS and pairs[position][1] is not MISSING:
            variables[position] = symbol(formals[place])
            pairs[position] = pairs[position][0], promised(variables[position], frame)
    call.args, call.kwargs = packed(pairs), {}
    if (site := call.known.site) is not None:
        passed_on = PassedOn(site.code, site.env, site.arguments, site.from_dots, variables)
        call.known = call.known._replace(site=passed_on)
    try:
        return apply(function_named(node, env), node, env)
    finally:
        call.args, call.kwargs, call.known = given


@_form("~")
def _formula(node: Node, env: Environment) -> Any:
    return Language("language", node, {"class": build.character("formula")}, env)


@_form(*MAGRITTR)
def _pipe(node: Node, env: Environment) -> Any:
    if env.holder(node.name) is not None:
        return apply(function_named(node, env), node, env)
    return evaluate(without_pipe(node), env)


@_form("<-", "=", "<<-")
def _assignment(node: Node, env: Environment) -> Any:
    _require_script(node, env)
    target, source = node.operands
    value, name = evaluate(source, env), root_of(target).word
    if not name:
        raise RError("invalid (do_set) left-hand side to assignment")
    holder = env
    if node.name == "<<-":
        holder = (env.parent and env.parent.holder(name)) or global_environment()
    whole = value
    if not target.word:
        start = evaluate(Node("symbol", name), holder)
        whole = _replaced(target, constant(as_value(start)), constant(as_value(value)), env)
    store(holder, name, whole)
    return hidden(value)


def _replaced(target: Node, start: Node, value: Node, env: Environment) -> Any:
    """The variable's new value, by section 3.4.4 of the R Language Definition."""
    steps = []
    while target.kind == "call":
        steps.append(target)
        target = target.operands[0]
    wholes = [start]
    for step in steps[:0:-1]:
        inner = step.with_operands([wholes[-1], *step.operands[1:]])
        wholes.append(constant(as_value(evaluate(inner, env))))
    for step, whole in zip(steps, reversed(wholes), strict=True):
        arguments = [Argument("", whole), *step.arguments[1:], Argument("value", value)]
        setter = replace(calling(Node("symbol", f"{step.name}<-"), arguments), package=step.package)
        value = constant(as_value(evaluate(setter, env)))
    return value.value


@_form("match.arg")
def _match_arg(node: Node, env: Environment) -> Any:
    frame = env.holder(node.operands[0].word) or env
    code = getattr(frame.call and frame.call.definition, "code", None)
    choices = code and code.argument(node.operands[0].word)
    if choices and not node.argument("choices") and all(name for name, _ in node.arguments[1:]):
        node = replace(node, arguments=(*node.arguments, Argument("choices", choices)))
    return apply(function_named(node, env), node, env)
