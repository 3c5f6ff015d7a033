"""Assignments to variables and into their parts, and where each needs a copy."""

import ast

from pyimpl.runtime.search_path import has_value_in_pyimpl
from pyimpl.runtime.traits import Shape
from rref.translate import ir
from rref.translate.analyse.effects import conflict
from rref.translate.ir import Assign, Call, Read
from rref.translate.lower import python, subscripts
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.functions import registrations
from rref.translate.lower.python import Code, r_call
from rref.translate.lower.reads import (
    is_plain,
    scalars_of,
    variable_for_function,
)
from rref.translate.lower.thunks import in_place


def stored(assign: Assign, value: Code, context: Context) -> Code:
    """The value as a variable must hold it: a copy, where a later change would show in both."""
    variable = assign.variable
    if value.scalars:
        return value if scalars_of(variable) else value.as_value()
    # Another name for a part would write through to its whole, so `is_shared` counts here too.
    is_alias = bool(value.sources) or value.is_shared
    if (is_alias and variable.is_mutated) or any(source.is_mutated for source in value.sources):
        found = context.facts.callees.functions(assign.value)
        # A Python function has no `copy`.
        value = (
            Code(r_call("force", value.tree)) if found.scopes or found.entries else value.copied()
        )
    for decorator in (
        registrations(variable, context)
        if not context.facts.shapes.has(assign.value, Shape.DATA)
        else ()
    ):
        value = Code(python.call(decorator, [value.tree]))
    return value


def may_be_locked(assign: Assign) -> bool:
    return assign.rival is not None and not assign.rival.is_settled


def write_assignment(assign: Assign, value: Code, context: Context) -> None:
    if assign.rival is not None and may_be_locked(assign):
        if has_value_in_pyimpl(name := assign.variable.name):
            value = context.refuse(assign.node, f"`<<-` on {name}, which may be R's own")
        own = [variable_for_function(each, context) for each in assign.rival.candidates]
        value = Code(r_call("unless_locked", value.as_value().tree, name, *own))
    if not isinstance(assign.place, Call):
        tree = stored(assign, value, context).tree
        context.write(python.assignment(context.target(assign.variable), tree))
        return
    root: ir.Expr = assign.place
    while isinstance(root, Call):
        root = root.parts[0]
    assert isinstance(root, Read)
    if root.only is not assign.variable or not is_plain(root):
        # The variable starts as a copy of what its name has meant so far.
        start = lower_expression(root, context).as_value()
        if not (isinstance(start.tree, ast.Name) and start.sources == {assign.variable}):
            if _must_precede_forcing(assign, root, context):
                held = python.name(context.names.helper("value"))
                context.write(python.assignment(held, value.tree))
                value = Code(held)
            first = start.copied() if start.sources or start.is_shared else start
            context.write(python.assignment(context.target(assign.variable), first.tree))
    whole = python.name(context.names.of(assign.variable))
    context.write(python.assignment(subscripts.place(assign.place, whole, context), value.tree))


def _must_precede_forcing(assign: Assign, root: Read, context: Context) -> bool:
    """R evaluates the new part before the whole, which matters if that is still a promise."""
    effects = context.facts.effects
    return conflict(effects.of(assign.value), effects.of(root), assign in effects.guarded)


@lower_expression.register
def _inside_an_expression(assign: Assign, context: Context) -> Code:
    if assign.place is not None or isinstance(assign.value, ir.Function) or may_be_locked(assign):
        return in_place(assign, context)
    value = stored(assign, lower_expression(assign.value, context), context)
    return Code(
        ast.NamedExpr(context.target(assign.variable), value.tree),
        value.scalars,
        frozenset({assign.variable}),
    )
