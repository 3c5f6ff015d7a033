"""Calls of pyimpl's functions, by what each one declares."""

import ast

from pyimpl.runtime.planning import Plan
from pyimpl.runtime.traits import Effects, Shape
from rref.translate import ir
from rref.translate.ir import Call, Read
from rref.translate.lower import operators, python, subscripts
from rref.translate.lower.arguments import (
    assembled,
    operand,
    own_call,
    with_site,
)
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.implied import implied_arguments
from rref.translate.lower.labels import with_labels
from rref.translate.lower.library_arguments import library_arguments, quotes_unused
from rref.translate.lower.python import Code, r_call
from rref.translate.lower.reads import library_function, variable_for_function


@lower_expression.register
def _call(call: Call, context: Context) -> Code:
    code = call_itself(call, context)
    if call.entry is not None and call.entry.result.is_axes:
        return Code(r_call("invisible", code.tree))
    return code


def call_itself(call: Call, context: Context) -> Code:
    """The call, which may give matplotlib's Axes where R gives NULL."""
    if call.plan is None:
        return own_call(call, context)
    if (code := _in_syntax(call, call.plan, context)) is not None:
        return code
    function = _function(call, call.plan, context)
    given = library_arguments(call, call.plan, context)
    made = with_labels(assembled(function, given))
    _keep_rows(made, call)
    made.keywords += (python.keyword(*pair) for pair in implied_arguments(call, call.plan, context))
    return Code(made)


def _keep_rows(made: ast.Call, call: Call) -> None:
    """A table of literals has a line break wherever its author put one."""
    if (
        made.keywords
        or len(made.args) != len(call.parts)
        or not all(isinstance(p, ir.Constant) for p in call.parts)
    ):
        return
    for at in range(1, len(made.args)):
        if call.parts[at].node.line > call.parts[at - 1].node.line:
            made.args[at] = python.Verbatim("\n" + ast.unparse(made.args[at]))


def _in_syntax(call: Call, plan: Plan, context: Context) -> Code | None:
    name, count = plan.entry.r_name, len(call.arguments)
    if call.is_of("[", "[[", "$") and not call.passes_code:
        return subscripts.subscript(call, context)
    if any(
        each.name or each.value.node.is_dots or isinstance(each.value, ir.Verbatim)
        for each in call.arguments
    ):
        return None
    if name in operators.BINARY and count == 2:
        left, right = (operand(each.value, context) for each in call.arguments)
        return operators.binary(name, left, right, context.facts.callees.has_methods(plan.entry))
    if name in operators.UNARY and count == 1:
        return operators.unary(name, operand(call.arguments[0].value, context))
    if call.is_of(":") and count == 2:
        return Code(
            r_call(plan.entry.python_name, *(subscripts.number(end, context) for end in call.parts))
        )
    return None


def _function(call: Call, plan: Plan, context: Context) -> ast.expr:
    entry, facts = plan.entry, context.facts
    function = library_function(entry.r_name)
    if isinstance(call.callee, Read):
        rivals = [
            each
            for each in call.callee.candidates
            if Shape.DATA not in facts.shapes.of_candidate(each).shape
        ]
        if rivals:
            function = r_call(
                "not_rebound", function, *(variable_for_function(each, context) for each in rivals)
            )
    quotes_itself = Effects.QUOTES_ITSELF in entry.effects and call in facts.effects.guarded
    if call.passes_code or quotes_itself or quotes_unused(plan, context):
        return with_site(function, call, context)
    return function
