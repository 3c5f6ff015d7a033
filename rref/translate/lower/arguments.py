"""Arguments, and calls of whatever is not known to be the library."""

import ast
from dataclasses import replace

from pyimpl.language.deparse import deparse
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.pipes import MAGRITTR
from pyimpl.values.names import is_keyword_name, python_name
from rref.translate import ir
from rref.translate.analyse.frames import is_fixed
from rref.translate.analyse.laziness import bare_parameter, in_python_order
from rref.translate.analyse.strictness import formals_for
from rref.translate.ir import Call, Effect, Expr, Passed, Read, Scope
from rref.translate.lower import python
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.python import Code, r_call
from rref.translate.lower.reads import may_be_promise
from rref.translate.lower.thunks import thunk


def operand(expr: Expr, context: Context) -> Code:
    """The value as it is now, even if what is evaluated next changes its variable in place."""
    code, effects = lower_expression(expr, context), context.facts.effects
    changing = {each for each in code.sources if each.is_mutated}
    siblings = (part for part in (expr.parent.parts if expr.parent else ()) if part is not expr)
    for sibling in siblings if changing else ():
        assigned = {part.variable for part in sibling.walk() if isinstance(part, ir.Assign)}
        is_unseen = Effect.WRITES in effects.of(sibling) and any(
            v.may_change_unseen for v in changing
        )
        if assigned & changing or is_unseen:
            return code.copied()
    return code


def argument(passed: Passed, context: Context) -> Code:
    value = passed.value
    if value.node.is_dots:
        return Code(ast.Starred(lower_expression(value, context).tree))
    if not passed.is_lazy or isinstance(value, ir.Verbatim):
        return operand(value, context)
    source = bare_parameter(value)
    if source is not None and isinstance(value, Read) and may_be_promise(value.candidates[0]):
        # A promise is passed on as it is, so that `missing` sees through it.
        is_asked = source.is_asked and source.default is None
        if is_asked or (is_fixed(source) and not source.is_volatile):
            return Code(python.name(context.names.of(source)))
    return Code(r_call("lazy", thunk(value, context, passed.name or "argument")))


def with_site(function: ast.expr, call: Call, context: Context) -> ast.expr:
    env = [context.environment(call.scope)] if call.passes_caller and call.entry is None else []
    # The function in a pipe sees a call of itself, on a dot.
    is_piped = call.node.written is not None and call.node.written.calls(*MAGRITTR)
    code = replace(call.node, written=None) if is_piped else call.node
    return r_call("called_as", deparse(code), function, *env)


def assembled(function: ast.expr, given: list[tuple[str, str, ast.expr]]) -> ast.Call:
    """Each argument has R's name, and the keyword that would say the same, or "".

    Keywords must come last and differ, so any other named argument is written with `named`.
    """
    keywords: dict[str, ast.expr] = {}
    rest = list(given)
    while rest and rest[-1][1] and rest[-1][1] not in keywords:
        _, keyword, tree = rest.pop()
        keywords = {keyword: tree} | keywords
    args = [r_call("named", name, tree) if name else tree for name, _, tree in rest]
    return python.call(function, args, keywords.items())


def keyword_for(name: str, function: Expr, context: Context) -> str:
    """The keyword by which a name surely reaches the function, whichever that turns out to be."""
    callees = context.facts.callees
    found = callees.functions(function)
    for scope in callees.scopes_of(function):
        if name in scope.formal_names and not found.is_open:
            return context.names.of(scope.variables[name])
    for entry in found.entries:
        parameters = parameters_of(entry.function)
        if python_name(name) in (*parameters.before, *parameters.after) and not found.is_open:
            return python_name(name)
    takes_it = any(name in scope.formal_names for scope in callees.scopes_of(function))
    return (
        name if is_keyword_name(name) and (takes_it or not (found.entries or found.is_open)) else ""
    )


def own_call(call: Call, context: Context) -> Code:
    callee, callees = call.parts[0], context.facts.callees
    function = lower_expression(callee, context).tree
    if call in context.facts.effects.guarded and not _is_surely_a_function(callee):
        function = r_call("applicable", function)
    targets = [*callees.direct(call), *callees.dispatched(call)]
    found = callees.functions(callee)
    is_known = len(targets) == 1 and not found.is_open and not found.entries
    formals = formals_for(targets[0], call.arguments) if is_known else None
    has_dots = any(each.value.node.is_dots for each in call.arguments)
    may_misfit = any(formals_for(scope, call.arguments) is None for scope in found.scopes)
    if call.passes_code or (may_misfit and not has_dots):
        function = with_site(function, call, context)
    order = in_python_order(call, targets)
    keywords = (
        _keywords(call, order, targets[0], formals, context) if formals and not has_dots else {}
    )
    given = []
    for passed in order:
        tree = argument(passed, context).tree
        keyword = keywords.get(passed) or (
            passed.name and keyword_for(passed.name, callee, context)
        )
        given.append((passed.name, keyword, tree))
    return Code(assembled(function, given))


def _is_surely_a_function(callee: Expr) -> bool:
    """A name in the place of a function finds one, or else fails with R's error."""
    while isinstance(callee, ir.Bracket):
        callee = callee.parts[0]
    return isinstance(callee, ir.Function) or (isinstance(callee, Read) and callee.wants_function)


def _keywords(
    call: Call, order: list[Passed], scope: Scope, formals: list[ir.Variable], context: Context
) -> dict[Passed, str]:
    """Full names for the arguments that R matches by name, or by position after such a name."""
    taken = dict(zip(call.arguments, formals, strict=True))
    found, is_shifted = {}, False
    goes_to_dots = any(variable.is_dots for variable in formals)
    for position, passed in enumerate(order):
        variable = taken[passed]
        is_shifted |= not goes_to_dots and scope.formals.index(variable) != position
        if not variable.is_dots and (passed.name or is_shifted):
            found[passed] = context.names.of(variable)
    return found
