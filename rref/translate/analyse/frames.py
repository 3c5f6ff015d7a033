"""Which scopes must be R environments, and which calls must hand over their code."""

from pyimpl.language.tree import walk
from pyimpl.runtime import roles
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.search_path import has_value_in_pyimpl
from pyimpl.runtime.traits import PURE, Effects, Shape
from rref.translate import ir
from rref.translate.analyse.callees import Callees
from rref.translate.ir import Call, Module, Read, Scope


def _open(scope: Scope) -> bool:
    """Make it an environment, and so also those around it. Say whether that is news."""
    was_open = scope.is_open
    for each in scope.ancestry():
        each.is_open = True
    return not was_open


def _has(module: Module, effects: Effects) -> bool:
    return any(call.entry and call.entry.effects & effects for call in module.calls)


def mark_frames(module: Module) -> Callees:
    """Opening a scope makes more functions escape, so this goes on until nothing changes."""
    is_dynamic = _has(module, Effects.REACHES_VARIABLES)
    makes_code = any(call.entry and _makes_code(call) for call in module.calls)
    for expr in module.expressions:
        if isinstance(expr, ir.Formula):
            expr.needs_scope = is_dynamic or not _can_be_fixed_now(expr)
            if expr.needs_scope:
                _open(expr.scope)
        elif isinstance(expr, Call) and expr.plan is not None:
            _mark_library_call(module, expr, makes_code)
    if is_dynamic or _has(module, Effects.ADDS_VARIABLES):
        _open(module.top)
    while True:
        for scope in module.scopes:
            scope.is_written = is_dynamic and scope.is_open
        _mark_reads(module)
        callees = Callees(module)
        news = [_mark_site(call, callees) for call in module.calls]
        if not any(news):
            return callees


def _makes_code(call: Call) -> bool:
    entry = call.entry
    return entry is not None and (entry.result.is_code or bool(entry.with_role(roles.Quoted)))


def _can_be_fixed_now(formula: ir.Formula) -> bool:
    """Whether the formula goes straight to the library, and its variables never change."""
    if not isinstance(formula.parent, Call) or formula.parent.entry is None:
        return False
    # A plot is done with its formula when it returns, and a fit keeps it.
    entry = formula.parent.entry
    is_kept = Effects.DRAWS not in entry.effects
    for read in (part for part in formula.parts if isinstance(part, Read)):
        if read.wants_function and read.name in FUNCTIONS and FUNCTIONS[read.name].effects != PURE:
            return False
        variable = read.only
        if read.candidates and (variable is None or (is_kept and not is_fixed(variable))):
            return False
    return Shape.DATA in entry.result.shape and not entry.result.is_certain


def is_fixed(variable: ir.Variable) -> bool:
    """Whether the variable keeps the first value that it gets."""
    definitions = variable.definitions
    return (
        len(definitions) == 1 and not definitions[0].is_repeated and not variable.scope.is_written
    )


def _mark_library_call(module: Module, call: Call, makes_code: bool) -> None:
    assert call.plan is not None
    entry, scope = call.plan.entry, call.scope
    scope.uses_call |= Effects.USES_CALL in entry.effects
    scope.reads_code |= Effects.READS_CODE in entry.effects
    scope.reads_caller |= Effects.READS_CALLER in entry.effects
    if Effects.READS_CALLER in entry.effects and call.arguments:
        # It may look further up than its own caller.
        for each in module.scopes:
            each.reads_caller = each.reads_code = each.kind == "function"
    if Effects.READS_DEFINITION in entry.effects and call.arguments:
        for each in module.scopes:
            if each.kind == "function" and each.parent is not None:
                each.keeps_definition = True
                _open(each.parent)
    if entry.with_role(roles.NamedByCode) and any(
        each.value.node.is_dots for each in call.arguments
    ):
        scope.reads_code = True
    call.passes_caller = bool(call.plan.caller)
    if Effects.SPREADS in entry.effects:
        call.passes_caller &= makes_code
    if call.is_of("substitute"):
        call.passes_caller &= not _only_of_arguments(call)
    if call.passes_caller:
        _open(scope)


def _only_of_arguments(call: Call) -> bool:
    """Whether each variable in the code is an argument that the function has not yet changed."""
    if call.scope.kind == "top":
        return True
    names = {part.name for passed in call.arguments for part in walk(passed.value.node)}
    for variable in (call.scope.variables[name] for name in names & call.scope.variables.keys()):
        reaching = call.reaching.get(variable.name, ())
        if variable.is_volatile or [each.kind for each in reaching] not in (
            ["parameter"],
            ["given"],
        ):
            return False
    return True


def _mark_site(call: Call, callees: Callees) -> bool:
    """Say whether a scope has been found to need more than was known."""
    scope, is_news = call.scope, False
    targets = [*callees.direct(call), *callees.dispatched(call)]
    call.passes_code |= any(each.reads_code for each in targets)
    is_spread = call.entry is not None and Effects.SPREADS in call.entry.effects
    if any(each.reads_caller for each in (callees.called_back(call) if is_spread else targets)):
        call.passes_caller = True
        is_news = _open(scope)
    for passed in call.arguments:
        if keeps_name(call, passed.value, callees) and callees.functions(passed.value).scopes:
            call.passes_caller = True
            is_news |= _open(scope)
        if call.passes_code and passed.value.node.is_dots and not scope.reads_code:
            is_news = scope.reads_code = True
        if (
            passed.slot
            and isinstance(passed.slot.role, roles.Called)
            and _may_be_a_name(passed.value, callees)
        ):
            is_news |= _open(callees.module.top)
    return is_news


def keeps_name(call: Call, function: ir.Expr, callees: Callees) -> bool:
    """Whether a function that is given by its name may read the call that is made of it."""
    if call.entry is None or Effects.SPREADS not in call.entry.effects or not function.node.string:
        return False
    found = callees.functions(function)
    return any(scope.reads_code for scope in found.scopes) or any(
        entry.with_role(roles.CallText) for entry in found.entries
    )


def _may_be_a_name(function: ir.Expr, callees: Callees) -> bool:
    """Whether this may be a string, computed at run time, that names a function of the script."""
    found, module = callees.functions(function), callees.module
    if function.node.name == ".Generic" or ((found.scopes or found.entries) and not found.is_open):
        return False
    named = {
        name
        for name, variable in module.top.variables.items()
        if any(isinstance(each.value, ir.Function) for each in variable.definitions)
    }
    return bool(named & module.words) or (bool(named) and not found.is_open)


def _mark_reads(module: Module) -> None:
    adding = [c for c in module.calls if c.entry and Effects.ADDS_VARIABLES in c.entry.effects]
    first_addition = min((call.index for call in adding), default=None)
    for read in (expr for expr in module.expressions if isinstance(expr, Read)):
        is_after = first_addition is not None and (
            read.index >= first_addition or read.scope.kind != "top"
        )
        read.asks = _scope_to_ask(read, module, is_after)


def _scope_to_ask(read: Read, module: Module, follows_additions: bool) -> Scope | None:
    """The innermost scope between a name and its variable that may gain a variable of that name."""
    if read.node.package or read.name in ("...", ".Generic") or isinstance(read.parent, ir.Missing):
        return None
    if read.wants_function:
        is_unknown = not read.candidates and read.name not in FUNCTIONS
        if not is_unknown or not (
            (follows_additions and module.top.is_written) or read.name in module.words
        ):
            return None
    is_own = has_value_in_pyimpl(read.name)
    if is_own and not read.candidates and not follows_additions:
        return None
    binder = next((each.variable.scope for each in read.candidates if each.is_bound), None)
    for scope in list(read.scope.ancestry())[read.skips_own :]:
        if scope is binder:
            return None
        is_unsure = scope.is_open and scope.kind != "top" and read.name in scope.variables
        if scope.is_written or is_unsure or (scope.kind == "top" and follows_additions):
            return scope
    return None
