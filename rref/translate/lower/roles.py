"""One argument of a library call, in the form that its declared role asks for."""

import ast
import math

from pyimpl import r
from pyimpl.language.deparse import label_of
from pyimpl.runtime import roles
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.planning import Plan, takes_default_if_missing
from pyimpl.runtime.traits import Effects
from pyimpl.values.arguments import MISSING
from rref.translate import ir
from rref.translate.analyse.frames import keeps_name
from rref.translate.analyse.masks import may_look_elsewhere
from rref.translate.ir import NO_EFFECT, Call, Effect, Passed, Read
from rref.translate.lower import subscripts
from rref.translate.lower.arguments import (
    argument,
)
from rref.translate.lower.context import Context
from rref.translate.lower.expressions import code_text
from rref.translate.lower.functions import function_value
from rref.translate.lower.python import r_name
from rref.translate.lower.reads import function_read
from rref.translate.lower.thunks import thunk


def by_role(passed: Passed, call: Call, plan: Plan, context: Context) -> ast.expr:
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
        isinstance(role, roles.Masked)
        and isinstance(value, ir.Function)
        and may_look_elsewhere(call, value.inner, role, context.facts.module)
    ):
        what = f"a variable in `{passed.name}`, which R looks up where the formula was made"
        return context.refuse(value.node, what).tree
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
    if isinstance(role, roles.Called) and isinstance(value, Read) and value.name != ".Generic":
        if keeps_name(call, value, context.facts.callees):
            return ast.Constant(value.name)
        return function_read(value, context, takes_name=True).tree
    if isinstance(role, roles.Deferred) and (
        role.always or not _can_be_first(value, role, call, context)
    ):
        return thunk(value, context, hint)
    if parameter is not None and (given := subscripts.if_given(value, context)) is not None:
        if parameter.default is MISSING:
            return given
        if takes_default_if_missing(plan.entry, parameter):
            given.args.append(_default(parameter.default))
            return given
    return argument(passed, context).tree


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
    if any(isinstance(part, ir.Assign | ir.Loop | ir.Remove) for part in value.walk()):
        return False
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
