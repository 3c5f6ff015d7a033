"""How the evaluator runs the calls that are the language's own syntax."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pyimpl.language.code import Language
from pyimpl.language.deparse import chain
from pyimpl.language.environments import Environment
from pyimpl.language.tree import Argument, Node, calling, constant, root_of
from pyimpl.runtime import control
from pyimpl.runtime.evaluator import FORMS, Form, apply, evaluate, function_named
from pyimpl.runtime.laziness import missing
from pyimpl.runtime.pipes import MAGRITTR, without_pipe
from pyimpl.runtime.scopes import store
from pyimpl.runtime.search_path import global_environment
from pyimpl.runtime.visibility import hidden, visible
from pyimpl.values import build
from pyimpl.values.arguments import condition
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import as_value
from pyimpl.values.value import NULL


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
    if not steps or any(part.is_dots for part in node.operands):
        return apply(function_named(node, env), node, env)
    total = evaluate(first, env)
    for sign, part in steps:
        step = Node("call", sign, (Argument("", constant(as_value(total))), Argument("", part)))
        total = apply(function_named(step, env), step, env) if sign == "+" else evaluate(step, env)
    return total


@_form("switch")
def _switch(node: Node, env: Environment) -> Any:
    subject, cases = node.operands[0], node.arguments[1:]
    if any(part.is_dots for part in node.operands):
        raise Unsupported("`...` in switch")
    labels = [name or position for position, (name, _) in enumerate(cases, start=1)]
    chosen = control.switch(evaluate(subject, env), *labels)
    following = cases[labels.index(chosen) :] if isinstance(chosen, str | int) else ()
    body = next((part for _, part in following if part.kind != "empty"), None)
    return hidden(NULL.copy()) if body is None else evaluate(body, env)


@_form("missing")
def _missing(node: Node, env: Environment) -> Any:
    name = node.operands[0].word
    if env.call is None or name not in env.call.definition.formals:
        raise RError(f"'missing({name})' did not find an argument")
    return missing(env.variables.get(name))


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
    code = getattr(env.call and env.call.definition, "code", None)
    choices = code and code.argument(node.operands[0].word)
    if choices and not node.argument("choices") and all(name for name, _ in node.arguments[1:]):
        node = replace(node, arguments=(*node.arguments, Argument("choices", choices)))
    return apply(function_named(node, env), node, env)
