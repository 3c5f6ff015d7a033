"""How the code of a call becomes the arguments of one of pyimpl's functions.

The translator writes such a call, and the evaluator makes it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from inspect import Parameter
from typing import NamedTuple

from pyimpl.language.deparse import label_of
from pyimpl.language.tree import DOTS, Argument, Node
from pyimpl.runtime.binding import bind, parameter_at, parameter_named
from pyimpl.runtime.matching import UNUSED, ArgumentError, match
from pyimpl.runtime.registry import Entry
from pyimpl.runtime.roles import Caller, CallText, Masked, NamedByCode, Quoted, Role
from pyimpl.runtime.written import Code
from pyimpl.values.r_facts import facts_of


class Slot(NamedTuple):
    """One argument. `number` is its place in R's call.

    It goes by `keyword`, or else by position, in `...` perhaps under a `label`. `parameter` is ""
    if the function has no place for it.
    """

    number: int
    node: Node
    parameter: str
    role: Role | None
    keyword: str = ""
    label: str = ""


@dataclass(frozen=True)
class Plan:
    """`labels` are keywords that get the text of some code. `caller` takes the environment."""

    entry: Entry
    slots: list[Slot]
    labels: dict[str, Node]
    caller: str
    # The parameter that takes the text of the call, if this call is one that R keeps.
    call: str

    def given(self, parameter: str) -> Node | None:
        return next((s.node for s in self.slots if parameter in (s.parameter, s.keyword)), None)


def plan(entry: Entry, arguments: Sequence[Argument]) -> Plan:
    """An argument that is `...` keeps its place among the positional ones."""
    keeps_empty = bool(entry.with_role(Quoted))
    kept = [
        (name, i)
        for i, (name, node) in enumerate(arguments)
        if node.kind != "empty" or not name or keeps_empty
    ]
    positional, keywords = bind(entry.function, kept)
    slots = []
    for position, (label, number) in enumerate(positional):
        parameter, node = parameter_at(entry, position), arguments[number].node
        role = entry.roles.get(parameter)
        if isinstance(role, NamedByCode) and not label and not node.is_dots:
            label = code_label(node, role.any_code or (role.beside_frames and node.kind == "call"))
        slots.append(Slot(number, node, parameter, role, label=label))
    for keyword, number in keywords.items():
        parameter = parameter_named(entry, keyword)
        slots.append(
            Slot(number, arguments[number].node, parameter, entry.roles.get(parameter), keyword)
        )
    given = {slot.keyword or slot.parameter: slot.node for slot in reversed(slots)}
    slots = [_without_idle_mask(slot, given) for slot in slots]
    labels = {} if entry.labels is None else entry.labels(given)
    caller, call = entry.with_role(Caller), entry.with_role(CallText)
    if isinstance(role := entry.roles.get(caller), Caller) and given.keys() & {
        caller,
        *role.unless,
    }:
        caller = ""
    if isinstance(role := entry.roles.get(call), CallText):
        lacks_formula = role.needs_formula and not any(node.calls("~") for _, node in arguments)
        call = "" if lacks_formula or (role.needs_several and len(positional) < 2) else call
    return Plan(entry, slots, {k: n for k, n in labels.items() if k not in given}, caller, call)


def takes_default_if_missing(entry: Entry, parameter: Parameter) -> bool:
    """R's primitives, but for the operators, do so for a variable that their caller lacks."""
    facts = facts_of(entry.r_name)
    has_default = parameter.default is not parameter.empty
    return has_default and facts.is_primitive and "Ops" not in facts.generics


def code_label(node: Node, any_code: bool) -> str:
    written = node.written or node
    if any_code and written.calls("I") and written.arguments:
        written = written.operands[0]
    return Code(label_of(written)) if any_code or written.kind == "symbol" else ""


def _without_idle_mask(slot: Slot, given: dict[str, Node]) -> Slot:
    role = slot.role
    if not isinstance(role, Masked):
        return slot
    tables = [name for name in role.tables if name in given]
    if role.after_formula and not any(node.calls("~") for node in given.values()):
        tables = [name for name in tables if name == role.tables[0]]
    is_table = slot.keyword in role.tables
    return slot if tables and not is_table else slot._replace(role=None)


def matched_call(entry: Entry, call: Node) -> Node:
    """The call as R's function keeps it in its result: with every argument under its full name."""
    facts, call = facts_of(entry.r_name), call.written or call
    on_formula = call.argument("formula") or any(node.calls("~") for node in call.operands[:1])
    formals = facts.formula_formals if on_formula and facts.formula_formals else facts.formals
    try:
        return replace(call, arguments=in_formal_order(formals, call.arguments))
    except ArgumentError:
        return call


def in_formal_order(
    formals: Sequence[str], arguments: Sequence[Argument], spelled: Sequence[str] = ()
) -> tuple[Argument, ...]:
    places = match(formals, [name for name, _ in arguments], spelled)
    if UNUSED in places:
        raise ArgumentError("unused argument")
    order = sorted(range(len(arguments)), key=places.__getitem__)
    return tuple(
        arguments[i]
        if formals[places[i]] == DOTS
        else Argument(formals[places[i]], arguments[i].node)
        for i in order
        if arguments[i].node.kind != "empty" or formals[places[i]] == DOTS
    )
