"""Resolving a call: to the library, by the roles that its function declares, or to a variable."""

from dataclasses import replace

from pyimpl.language.parser import parse
from pyimpl.language.tree import DOTS, EMPTY, Argument, Node, call, symbol, unnamed, walk
from pyimpl.runtime import roles
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.planning import Plan, Slot, plan
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from rref.translate import ir
from rref.translate.desugar import placed
from rref.translate.housekeeping import is_known_package
from rref.translate.ir import Expr, Passed
from rref.translate.resolve import Resolver, rule


@rule("")
def _call(resolver: Resolver, node: Node, is_used: bool) -> Expr:
    if node.callee is not None:
        return _through(resolver, node, resolver.expression(node.callee))
    if (negative := _negative_number(resolver, node)) is not None:
        return negative
    entry = FUNCTIONS.get(node.name)
    if node.package and (entry is None or not is_known_package(node.package)):
        return resolver.refused(node, f"the function {node.package}::{node.name}", node.operands)
    may, must = (False, False) if node.package else resolver.may_be_own_function(node.name)
    planned = None if entry is None or must else _plan(entry, node)
    if planned is not None and (not may or _has_roles(planned)):
        if not may and (spelled := _with_callee_written_out(resolver, node, planned)) is not None:
            node, planned = spelled, _plan(planned.entry, spelled)
        found = _of_library(resolver, node, planned, is_used)
        if may:
            found.callee = resolver.read(node, node.name, wants_function=True)
            found.parts.insert(0, found.callee)
        return found
    return _through(resolver, node, resolver.read(node, node.name, wants_function=True))


def _negative_number(resolver: Resolver, node: Node) -> Expr | None:
    value = node.operands[0].value if node.calls("-") and len(node.arguments) == 1 else None
    if value is None or value.type != "double" or not value.data[0] > 0 or "-" in resolver.own:
        return None
    number = build.double(-value.data[0])
    literal = placed(Node("constant", f"-{node.operands[0].name}", value=number), node)
    return ir.Constant(literal, resolver.scope, [], number)


def _through(resolver: Resolver, node: Node, callee: Expr) -> Expr:
    was_argument, resolver.is_argument = resolver.is_argument, True
    with resolver.flow.maybe():
        arguments = [Passed(name, _plain(resolver, part)) for name, part in node.arguments]
    resolver.is_argument = was_argument
    return ir.Call(
        node, resolver.scope, [callee, *(each.value for each in arguments)], arguments, callee
    )


def _plain(resolver: Resolver, node: Node) -> Expr:
    return resolver.read(node, DOTS) if node.is_dots else resolver.expression(node)


def _plan(entry: Entry, node: Node) -> Plan:
    """Where `...` is passed on, only the run can tell which parameter a later position fills."""
    at = next((i for i, part in enumerate(node.operands) if part.is_dots), None)
    if at is None or entry.with_role(roles.Quoted):
        return plan(entry, node.arguments)
    known = [i for i, (name, _) in enumerate(node.arguments) if name or i < at]
    planned = plan(entry, [node.arguments[i] for i in known])
    return replace(
        planned, slots=[slot._replace(number=known[slot.number]) for slot in planned.slots]
    )


def _with_callee_written_out(resolver: Resolver, node: Node, planned: Plan) -> Node | None:
    """`lapply(d, hist)` as `lapply(d, function(x) hist(x))`, where `x` is labelled as R has it."""
    slot = next((each for each in planned.slots if isinstance(each.role, roles.Called)), None)
    if slot is None or not isinstance(slot.role, roles.Called) or not slot.role.on:
        return None
    callee = FUNCTIONS.get(slot.node.word)
    if callee is None or resolver.may_be_own_function(callee.r_name)[0]:
        return None
    kept = callee.roles.get(callee.with_role(roles.CallText))
    names_its_data = isinstance(kept, roles.CallText) and "data.name" in kept.fields
    parameters = parameters_of(planned.entry.function)
    extra = [s.number for s in planned.slots if s.parameter in (parameters.rest, parameters.other)]
    passed_on = [node.arguments[number] for number in extra]
    if not (callee.labels or names_its_data) or any(part.is_dots for part in node.operands):
        return None
    if any(part.value is None for _, part in passed_on):
        return None
    value = replace(symbol("x"), written=parse(slot.role.on))
    body = Node("call", callee.r_name, (*unnamed(value), *passed_on), line=node.line)
    function = Node("function", "", (Argument("x", EMPTY), *unnamed(body)), line=node.line)
    arguments = (
        Argument(name, function if number == slot.number else part)
        for number, (name, part) in enumerate(node.arguments)
        if number not in extra
    )
    return placed(replace(node, arguments=tuple(arguments)), node)


def _has_roles(planned: Plan) -> bool:
    """Whether the call differs from one of any other function on the same arguments."""
    is_special = (
        slot.label if isinstance(slot.role, roles.NamedByCode) else slot.role
        for slot in planned.slots
        if not isinstance(slot.role, roles.Called)
    )
    return bool(planned.labels or planned.caller or planned.call or any(is_special))


def _of_library(resolver: Resolver, node: Node, planned: Plan, is_used: bool) -> ir.Call:
    entry, slots = planned.entry, {slot.number: slot for slot in planned.slots}
    made = ir.Call(node, resolver.scope, [], [], plan=planned, index=resolver.index)
    if entry.with_role(roles.Quoted):
        made.reaching = {part.name: resolver.reaching(part.name) for part in walk(node)}
    if made.is_of("NextMethod"):
        made.reaching = {name: resolver.reaching(name) for name in resolver.scope.formal_names}
    for number, (name, part) in enumerate(node.arguments):
        slot = slots.get(number)
        if slot is None and part.kind == "empty" and name:
            continue
        if (
            slot is not None
            and isinstance(slot.role, roles.Deferred)
            and Effects.USES_CALL in entry.effects
        ):
            passed = Passed(name, resolver.null(part), slot)
            resolver.later(part, lambda found, passed=passed: _supply(made, passed, found))
        else:
            is_kept = is_used or entry.invisible is not None
            passed = Passed(name, _argument(resolver, part, slot, is_kept, entry), slot)
        made.arguments.append(passed)
    made.parts = [each.value for each in made.arguments]
    resolver.flow.is_dead |= Effects.STOPS in entry.effects
    resolver.has_reached_variables |= Effects.REACHES_VARIABLES in entry.effects
    return made


def _supply(made: ir.Call, passed: Passed, value: Expr) -> None:
    made.parts[made.parts.index(passed.value)] = passed.value = value


def _argument(
    resolver: Resolver, node: Node, slot: Slot | None, is_used: bool, entry: Entry
) -> Expr:
    role = slot and slot.role
    if isinstance(role, roles.Quoted):
        resolver.module.words.update(part.name or part.word for part in walk(node))
        return ir.Verbatim(node, resolver.scope, [])
    if node.kind == "empty" or node.is_dots:
        return _plain(resolver, node)
    if isinstance(role, roles.Spelled) and node.string is None:
        return ir.Verbatim(node, resolver.scope, [])
    if isinstance(role, roles.Called) and node.word and node.word != ".Generic":
        return resolver.read(node, node.word, wants_function=True)
    if isinstance(role, roles.Masked):
        return resolver.mask(node, is_used=role.view != "assignments")
    if isinstance(role, roles.OfVariable):
        body = placed(call(node.word, symbol(role.name)), node) if node.word else node
        formals = (Argument(role.name, EMPTY), Argument("", body))
        return resolver.function(replace(node, kind="function", callee=None, arguments=formals))
    if isinstance(role, roles.Deferred):
        if role.runs == "repeatedly":
            if any(part.is_dots for part in walk(node, into_functions=False)):
                return resolver.refused(node, f"`...` in {entry.r_name}, where it is not yours")
            return resolver.function(
                replace(node, kind="function", callee=None, value=None, arguments=unnamed(node))
            )
        with resolver.flow.maybe():
            return resolver.expression(node, is_used or not entry.block)
    return resolver.expression(node)
