"""The language's own expressions: conditions, groups, formulas and marks."""

import ast

from pyimpl.language.deparse import deparse
from pyimpl.language.tree import Node, constant
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.traits import Shape
from pyimpl.stats.models.formula import SPECIAL_TERMS
from pyimpl.values.names import python_name
from pyimpl.values.value import Opaque
from rref.translate import ir
from rref.translate.housekeeping import DATA_SET, REFUSED
from rref.translate.ir import Call, Expr, Read
from rref.translate.lower import python
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.python import Code, r_call, r_name
from rref.translate.lower.reads import unforced
from rref.translate.lower.thunks import in_place, thunk

NULL = Code(r_name("NULL"), is_shared=True)


def code_text(node: Node) -> str:
    """The code as text that is read back as the same, with each numeral as it was written."""

    def exact(part: Node) -> Node:
        part = part.written or part
        kind = None if part.value is None else part.value.type
        if (kind == "double" and len(part.name) > 15) or (kind == "complex" and part.name):
            return constant(Opaque("language", part.name))
        return part.with_operands(map(exact, part.operands)) if part.arguments else part

    return deparse(exact(node))


def condition(expr: Expr, context: Context) -> ast.expr:
    """The test of an `if` or `while`. Python's `and`, `or` and `not` know no NA."""
    shapes, inner = context.facts.shapes, expr.parts
    if isinstance(expr, ir.Bracket):
        return condition(inner[0], context)
    known = Shape.KNOWN | Shape.LOGICAL
    last = known if expr in context.facts.effects.guarded else Shape.LOGICAL
    if isinstance(expr, ir.ShortCircuit) and all(map(shapes.has, inner, (known, last))):
        word = ast.And() if expr.node.name == "&&" else ast.Or()
        left, right = (condition(part, context) for part in inner)
        if isinstance(left, ast.BoolOp) and type(left.op) is type(word):
            return ast.BoolOp(word, [*left.values, right])
        return ast.BoolOp(word, [left, right])
    is_negation = isinstance(expr, Call) and expr.is_of("!") and len(inner) == 1
    if is_negation and shapes.has(expr, Shape.LOGICAL) and shapes.has(inner[0], Shape.LOGICAL):
        return ast.UnaryOp(ast.Not(), condition(inner[0], context))
    test = lower_expression(expr, context)
    return (test.as_value() if any(isinstance(item, str) for item in test.scalars) else test).tree


def is_short(expr: Expr) -> bool:
    """Whether an `if` reads well as a conditional expression."""
    if isinstance(expr, ir.If):
        return len(expr.parts) == 3 and all(map(is_short, expr.parts[1:]))
    statements = (ir.Block, ir.Assign, ir.Loop, ir.Switch, ir.Jump, ir.Remove, ir.Mark, ir.Function)
    return not isinstance(expr, statements)


@lower_expression.register(ir.If)
def conditional(expr: ir.If, context: Context, allows_scalars: bool = False) -> Code:
    if not all(is_short(part) for part in expr.parts[1:]):
        return in_place(expr, context)
    test = condition(expr.parts[0], context)
    ways = [lower_expression(part, context) for part in expr.parts[1:]]
    yes, no, *_ = (way if allows_scalars else way.as_value() for way in (*ways, NULL))
    return Code(
        ast.IfExp(test, yes.tree, no.tree),
        (),
        yes.sources | no.sources,
        yes.is_shared or no.is_shared,
    )


@lower_expression.register
def _short_circuit(expr: ir.ShortCircuit, context: Context) -> Code:
    first, second = lower_expression(expr.parts[0], context), thunk(expr.parts[1], context, "test")
    return Code(r_call("both" if expr.node.name == "&&" else "either", first.tree, second))


@lower_expression.register
def _group(expr: ir.Bracket | ir.Block, context: Context) -> Code:
    if len(expr.parts) > 1:
        return in_place(expr, context)
    return lower_expression(expr.parts[0], context) if expr.parts else NULL


@lower_expression.register
def _statement(expr: ir.Loop | ir.Switch | ir.Jump | ir.Remove, context: Context) -> Code:
    return in_place(expr, context)


@lower_expression.register
def _missing(expr: ir.Missing, context: Context) -> Code:
    variable = expr.scope.variables[expr.parts[0].node.word]
    return Code(r_call("missing", python.name(context.names.of(variable))))


@lower_expression.register
def _empty(expr: ir.Verbatim, context: Context) -> Code:
    return Code(r_name("MISSING"))


@lower_expression.register
def _mark(expr: ir.Mark, context: Context) -> Code:
    if expr.kind == DATA_SET:
        return Code(r_call("data", expr.text))
    if expr.kind != REFUSED:
        return in_place(expr, context)
    refused = context.refuse(expr.node, expr.text)
    for part in expr.parts:
        lower_expression(part, context)
    return refused


@lower_expression.register
def _formula(expr: ir.Formula, context: Context) -> Code:
    reads = [part for part in expr.parts if isinstance(part, Read)]
    for read in reads:
        is_unknown = read.wants_function and not read.candidates and read.name not in FUNCTIONS
        if is_unknown and read.name not in SPECIAL_TERMS and not read.name.startswith("%"):
            context.refuse(read.node, f"the function {read.name} in a formula")
    if expr.needs_scope:
        return Code(r_call("formula", code_text(expr.node), context.environment(expr.scope)))
    # A name that is no variable may be a column of `data`, which the model looks up itself.
    given = {python_name(read.name): unforced(read, context) for read in reads if read.candidates}
    return Code(python.call(r_name("formula"), [code_text(expr.node)], given.items()))
