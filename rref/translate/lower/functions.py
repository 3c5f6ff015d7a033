"""R's functions, and code among a table's columns, as `def` and `lambda`."""

import ast

from pyimpl.runtime import roles
from pyimpl.runtime.traits import Shape
from pyimpl.values.names import python_name
from rref.translate import ir
from rref.translate.analyse.callees import is_called_by_library, passed_as
from rref.translate.analyse.laziness import is_simple_default
from rref.translate.ir import Read, Scope, Variable
from rref.translate.lower import python
from rref.translate.lower.context import (
    LEAVE,
    Context,
    PythonFunction,
    Sink,
    lower_expression,
    lower_statement,
)
from rref.translate.lower.python import Code, r_call, r_name
from rref.translate.lower.reads import inherited_value, unforced
from rref.translate.lower.thunks import lone_result, thunk

Parameter = tuple[str, ast.expr | None]


@lower_expression.register
def _function(expr: ir.Function, context: Context) -> Code:
    passed, parent = passed_as(expr), expr.parent
    hint = passed.name if passed and passed.name else "anonymous"
    if isinstance(parent, ir.Call) and passed is None:
        hint = "local"
    elif formals := [each for each in expr.scope.formals if each.default is expr]:
        hint = f"default_{formals[0].name}"
    elif parent is None or isinstance(parent, ir.Block | ir.Jump):
        hint = "result"
    elif isinstance(parent, ir.Assign):
        hint = (
            parent.place.parts[-1].node.word
            if parent.place and parent.place.parts[-1].node.word
            else parent.variable.name
        )
    return Code(function_value(expr, context, hint, gets_only_values=False))


def function_value(
    expr: ir.Function, context: Context, hint: str, gets_only_values: bool
) -> ast.expr:
    """A lambda if that will do, and else a `def` just above, whose name comes from `hint`."""
    scope = expr.inner
    may_be_lambda = (gets_only_values and is_called_by_library(expr)) or scope.kind == "mask"
    parameters, body = _parts(scope, context, may_be_lambda)
    settings = _settings(scope, context)
    is_plain_def = not (
        settings or scope.uses_call or scope.reads_code or scope in context.left_by_exception
    )
    has_defaults = scope.kind != "mask" and (parameters.defaults or parameters.vararg)
    result = lone_result(body)
    if (
        may_be_lambda
        and is_plain_def
        and not has_defaults
        and result is not None
        and not _has_walrus(result)
    ):
        if (
            scope.kind == "mask"
            and not scope.formals
            and context.facts.shapes.has(scope.body[0], Shape.DATA)
            and not _passes_visibility(expr)
        ):
            return result
        return ast.Lambda(parameters, result)
    name = context.names.helper(hint)
    context.write(python.definition(name, parameters, body, [_decorator(settings)]))
    context.hoistable.add(context.statements[-1])
    return python.name(name)


def _has_walrus(tree: ast.expr) -> bool:
    return any(isinstance(part, ast.NamedExpr) for part in ast.walk(tree))


def _passes_visibility(mask: ir.Function) -> bool:
    return (
        isinstance(mask.parent, ir.Call)
        and mask.parent.entry is not None
        and mask.parent.entry.invisible is None
    )


def define(expr: ir.Function, variable: Variable, context: Context) -> None:
    """Write the `def` that gives a variable this function."""
    parameters, body = _parts(expr.inner, context, is_compact=False)
    decorators = [*registrations(variable, context), _decorator(_settings(expr.inner, context))]
    context.write(python.definition(context.target(variable).id, parameters, body, decorators))


def registrations(variable: Variable, context: Context) -> list[ast.expr]:
    """The decorators that make a variable's function the S3 method that its name says."""
    callees, found = context.facts.callees, []
    for generic, class_ in callees.registered.get(variable, ()):
        if variable.scope.kind == "top" or generic in callees.generic_of.values():
            found.append(r_call("method", generic, class_))
        elif class_ in context.facts.module.words:
            place = next(each.value.node for each in variable.definitions if each.value is not None)
            context.refuse(place, f"a method of {generic} that is local to a function")
    return list(found)


def _decorator(settings: dict[str, ast.expr]) -> ast.expr:
    return r_call("function", **settings) if settings else r_name("function")


def _settings(scope: Scope, context: Context) -> dict[str, ast.expr]:
    spelled = {variable: context.names.of(variable) for variable in scope.formals}
    lazy = [
        "..." if v.is_dots else name
        for v, name in spelled.items()
        if v.takes_promises or (v.is_asked and not v.is_dots)
    ]
    shows_names = scope.reads_code or (scope.is_open and scope.kind != "mask")
    names = {
        name: v.name
        for v, name in spelled.items()
        if not v.is_dots
        and name != v.name
        and (
            shows_names
            or name not in (python_name(v.name), f"{python_name(v.name)}_")
            or v.is_omitted
            or _has_twin(v, scope)
        )
    }
    found: dict[str, ast.expr] = {}
    if lazy:
        found["lazy"] = ast.List([ast.Constant(name) for name in lazy])
    if names:
        found["names"] = ast.Dict(
            [ast.Constant(name) for name in names], [ast.Constant(name) for name in names.values()]
        )
    if scope.keeps_definition and scope.parent is not None:
        found["env"] = context.environment(scope.parent)
    return found


def _has_twin(variable: Variable, scope: Scope) -> bool:
    """Whether Python spells another formal alike."""
    twins = sum(python_name(each.name) == python_name(variable.name) for each in scope.formals)
    return twins > 1


def _parts(
    scope: Scope, context: Context, is_compact: bool
) -> tuple[ast.arguments, list[ast.stmt]]:
    parameters, function = _parameters(scope, context), PythonFunction(scope)
    with context.inside(function) as body:
        _write_opening(scope, context)
        passed = passed_as(scope.made) if scope.made else None
        role = passed.slot.role if passed and passed.slot else None
        if isinstance(role, roles.Masked) and role.view == "assignments":
            lower_statement(scope.body[0], context, LEAVE)
            context.write(ast.Return(_assigned_variables(scope, context)))
        else:
            lower_statement(scope.body[0], context, Sink("return", is_compact=is_compact))
    # `nonlocal` and a frame need the variable to be declared, and this gives it no value.
    for variable in scope.variables.values():
        is_shared = variable in context.assigned_elsewhere or scope.is_open
        if is_shared and variable not in function.bound and variable not in scope.formals:
            body.insert(
                0, ast.AnnAssign(python.name(context.names.of(variable)), r_name("Value"), None, 1)
            )
    return parameters, body


def _parameters(scope: Scope, context: Context) -> ast.arguments:
    if scope.kind == "mask":
        columns = [
            (
                context.names.of(v),
                unforced(v.default, context) if isinstance(v.default, Read) else None,
            )
            for v in scope.formals
        ]
        return python.signature(sorted(columns, key=lambda column: column[1] is not None))
    before: list[Parameter] = []
    after: list[Parameter] = []
    rest = ""
    for variable in scope.formals:
        if variable.is_dots:
            rest = context.names.of(variable)
            continue
        default: ast.expr | None = None
        if variable.default is not None:
            is_simple = is_simple_default(variable, context.facts.effects)
            default = (
                lower_expression(variable.default, context).tree if is_simple else r_name("MISSING")
            )
        elif variable.is_omitted or (not rest and before and before[-1][1] is not None):
            default = r_name("ABSENT")
        (after if rest else before).append((context.names.of(variable), default))
    return python.signature(before, rest, after)


def _write_opening(scope: Scope, context: Context) -> None:
    """What is done before the body: outer values, defaults and the frame."""
    for variable in scope.variables.values():
        if (start := inherited_value(variable, context)) is not None:
            context.write(python.assignment(context.target(variable), start))
    computed = [
        (v, v.default)
        for v in scope.formals
        if v.default is not None
        and scope.kind != "mask"
        and not is_simple_default(v, context.facts.effects)
    ]
    for variable, default in computed:
        if variable.has_lazy_default:
            promise = r_call(
                "default",
                context.target(variable),
                thunk(default, context, f"default_{variable.name}"),
            )
            context.write(python.assignment(context.target(variable), promise))
        else:
            with context.block() as body, context.coming_from(default.node.line):
                value = lower_expression(default, context).as_value()
                is_held = (variable.is_mutated and (value.sources or value.is_shared)) or any(
                    v.is_mutated for v in value.sources
                )
                context.write(
                    python.assignment(
                        context.target(variable), (value.copied() if is_held else value).tree
                    )
                )
            is_missing = ast.Compare(context.target(variable), [ast.Is()], [r_name("MISSING")])
            context.write(ast.If(is_missing, body, []))
    if scope.is_open and scope.parent is not None:
        own = {context.names.of(v): v.name for v in scope.variables.values() if not v.is_temporary}
        view = [python.function_of_nothing(ast.Tuple(list(map(python.name, own))))] if own else []
        respelled = [
            (name, r_spelling)
            for name, r_spelling in own.items()
            if r_spelling not in (name, "...")
        ]
        frame = python.call(
            r_name("frame_of"), [context.environment(scope.parent), *view], respelled
        )
        context.write(python.assignment(context.environment(scope), frame))


def _assigned_variables(scope: Scope, context: Context) -> ast.expr:
    """The variables that a mask assigns, in the order in which it first does."""
    statements = scope.body[0].parts if isinstance(scope.body[0], ir.Block) else scope.body
    direct = [
        part
        for each in statements
        for part in (each.parts if isinstance(each, ir.Block) else [each])
    ]
    sure = {
        each.variable: None
        for each in direct
        if isinstance(each, ir.Assign) and each.variable.scope is scope
    }
    assigned = [
        v for v in scope.variables.values() if any(d.kind != "parameter" for d in v.definitions)
    ]
    if not set(assigned) <= set(sure) or any(
        isinstance(part, ir.Remove) for part in scope.body[0].walk()
    ):
        context.refuse(scope.body[0].node, "columns that are made only on a condition, or removed")
    kept = [variable for variable in sure if not variable.is_temporary]
    return ast.Dict(
        [ast.Constant(v.name) for v in kept], [python.name(context.names.of(v)) for v in kept]
    )
