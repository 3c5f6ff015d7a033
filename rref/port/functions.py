"""R's functions as `def` and `lambda`."""

from rref.port import symbols
from rref.port.code import Code, Level
from rref.port.context import Context
from rref.port.expressions import expression
from rref.port.scope import Scope, literal_value, read_before_assigned
from rref.port.statements import LEAVE, Sink, statement
from rref.port.syntax import Argument, Node, symbols_in, walk
from rref.port.visibility import of_function

_NEEDS_A_DEF = (
    "{",
    "<-",
    "<<-",
    "for",
    "while",
    "repeat",
    "return",
    "switch",
    "try",
    "suppressWarnings",
)


def function(context: Context, node: Node, name: str | None) -> Code:
    """Write a `def` for the variable `name`. Without one, a lambda if that will do."""
    *formals, (_, body) = node.arguments
    statements = body.operands if body.calls("{") else [body]
    names = [formal for formal, _ in formals if formal != "..."]
    python = context.variable(name) if name else ""
    outer, returning = context.scope, context.returning
    context.scope = Scope(statements, outer, names)
    context.returning = of_function(context, node) is None
    if name is None and len(statements) == 1 and _fits_a_lambda(context, formals, statements[0]):
        result = expression(context, statements[0]).as_value().text
        code = Code(f"lambda {', '.join(map(context.variable, names))}: {result}", Level.LAMBDA)
    else:
        code = Code(python or context.names.fresh("function"))
        _define(context, code.text, formals, statements, node)
    context.scope, context.returning = outer, returning
    return code


def _fits_a_lambda(context: Context, formals: list[Argument], body: Node) -> bool:
    plain = all(name != "..." and default.kind == "empty" for name, default in formals)
    return plain and not any(
        part.kind == "function"
        or part.calls(*_NEEDS_A_DEF, "replicate", "tryCatch", "missing")
        or (part.kind == "call" and symbols.returns_axes(part.name))
        for part in walk(body)
    )


def _define(
    context: Context, name: str, formals: list[Argument], body: list[Node], node: Node
) -> None:
    asked = {
        p.operands[0].name for s in body for p in walk(s) if p.calls("missing") and p.arguments
    }
    late = {n: d for n, d in formals if d.kind != "empty" and not _is_constant(context, d)}
    for formal, default in formals:
        if formal in asked and default.kind != "empty":
            context.refuse(default, f"`missing` of {formal}, which has a default")
    context.write("@r.function")
    with context.block(f"def {name}({', '.join(_parameters(context, formals, asked, late))})"):
        _declare_outer_variables(context, [*late.values(), *body])
        for position, part in enumerate(body):
            _fill_defaults(context, late, part, body[position:])
            last = position == len(body) - 1
            statement(
                context, part, Sink("return", mixed=bool(context.returning)) if last else LEAVE
            )
        context.catch_up(node.last_line)


def _is_constant(context: Context, default: Node) -> bool:
    """Whether the default may stand in the signature, where Python evaluates it once."""
    if default.calls("c", "-", "/", "*", "^", "(", ":"):
        return all(_is_constant(context, part) for part in default.operands)
    is_logical = (
        default.kind == "symbol"
        and default.name in "TF"
        and context.scope.owner(default.name) is None
    )
    return (
        is_logical or literal_value(default) is not None or default.kind in ("constant", "integer")
    )


def _parameters(
    context: Context, formals: list[Argument], asked: set[str], late: dict[str, Node]
) -> list[str]:
    parameters, optional = [], False
    for name, default in formals:
        if name == "...":
            parameters.append("*args")
        elif default.kind != "empty" and name not in late:
            parameters.append(f"{context.variable(name)}={expression(context, default).text}")
        else:
            parameters.append(
                context.variable(name) + "=r.MISSING" * (optional or name in asked or name in late)
            )
        optional |= "=" in parameters[-1]
    return parameters + ["**kwargs"] * ("*args" in parameters)


def _declare_outer_variables(context: Context, body: list[Node]) -> None:
    scope, parent = context.scope, context.scope.parent
    assert parent is not None
    for name in [name for name in scope.outer_assigned if name not in scope.assigned]:
        owner = parent.owner(name) or context.top
        context.write(
            f"{'global' if owner is context.top else 'nonlocal'} {context.variable(name, owner)}"
        )
        if owner is context.top:
            context.top.defined.setdefault(name, None)
    # Until a function assigns a variable, R reads the outer one of that name.
    early: dict[str, None] = {}
    assigned = set(scope.formals)
    for part in body:
        read_before_assigned(part, assigned, early)
    context.scope = parent
    starts = {
        name: expression(context, Node("symbol", name))
        for name in early
        if name in scope.assigned
        and (
            symbols.is_defined(context, name)
            or name in symbols.outside_values()
            or _set_later(context, scope, name)
        )
    }
    context.scope = scope
    for name, start in starts.items():
        scope.renamed[name] = context.names.fresh(f"local_{name}")
        scope.assigned[name].append(None)
        value = start.as_value()
        context.write(f"{scope.renamed[name]} = {value.text}{'.copy()' * bool(value.sources)}")


def _set_later(context: Context, scope: Scope, name: str) -> bool:
    """Whether a global that does not exist yet is surely meant: the function only updates it."""
    in_place = name in scope.changed_in_place
    updates = all(in_place if v is None else name in symbols_in(v) for v in scope.assigned[name])
    return updates and name in context.top.assigned


def _fill_defaults(context: Context, late: dict[str, Node], part: Node, rest: list[Node]) -> None:
    """R evaluates a default when the argument is first used, among the locals of that moment."""
    for name in symbols_in(part) + [p.name for p in walk(part) if p.kind == "call"]:
        if (default := late.pop(name, None)) is None:
            continue
        _fill_defaults(context, late, default, rest)
        changed = Scope(rest, context.scope).assigned.keys() & set(symbols_in(default))
        if changed and part.calls("if", "for", "while", "repeat", "{"):
            context.refuse(
                default, f"a default that uses {min(changed)}, which changes before it is needed"
            )
        with context.block(f"if {context.variable(name)} is r.MISSING"):
            statement(context, default, Sink("assign", Node("symbol", name)))
