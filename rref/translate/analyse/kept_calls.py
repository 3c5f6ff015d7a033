"""Whether the script goes on to print or read the call that a result keeps."""

from pyimpl.runtime import roles
from rref.translate import ir
from rref.translate.analyse.callees import Callees
from rref.translate.ir import Call, Expr
from rref.translate.spellings import PRINT


def mark_kept_calls(callees: Callees) -> None:
    for call in callees.module.calls:
        if call.plan is not None and isinstance(
            role := call.plan.entry.roles.get(call.plan.call), roles.CallText
        ):
            call.keeps_call = _is_seen(call, role, callees, set())
            if call.keeps_call and role.evaluated:
                for scope in call.scope.ancestry():
                    scope.is_open = True


def _is_seen(expr: Expr, role: roles.CallText, callees: Callees, visited: set[Expr]) -> bool:
    parent = expr.parent
    if expr in visited:
        return False
    visited.add(expr)
    if parent is None:
        return role.printed or expr.scope.kind != "top"
    if isinstance(parent, ir.Assign) and parent.place is None and parent.value is expr:
        reads = parent.definition.reads
        return parent.variable.scope.is_written or any(
            _is_seen(r, role, callees, visited) for r in reads
        )
    if isinstance(parent, ir.Block | ir.Bracket | ir.If):
        is_result = not isinstance(parent, ir.Block) or parent.parts[-1] is expr
        return is_result and _is_seen(parent, role, callees, visited)
    if not isinstance(parent, Call) or parent.entry is None or callees.has_methods(parent.entry):
        return not isinstance(parent, ir.Loop) or parent.parts[-1] is not expr
    if parent.is_of("$"):
        return any(name.startswith(parent.parts[1].node.word) for name in role.fields)
    if parent.entry is PRINT and not role.printed:
        return _is_seen(parent, role, callees, visited)
    return not parent.entry.ignores_call
