"""Which of a library call's arguments are passed, in what order and under what names."""

import ast

from pyimpl.runtime import roles
from pyimpl.runtime.binding import is_unused_in_r, parameters_of
from pyimpl.runtime.planning import Plan
from pyimpl.runtime.written import Code as Label
from pyimpl.values.names import is_keyword_name
from pyimpl.values.r_facts import facts_of
from rref.translate.analyse.effects import conflict
from rref.translate.analyse.masks import may_get_masked_code
from rref.translate.ir import Call, Effect, Passed
from rref.translate.lower.arguments import (
    argument,
    keyword_for,
)
from rref.translate.lower.context import Context, lower_expression
from rref.translate.lower.labels import labels_can_be_names, needs_no_label
from rref.translate.lower.python import r_call
from rref.translate.lower.roles import by_role

Given = tuple[str, str, ast.expr]


def library_arguments(call: Call, plan: Plan, context: Context) -> list[Given]:
    entry, parameters = plan.entry, parameters_of(plan.entry.function)
    has_methods = context.facts.callees.has_methods(entry)
    passes_dots = any(each.slot is None for each in call.arguments)
    is_as_written = passes_dots or has_methods or any(each.is_lazy for each in call.arguments)
    is_as_written |= quotes_unused(plan, context)
    ordered = call.arguments if is_as_written else _in_order(call, plan, context)
    as_named = labels_can_be_names(call, context)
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
            by_role(passed, call, plan, context),
        )
        if isinstance(name, Label):
            is_free = name not in (*parameters.before, *parameters.after)
            name = (
                ""
                if needs_no_label(passed, context)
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


def quotes_unused(plan: Plan, context: Context) -> bool:
    """R's warning or error for an argument that is not used quotes its code."""
    if plan.entry.unused == "ignored" or context.facts.callees.has_methods(plan.entry):
        return False
    return any(not slot.parameter for slot in plan.slots)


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
    if may_get_masked_code(plan.entry, plan.slots, context.facts.module):
        what = f"`...` in {plan.entry.r_name}, where it may hold code about a table's columns"
        return context.refuse(passed.value.node, what).tree
    if not isinstance(role, roles.NamedByCode):
        return argument(passed, context).tree
    settings = {"any_code": ast.Constant(True)} if role.any_code else {}
    return ast.Starred(
        r_call("written_dots", lower_expression(passed.value, context).tree, **settings)
    )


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
