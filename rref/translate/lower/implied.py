"""What R's function finds out for itself, and a port must pass: its call, caller and labels."""

import ast

from pyimpl.language.deparse import deparse, label_of
from pyimpl.runtime import roles
from pyimpl.runtime.planning import Plan, matched_call
from rref.translate.ir import Call
from rref.translate.lower import python
from rref.translate.lower.context import Context
from rref.translate.lower.expressions import code_text
from rref.translate.lower.python import r_call


def implied_arguments(call: Call, plan: Plan, context: Context) -> list[tuple[str, ast.expr]]:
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
