"""Calls that ask about the script itself: its variables, its arguments and their code."""

from pyimpl.runtime.data_sets import data_set_names
from pyimpl.runtime.registry import FUNCTIONS
from rref.port import calls
from rref.port.code import Code, literal
from rref.port.context import Context
from rref.port.expressions import expression, form
from rref.port.rewriting import METHOD_FOR
from rref.port.scope import code_asked_for
from rref.port.syntax import Node, root_of, walk


@form("exists")
def _exists(context: Context, node: Node) -> Code:
    if len(node.arguments) != 1 or node.operands[0].kind != "string":
        return context.refuse(node, "this call of exists")
    name = node.operands[0].name
    owner = context.scope.owner(name) or context.top
    if name in FUNCTIONS or name in data_set_names() or name in owner.formals:
        return literal(True)
    if owner is not context.top or context.attaches:
        return context.refuse(node, "exists of a local variable or an attached column")
    return Code(f"r.c({context.variable(name)!r} in globals())")


@form("interactive")
def _interactive(context: Context, node: Node) -> Code:
    return literal(False)


@form("require", "requireNamespace")
def _package_is_there(context: Context, node: Node) -> Code:
    if node.arguments and node.operands[0].name in calls.PACKAGES:
        return literal(True)
    return context.refuse(node, f"this call of {node.name}")


@form("match.arg")
def _match_arg(context: Context, node: Node) -> Code:
    given = node.operands
    if len(given) == 1 and (default := context.scope.defaults.get(given[0].name)) is not None:
        given.append(default)
    if len(given) != 2 or node.arguments[0].name or node.argument("several.ok"):
        return context.refuse(node, "this call of match.arg")
    return Code(f"r.match_arg({', '.join(expression(context, part).text for part in given)})")


@form("deparse")
def _code_of_argument(context: Context, node: Node) -> Code:
    name = code_asked_for(node)
    if name not in context.scope.formals:
        return context.refuse(node, "deparse of anything but substitute(argument)")
    for part in (part for statement in context.scope.body for part in walk(statement)):
        if part is node:
            break
        changes = part.calls("<-", "for") and root_of(part.operands[0]).name == name
        if changes and node not in walk(part.operands[1]):
            return context.refuse(node, f"substitute of {name}, which has been changed")
    return Code(f"r.code_of({context.code_parameter(name)})")


@form(METHOD_FOR)
def _method_for(context: Context, node: Node) -> Code:
    return Code(f"r.method_for({', '.join(expression(context, p).text for p in node.operands)})")
