"""R's functions as `def` and `lambda`."""

from rref.port import symbols
from rref.port.code import Code, Level
from rref.port.context import Context
from rref.port.expressions import STATEMENTS, expression
from rref.port.scope import Scope, literal_value, quoted_formals, read_before_assigned
from rref.port.statements import LEAVE, Sink, statement
from rref.port.syntax import Argument, Node, symbols_in, walk
from rref.port.visibility import of_function

_NEEDS_A_DEF = ("{", "<-", "return", "try", "deparse", *STATEMENTS)


def function(context: Context, node: Node, name: str | None, marked: bool = False) -> Code:
    """Write a `def` for the variable `name`. Without one, a lambda if that will do.

    With `marked`, an invisible result says so even if all of them are.
    """
    *formals, (_, body) = node.arguments
    statements = body.operands if body.calls("{") else [body]
    names = [formal for formal, _ in formals if formal != "..."]
    python = context.variable(name) if name else ""
    outer, returning = context.scope, context.returning
    context.scope = Scope(statements, outer, names)
    context.scope.defaults = {n: default for n, default in formals if default.kind != "empty"}
    context.scope.tables_outside = len(context.tables)
    visible = of_function(context, node)
    context.returning = visible is None or (marked and not visible)
    is_short = name is None and len(statements) == 1 and not (marked and context.returning)
    if is_short and _fits_a_lambda(context, formals, statements[0]):
        result = expression(context, statements[0]).as_value().text
        code = Code(f"lambda {', '.join(map(context.variable, names))}: {result}", Level.LAMBDA)
    else:
        code = Code(python or context.names.fresh("function"))
        _define(context, code.text, formals, statements, node)
    context.scope, context.returning = outer, returning
    return code


def in_place(context: Context, node: Node, marked: bool = False) -> Code:
    """Write a `def` that runs this code on the variables of the scope in which it stands."""
    if _jumps_out(node):
        return context.refuse(node, "`return`, `break` or `next` out of an expression")
    scope, inner = context.scope, Scope([node], context.scope)
    local = [*inner.assigned, *(inner.outer_assigned if scope is context.top else ())]
    if scope is not context.top and not scope.is_shared:
        # `nonlocal` needs the variable to be declared, and this gives it no value.
        for name in (name for name in local if name not in scope.formals):
            context.write(f"{context.variable(name)}: r.Value")
    code = Code(context.names.fresh("block"))
    context.write("@r.function")
    was_shared, scope.is_shared = scope.is_shared, True
    with context.block(f"def {code.text}()"):
        for name in dict.fromkeys([*local, *inner.outer_assigned]):
            is_global = (scope.owner(name) or context.top) is context.top
            context.write(f"{'global' if is_global else 'nonlocal'} {context.variable(name)}")
        statement(context, node, Sink("return", mixed=marked))
    scope.is_shared = was_shared
    return code


def _jumps_out(node: Node, in_loop: bool = False) -> bool:
    if node.calls("return") or (node.calls("break", "next") and not in_loop):
        return True
    in_loop |= node.calls("for", "while", "repeat")
    return node.kind == "call" and any(_jumps_out(part, in_loop) for part in node.operands)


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
    parameters = _parameters(context, formals, asked, late)
    if quoted := [f"{context.code_parameter(n)}=r.MISSING" for n in quoted_formals(node)]:
        has_dots = "*args" in parameters
        parameters = (
            [*parameters[:-1], *quoted, "**kwargs"] if has_dots else [*parameters, "*", *quoted]
        )
    context.write("@r.function")
    with context.block(f"def {name}({', '.join(parameters)})"):
        _declare_outer_variables(context, [*late.values(), *body])
        _write_body(context, body, late)
        context.catch_up(node.last_line)


def _write_body(context: Context, body: list[Node], late: dict[str, Node]) -> None:
    # A second `on.exit` replaces the first or runs after it, and `finally` does neither.
    has_one_exit = sum(p.calls("on.exit") for part in body for p in walk(part)) == 1
    for position, part in enumerate(body):
        _fill_defaults(context, late, part, body[position:])
        last = position == len(body) - 1
        if part.calls("on.exit") and has_one_exit and part.arguments and not last:
            with context.block("try"):
                _write_body(context, body[position + 1 :], late)
            with context.block("finally"):
                statement(context, part.argument("expr") or part.operands[0], LEAVE)
            return
        statement(context, part, Sink("return", mixed=bool(context.returning)) if last else LEAVE)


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
