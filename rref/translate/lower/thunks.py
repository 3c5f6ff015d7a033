"""Code that runs later, or in the middle of an expression, as a function of nothing."""

import ast

from rref.translate import ir
from rref.translate.lower import python
from rref.translate.lower.context import Context, PythonFunction, Sink, lower_statement
from rref.translate.lower.python import Code, r_call


def lone_result(body: list[ast.stmt]) -> ast.expr | None:
    """The expression that these statements only return."""
    return body[0].value if len(body) == 1 and isinstance(body[0], ast.Return) else None


def thunk(expr: ir.Expr, context: Context, hint: str) -> ast.expr:
    """A lambda, or else a `def` just above that shares the variables. `hint` names that."""
    function = PythonFunction(context.function.scope, owns_scope=False)
    with context.inside(function) as body:
        lower_statement(expr, context, Sink("return", is_compact=True))
    # A `def` that the expression needs can stand outside, since both run on the same variables.
    definitions = [each for each in body[:-1] if each in context.hoistable]
    if (result := lone_result(body[len(definitions) :])) is not None:
        context.statements += definitions
        return python.function_of_nothing(result)
    name = context.names.helper(hint)
    context.write(python.definition(name, python.signature(), body))
    context.hoistable.add(context.statements[-1])
    return python.name(name)


def in_place(expr: ir.Expr, context: Context) -> Code:
    """The value of what Python can only say as statements."""
    return Code(r_call("block", thunk(expr, context, "block")))
