"""Where code about a table's columns would be evaluated in another place than R's."""

from collections.abc import Sequence

from pyimpl.runtime import roles
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.planning import Slot
from pyimpl.runtime.registry import Entry
from rref.translate import ir
from rref.translate.ir import Call, Module, Read, Scope


def may_get_masked_code(entry: Entry, slots: Sequence[Slot], module: Module) -> bool:
    """Whether an argument beyond `slots`, which is written elsewhere, may be such code."""
    parameters, filled = parameters_of(entry.function), {slot.parameter for slot in slots}
    masked = {name: role for name, role in entry.roles.items() if isinstance(role, roles.Masked)}
    if not masked:
        return False
    indirect = (call for call in module.calls if call.entry is None or call.entry.passes_on)
    names = {each.name for call in indirect for each in call.arguments if each.name}
    for name, role in masked.items():
        if name == parameters.other:
            tables = names | {slot.keyword for slot in slots}
            has_formula = any(slot.node.calls("~") for slot in slots)
            if not role.after_formula or has_formula or role.tables[0] in tables:
                return True
        elif name not in filled and (
            name in parameters.before[:2] or any(map(name.startswith, names))
        ):
            return True
    return False


def may_look_elsewhere(call: Call, mask: Scope, role: roles.Masked, module: Module) -> bool:
    """A model looks up what is no column where its formula was made, not where it is called."""
    assert call.plan is not None
    if not role.after_formula and "formula" not in call.plan.entry.parameters:
        return False
    if any(_is_formula_made_in(each.value, call.scope) for each in call.arguments):
        return False
    makers = {expr.scope for expr in module.expressions if isinstance(expr, ir.Formula)}
    return any(
        _owner(column.name, maker) is not _owner(column.name, call.scope)
        for maker in makers
        for column in mask.formals
    )


def _is_formula_made_in(expr: ir.Expr | None, scope: Scope) -> bool:
    if isinstance(expr, Read) and expr.only is not None:
        values = [each.value for each in expr.candidates[0].definitions]
        return all(isinstance(value, ir.Formula) and value.scope is scope for value in values)
    return isinstance(expr, ir.Formula)


def _owner(name: str, scope: Scope) -> Scope | None:
    return next((each for each in scope.ancestry() if name in each.variables), None)
