"""Calls of pyimpl's functions, by what each one declares."""

import ast
import math

from pyimpl import r
from pyimpl.language.deparse import deparse, label_of
from pyimpl.runtime import roles
from pyimpl.runtime.binding import is_unused_in_r, parameters_of
from pyimpl.runtime.planning import Plan, matched_call
from pyimpl.runtime.traits import Effects, Shape
from pyimpl.runtime.written import Code as Label
from pyimpl.values.arguments import MISSING
from pyimpl.values.names import is_keyword_name
from pyimpl.values.r_facts import facts_of
from rref.translate import ir
from rref.translate.analyse.effects import conflict
from rref.translate.ir import NO_EFFECT, Call, Effect, Passed, Read
from rref.translate.lower import operators, python, subscripts
from rref.translate.lower.arguments import (
    argument,
    assembled,
    keyword_for,
    operand,
    own_call,
    with_site,
)
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.expressions import code_text
from rref.translate.lower.functions import function_value
from rref.translate.lower.python import Code, r_call, r_name
from rref.translate.lower.reads import function_read, library_function, variable_for_function
from rref.translate.lower.thunks import thunk

Given = tuple[str, str, ast.expr]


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
    function, given = _function(call, call.plan, context), _arguments(call, call.plan, context)
    made = _with_labels(assembled(function, given))
    _keep_rows(made, call)
    made.keywords += (python.keyword(*pair) for pair in _implied(call, call.plan, context))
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
    if call.passes_code or quotes_itself or _quotes_unused(plan, context):
        return with_site(function, call, context)
    return function


def _quotes_unused(plan: Plan, context: Context) -> bool:
    """R's warning or error for an argument that is not used quotes its code."""
    if plan.entry.unused == "ignored" or context.facts.callees.has_methods(plan.entry):
        return False
    return any(not slot.parameter for slot in plan.slots)


def _arguments(call: Call, plan: Plan, context: Context) -> list[Given]:
    entry, parameters = plan.entry, parameters_of(plan.entry.function)
    has_methods = context.facts.callees.has_methods(entry)
    passes_dots = any(each.slot is None for each in call.arguments)
    is_as_written = passes_dots or has_methods or any(each.is_lazy for each in call.arguments)
    is_as_written |= _quotes_unused(plan, context)
    ordered = call.arguments if is_as_written else _in_order(call, plan, context)
    as_named = _labels_can_be_names(call, context)
    given: list[Given] = []
    for passed in ordered:
        slot = passed.slot
        if slot is None:
            given.append(("", "", _dots(passed, plan, context)))
            continue
        if not slot.parameter and not has_methods and not _can_be_passed(passed, plan, context):
            continue
        name, keyword, tree = (
            slot.label or passed.name,
            slot.keyword,
            _value(passed, call, plan, context),
        )
        if isinstance(name, Label):
            is_free = name not in (*parameters.before, *parameters.after)
            name = (
                ""
                if _needs_no_label(passed, context)
                else str(name)
                if as_named and is_free
                else name
            )
            keyword = name if not isinstance(name, Label) and is_keyword_name(name) else ""
        elif is_as_written:
            is_own = slot.parameter == keyword and (not passes_dots or keyword in parameters.after)
            is_kept = slot.parameter == parameters.other and not has_methods
            name, keyword = (
                passed.name,
                keyword if name and (is_own or is_kept) and not passed.is_lazy else "",
            )
        elif not slot.parameter:
            keyword = ""
        elif not keyword:
            name = slot.label
        if (
            keyword
            and slot.parameter == parameters.other
            and entry.passes_on
            and entry.unused != "named"
        ):
            function = next(
                (
                    each.value
                    for each in call.arguments
                    if each.slot and isinstance(each.slot.role, roles.Called)
                ),
                None,
            )
            keyword = (function and keyword_for(name, function, context)) or keyword
        given.append((name, keyword, tree))
    # Whatever the function must match as it runs goes before its keywords.
    return (
        given
        if is_as_written or parameters.keeps_names
        else sorted(given, key=lambda each: bool(each[1]))
    )


def _in_order(call: Call, plan: Plan, context: Context) -> list[Passed]:
    """Where it matters, a function of R's evaluates its arguments in the order of its formals."""
    by_number = {each.slot.number: each for each in call.arguments if each.slot is not None}
    ordered = [by_number[slot.number] for slot in plan.slots]
    effects = [context.facts.effects.of(each.value) for each in ordered]
    if not any(
        conflict(a, b, False)
        for i, a in enumerate(effects)
        if a & ~Effect.FAILS
        for b in effects[:i] + effects[i + 1 :]
    ):
        return ordered
    names = list(plan.entry.parameters)
    by_keyword = [each for each in ordered if each.slot and each.slot.keyword in names]
    by_keyword.sort(key=lambda each: names.index(each.slot.keyword if each.slot else ""))
    return [each for each in ordered if each not in by_keyword] + by_keyword


def _dots(passed: Passed, plan: Plan, context: Context) -> ast.expr:
    role = plan.entry.roles.get(parameters_of(plan.entry.function).rest)
    if _dots_may_be_masked(plan, context):
        what = f"`...` in {plan.entry.r_name}, where it may hold code about a table's columns"
        return context.refuse(passed.value.node, what).tree
    if not isinstance(role, roles.NamedByCode):
        return argument(passed, context).tree
    settings = {"any_code": ast.Constant(True)} if role.any_code else {}
    return ast.Starred(
        r_call("written_dots", lower_expression(passed.value, context).tree, **settings)
    )


def _dots_may_be_masked(plan: Plan, context: Context) -> bool:
    """Whether `...` may fill a parameter that R evaluates among the columns of a table."""
    entry, parameters = plan.entry, parameters_of(plan.entry.function)
    filled = {slot.parameter for slot in plan.slots}
    masked = {name for name, role in entry.roles.items() if isinstance(role, roles.Masked)}
    if masked & {parameters.rest, parameters.other, *(set(parameters.before[:2]) - filled)}:
        return True
    own_calls = (call for call in context.facts.module.calls if call.plan is None)
    names = (each.name for call in own_calls for each in call.arguments if each.name)
    return bool(masked) and any(m.startswith(name) for name in names for m in masked - filled)


def _can_be_passed(passed: Passed, plan: Plan, context: Context) -> bool:
    """An argument that has no parameter is refused or dropped, or gets R's warning or error."""
    entry, keyword = plan.entry, passed.slot.keyword if passed.slot else ""
    is_unused = not keyword or is_unused_in_r(entry, keyword)
    if is_unused and entry.unused == "warned" and keyword:
        return True
    formals = facts_of(entry.r_name).formals
    if is_unused and "..." not in formals and (keyword or len(plan.slots) > len(formals)):
        return True
    if not is_unused or entry.unused != "ignored":
        what = f"the argument {passed.name} of" if passed.name else "this call of"
        context.refuse(passed.value.node, f"{what} {entry.r_name}")
    return False


def _needs_no_label(passed: Passed, context: Context) -> bool:
    """A list brings its own names to a table, and a data frame to anything."""
    role, shape = passed.slot and passed.slot.role, context.facts.shapes.of(passed.value).shape
    return Shape.FLAT_COLUMNS in shape or (
        isinstance(role, roles.NamedByCode) and role.any_code and Shape.LIST in shape
    )


def _labels_can_be_names(call: Call, context: Context) -> bool:
    shapes = context.facts.shapes
    for passed in call.arguments:
        slot = passed.slot
        if slot is None:
            return False
        if isinstance(slot.role, roles.NamedByCode) and slot.role.as_if_named == "no frame":
            return all(
                each.slot is not None
                and each.slot.parameter != each.slot.keyword
                and shapes.has(each.value, Shape.NO_FRAME)
                for each in call.arguments
            )
        if (
            isinstance(slot.label, Label)
            and not _needs_no_label(passed, context)
            and not (shapes.has(passed.value, Shape.FLAT) and is_keyword_name(slot.label))
        ):
            return False
    return True


def _with_labels(made: ast.Call) -> ast.Call:
    """Gather the arguments that R labels by their code into calls of `written`."""
    args: list[ast.expr] = []
    group: dict[str, ast.expr] = {}
    for tree in (*made.args, None):
        label = (
            tree.args[0].value
            if isinstance(tree, ast.Call) and tree.args and isinstance(tree.args[0], ast.Constant)
            else None
        )
        if group and (not isinstance(label, Label) or label in group):
            args.append(ast.Starred(python.call(r_name("written"), [], group.items())))
            group = {}
        if isinstance(label, Label) and isinstance(tree, ast.Call):
            group[str(label)] = tree.args[1]
        elif tree is not None:
            args.append(tree)
    return ast.Call(made.func, args, made.keywords)


def _value(passed: Passed, call: Call, plan: Plan, context: Context) -> ast.expr:
    assert passed.slot is not None
    value, role = passed.value, passed.slot.role
    parameter = plan.entry.parameters.get(passed.slot.parameter)
    words = plan.entry.python_name, passed.slot.keyword or passed.slot.parameter
    hint = "_".join(word.rstrip("_") for word in words).lower()
    if isinstance(role, roles.Quoted):
        return ast.Constant(code_text(value.node))
    if value.node.kind == "empty":
        return _default(parameter and parameter.default)
    if isinstance(value, ir.Verbatim):
        return ast.Constant(label_of(value.node))
    if (
        isinstance(value, ir.Function)
        and role is not None
        and (
            value.node.kind != "function"
            or not isinstance(role, roles.Deferred)
            or role.runs == "repeatedly"
        )
    ):
        return function_value(value, context, hint, _gets_only_values(call, plan))
    if isinstance(role, roles.Called) and isinstance(value, Read):
        return function_read(value, context, takes_name=True).tree
    if isinstance(role, roles.Deferred) and (
        role.always or not _can_be_first(value, role, call, context)
    ):
        return thunk(value, context, hint)
    given = (
        subscripts.if_given(value, context) if parameter and parameter.default is MISSING else None
    )
    return given or argument(passed, context).tree


def _gets_only_values(call: Call, plan: Plan) -> bool:
    """Whether a function that the call is given gets no arguments but the library's own."""
    parameters = parameters_of(plan.entry.function)
    extra = (
        each.slot is None
        or (each.slot.parameter in (parameters.rest, parameters.other) and each.slot.role is None)
        for each in call.arguments
    )
    return Effects.SPREADS not in plan.entry.effects and not (plan.entry.passes_on and any(extra))


def _can_be_first(value: ir.Expr, role: roles.Deferred, call: Call, context: Context) -> bool:
    effects = context.facts.effects
    is_sure = role.runs == "surely" and call not in effects.guarded
    harmless = Effect.READS | (Effect.FAILS if is_sure else NO_EFFECT)
    return not effects.of(value) & ~harmless and Effect.WRITES not in effects.of(call)


def _default(default: object) -> ast.expr:
    """What stands for an argument that is left empty, as in `matrix(, 2, 2)`."""
    if isinstance(default, float) and math.isnan(default):
        return r_name("NA")
    if isinstance(default, bool | int | float | str | None):
        return ast.Constant(default)
    return r_name(next((name for name in r.__all__ if getattr(r, name) is default), "MISSING"))


def _implied(call: Call, plan: Plan, context: Context) -> list[tuple[str, ast.expr]]:
    """What R's function finds out for itself."""
    entry, found = plan.entry, list[tuple[str, ast.expr]]()
    has_methods = context.facts.callees.has_methods(entry)

    def label(text: str) -> ast.expr:
        return r_call("label", text) if has_methods else ast.Constant(text)

    found += ((keyword, label(label_of(node))) for keyword, node in plan.labels.items())
    if call.passes_caller and plan.caller:
        found.append((plan.caller, context.environment(call.scope)))
    if call.keeps_call and isinstance(role := entry.roles[plan.call], roles.CallText):
        text = deparse(matched_call(entry, call.node))
        found.append(
            (
                plan.call,
                r_call("quote", text, env=context.environment(call.scope))
                if role.evaluated
                else label(text),
            )
        )
    for name, other in entry.roles.items():
        if isinstance(other, roles.Attached) and other.package in context.packages:
            found.append((name, ast.Constant(True)))
    if call.is_of("NextMethod"):
        changed = [
            context.names.of(variable)
            for variable in call.scope.formals
            if variable.may_change_unseen
            or any(d.kind not in ("parameter", "given") for d in call.reaching[variable.name])
        ]
        if changed := [name for name in changed if name != "args"]:
            found.append(
                (
                    "changed_formals",
                    ast.Dict(list(map(ast.Constant, changed)), list(map(python.name, changed))),
                )
            )
    if call.is_of("substitute") and call.scope.kind == "function":
        defaults = {
            v.name: v.default
            for v in call.scope.formals
            if v.default is not None and v.name in call.reaching
        }
        quoted = [r_call("quote", code_text(each.node)) for each in defaults.values()]
        found += (
            [("defaults", ast.Dict([ast.Constant(name) for name in defaults], list(quoted)))]
            if defaults
            else []
        )
    return found
