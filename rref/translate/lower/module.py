"""A whole script as Python, statement by statement."""

import ast
import re

from pyimpl.language.parser import Program
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.search_path import CONSTANTS
from pyimpl.runtime.traits import Effects
from rref.translate import ir
from rref.translate.analyse.facts import Facts
from rref.translate.lower import python
from rref.translate.lower.context import PRINT, TRAILING, Context
from rref.translate.lower.reads import inherited_value
from rref.translate.lower.statements import statement
from rref.translate.spellings import PRINT as PRINTING
from rref.translate.translation import Statement, Translation


def lower(facts: Facts, program: Program) -> Translation:
    context, top = Context(facts, program), facts.module.top
    starts = _first_mentions(facts.module)
    statements = []
    for index, (expr, source) in enumerate(zip(top.body, program.sources, strict=True)):
        context.catch_up(program.statements[index].line)
        comments, context.statements = context.statements, []
        for variable in starts.get(index, ()):
            if (start := inherited_value(variable, context)) is not None:
                context.preamble.append(python.assignment(context.target(variable), start))
        if _shows_a_function(expr, facts):
            context.note(expr.node, "dropped: it shows a function's R code")
        else:
            statement(expr, context, PRINT)
        text, origins = _source([*comments, *context.preamble, *context.statements], context)
        refusals = list(dict.fromkeys(context.refusals))
        statements.append(
            Statement(program.statements[index], source, text, origins, refusals, context.notes)
        )
        context.statements, context.preamble, context.refusals, context.notes = [], [], [], []
        context.refused_inside = 0
    context.catch_up(len(program.lines) + 1)
    variables = [
        v for v in (*top.variables.values(), *context.data_sets.values()) if not v.is_temporary
    ]
    names = {variable.name: context.names.of(variable) for variable in variables}
    draws = any(call.entry and Effects.DRAWS in call.entry.effects for call in facts.module.calls)
    return Translation(
        _opening(top, names), statements, _source(context.statements, context)[0], names, draws
    )


def _first_mentions(module: ir.Module) -> dict[int, list[ir.Variable]]:
    """For each top-level statement, the script's variables that no earlier one reads or assigns."""
    indices = {expr: index for index, root in enumerate(module.top.body) for expr in root.walk()}
    first: dict[ir.Variable, int] = {}
    for expr in module.expressions:
        index = indices.get(expr, expr.scope.index)
        found = [each.variable for each in expr.candidates] if isinstance(expr, ir.Read) else []
        for variable in [expr.variable] if isinstance(expr, ir.Assign | ir.Loop) else found:
            if variable is not None and variable.scope is module.top:
                first[variable] = min(index, first.get(variable, index))
    starts: dict[int, list[ir.Variable]] = {}
    for variable, index in first.items():
        starts.setdefault(index, []).append(variable)
    return starts


def _shows_a_function(expr: ir.Expr, facts: Facts) -> bool:
    is_printed = isinstance(expr, ir.Call) and expr.entry is PRINTING and len(expr.parts) == 1
    if not isinstance(shown := expr.parts[0] if is_printed else expr, ir.Read) or shown.asks:
        return False
    values = [definition.value for each in shown.candidates for definition in each.definitions]
    return all(isinstance(value, ir.Function) for value in values) and bool(
        values or facts.callees.functions(shown).entries
    )


def _opening(top: ir.Scope, names: dict[str, str]) -> str:
    if not top.is_open:
        return ""
    listed = [
        (ours, name)
        for name, ours in names.items()
        if ours != name or name in FUNCTIONS or name in CONSTANTS
    ]
    made = python.call(python.r_name("script"), [python.call(python.name("globals"), [])], listed)
    return ast.unparse(python.assignment(python.name("script"), made))


def _source(statements: list[ast.stmt], context: Context) -> tuple[str, list[int]]:
    """The statements' text, and for each of its lines the line of the script that it ports."""
    module = ast.Module(statements, [])
    text = "\n".join(ast.unparse(each) for each in statements)
    text = re.sub(rf"\n *{re.escape(TRAILING)}", "  ", text)
    origins = [0] * (text.count("\n") + 1)
    try:
        written = _statements_in(ast.parse(text))
    except SyntaxError:
        # Emitting reports it.
        return text, origins
    for made, parsed in zip(_statements_in(module), written, strict=True):
        start = min(each.lineno for each in (parsed, *getattr(parsed, "decorator_list", ())))
        end = (
            parsed.lineno
            if hasattr(parsed, "body") or isinstance(parsed, ast.Match)
            else parsed.end_lineno or 0
        )
        origins[start - 1 : end] = [context.origins.get(made, 0)] * (end - start + 1)
    return text, origins


def _statements_in(tree: ast.AST) -> list[ast.stmt]:
    return [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and not python.is_comment(node)
    ]
