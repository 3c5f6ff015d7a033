"""Which arguments and defaults must be promises, since R would not evaluate them first."""

from collections.abc import Iterator

from pyimpl.runtime import roles
from pyimpl.runtime.binding import parameters_of
from pyimpl.runtime.traits import Effects
from rref.translate import ir
from rref.translate.analyse.callees import Functions
from rref.translate.analyse.effects import ANYTHING, EffectsOf, conflict, may_be_argument
from rref.translate.analyse.frames import is_fixed
from rref.translate.analyse.strictness import Strictness, Summary, formals_for
from rref.translate.ir import NO_EFFECT, Call, Effect, Expr, Passed, Read, Scope, Variable


def mark_promises(effects: EffectsOf) -> None:
    """One promise can make others necessary, so this goes on until no more are."""
    module = effects.module
    for expr in module.expressions:
        if isinstance(expr, ir.Missing) and isinstance(read := expr.parts[0], Read):
            read.scope.variables[read.name].is_asked = True
    while True:
        strictness, before = Strictness(effects), _state(module)
        for scope, summary in strictness.summaries.items():
            _mark_defaults(scope, summary, effects)
            _mark_for_evaluator(scope, summary, effects)
        for call in module.calls:
            _mark_arguments(call, strictness)
        if _state(module) == before:
            return
        effects.refresh()


def _state(module: ir.Module) -> list[object]:
    formals = (each for scope in module.scopes for each in scope.formals)
    flags = [
        (v.is_asked, v.is_omitted, v.takes_promises, v.has_lazy_default, v.promised)
        for v in formals
    ]
    return [flags, [each.is_lazy for call in module.calls for each in call.arguments]]


def _variables_read(expr: Expr) -> Iterator[Variable]:
    reads = (part for part in expr.walk() if isinstance(part, Read))
    return (each.variable for read in reads for each in read.candidates)


def _variables_reached(expr: Expr) -> Iterator[Variable]:
    """Those that it reads, and those that the functions and masks in it may read."""
    yield from _variables_read(expr)
    for inner in (part.inner for part in expr.walk() if isinstance(part, ir.Function)):
        defaults = (each.default for each in inner.formals if each.default is not None)
        found = (each for code in (*inner.body, *defaults) for each in _variables_reached(code))
        yield from (each for each in found if each.scope is not inner)


def bare_parameter(expr: Expr) -> Variable | None:
    """The parameter that the expression is, as it came from the caller."""
    if not isinstance(expr, Read) or expr.node.name != expr.name or expr.only is None:
        return None
    is_own = expr.only.scope is expr.scope and expr.scope.kind == "function"
    return expr.only if is_own and may_be_argument(expr) else None


def is_simple_default(variable: Variable, effects: EffectsOf) -> bool:
    """Whether the default may stand in the signature, where Python evaluates it once."""
    default = variable.default
    if default is None or variable.is_asked or effects.of(default):
        return False
    parts = list(default.walk())
    return not any(_variables_read(default)) and all(
        isinstance(part, ir.Constant | Call | Read | ir.Bracket) for part in parts
    )


def _mark_defaults(scope: Scope, summary: Summary, effects: EffectsOf) -> None:
    for position, variable in enumerate(scope.formals):
        default = variable.default
        if default is None or is_simple_default(variable, effects):
            continue
        read, effect, sure = (
            set(_variables_reached(default)),
            effects.of(default),
            summary.sure.get(variable),
        )
        own = {each for each in read if each.scope is scope}
        is_ready = own <= {
            each
            for i, each in enumerate(scope.formals)
            if not each.is_lazy
            and (i < position or each.default is None or is_simple_default(each, effects))
        }
        if sure is None:
            can_be_first = not effect and all(map(is_fixed, read))
        else:
            others = NO_EFFECT
            for each in sure.evaluated - {variable}:
                others |= each.promised
            clashes = conflict(effect, sure.effects | others, default in effects.guarded)
            can_be_first = (
                not clashes
                and not own & sure.assigned
                and not effect & ~(Effect.FAILS | Effect.READS)
            )
        if variable.is_asked or scope.is_open or not is_ready or not can_be_first:
            variable.has_lazy_default = True


def _mark_for_evaluator(scope: Scope, summary: Summary, effects: EffectsOf) -> None:
    """Code that is evaluated as the script runs passes every argument as a promise."""
    parent = scope.made and scope.made.parent
    is_named = isinstance(parent, ir.Assign) and parent.variable.name in effects.module.words
    if not is_named or not any(
        c.entry and Effects.EVALUATES in c.entry.effects for c in effects.module.calls
    ):
        return
    earlier: set[Variable] = set()
    for variable in scope.formals:
        sure = summary.sure.get(variable)
        if sure is None or sure.effects or sure.evaluated != earlier:
            variable.takes_promises, variable.promised = True, ANYTHING
        else:
            earlier.add(variable)


def in_python_order(call: Call, targets: list[Scope]) -> list[Passed]:
    """Arguments that go to a formal by name come last, as Python's keywords must."""
    if call.entry is not None:
        return sorted(call.arguments, key=lambda each: bool(each.slot and each.slot.keyword))
    matched = [formals_for(scope, call.arguments) for scope in targets]

    def is_keyword(number: int) -> bool:
        goes_to_formal = all(formals and not formals[number].is_dots for formals in matched)
        return bool(call.arguments[number].name and matched and goes_to_formal)

    return [call.arguments[i] for i in sorted(range(len(call.arguments)), key=is_keyword)]


def _mark_arguments(call: Call, strictness: Strictness) -> None:
    effects, targets = strictness.effects, strictness.targets(call)
    order = in_python_order(call, [scope for scope, _ in targets])
    found = effects.callees.functions(call.callee) if call.callee else Functions(is_open=True)
    for scope, summary in targets:
        formals = formals_for(scope, call.arguments)
        if found.is_open or scope in found.scopes or scope in effects.callees.dispatched(call):
            _mark_omitted(scope, call.arguments)
        for number, passed in enumerate(call.arguments):
            if (
                passed.slot
                and passed.slot.role
                and not isinstance(passed.slot.role, roles.NamedByCode)
            ):
                continue
            takers = scope.formals if formals is None else [formals[number]]
            if (source := bare_parameter(passed.value)) is not None and any(
                v.is_asked for v in takers
            ):
                source.is_asked = source.is_asked or source.default is None
                passed.is_lazy |= source.default is None
            if formals is None and not _may_fit(scope, call):
                is_meant = len(targets) == 1 or scope in found.scopes
                passed.is_lazy |= is_meant and bool(effects.of(passed.value) & ~Effect.READS)
            elif not _can_be_first(call, number, order, (scope, summary), effects):
                passed.is_lazy = True
            for taker in takers if passed.is_lazy else ():
                taker.takes_promises = True
                taker.promised |= effects.of(passed.value) & ~Effect.JUMPS
    if found.entries:
        _keep_order(call, effects)
    if call.entry is not None and call.entry.passes_on:
        _mark_passed_on(call, effects)


def _keep_order(call: Call, effects: EffectsOf) -> None:
    """The library evaluates from left to right, so no argument may overtake a promise."""
    promised = NO_EFFECT
    for passed in call.arguments:
        effect = effects.of(passed.value)
        passed.is_lazy |= conflict(promised, effect, call in effects.guarded)
        promised |= effect if passed.is_lazy else NO_EFFECT


def _may_fit(scope: Scope, call: Call) -> bool:
    return any(each.value.node.is_dots for each in call.arguments)


def _mark_omitted(scope: Scope, written: list[Passed]) -> None:
    """Passing on `...` gives nothing for sure, since it may be empty."""
    arguments = [each for each in written if not each.value.node.is_dots]
    if (formals := formals_for(scope, arguments)) is None:
        return
    pairs = zip(formals, arguments, strict=True)
    given = {variable for variable, each in pairs if each.value.node.kind != "empty"}
    for variable in scope.formals:
        if variable not in given and variable.default is None and not variable.is_dots:
            variable.is_omitted = True


def _can_be_first(
    call: Call, number: int, order: list[Passed], target: tuple[Scope, Summary], effects: EffectsOf
) -> bool:
    (scope, summary), passed = target, call.arguments[number]
    effect, formals = effects.of(passed.value), formals_for(scope, call.arguments)
    sure = formals and summary.sure.get(formals[number])
    is_guarded = call in effects.guarded
    if not sure or formals is None:
        # It may never be evaluated, or only after the call has returned.
        is_kept = summary.kept if formals is None else formals[number] in summary.kept
        later = effects.of_function[scope]
        for each in call.arguments:
            later |= effects.of(each.value) if each is not passed else NO_EFFECT
        is_stable = not is_kept or all(map(is_fixed, _variables_read(passed.value)))
        return not effect & ~Effect.READS and is_stable and not conflict(effect, later, is_guarded)
    if Effect.JUMPS in effect or conflict(effect, sure.effects, is_guarded):
        return False
    return not any(
        conflict(effect, effects.of(other.value), is_guarded)
        for at, other in enumerate(call.arguments)
        if other is not passed
        and (other.is_lazy or order.index(other) > order.index(passed))
        and (formals[at] in sure.evaluated or (formals[at] is formals[number] and at < number))
    )


def _mark_passed_on(call: Call, effects: EffectsOf) -> None:
    """What a function such as `lapply` passes on is only evaluated when its function uses it."""
    assert call.entry is not None
    parameters = parameters_of(call.entry.function)
    takes_first = not parameters.before or isinstance(
        call.entry.roles.get(parameters.before[0]), roles.Called
    )
    if takes_first or Effects.CATCHES in call.entry.effects:
        return
    scopes = effects.callees.called_back(call)
    rest = (parameters.rest, parameters.other)
    extra = [each for each in call.arguments if each.slot is None or each.slot.parameter in rest]
    for each in call.arguments:
        if each.slot and isinstance(role := each.slot.role, roles.Called) and role.on:
            for scope in effects.callees.functions(each.value).scopes:
                _mark_omitted(scope, [Passed("", each.value), *extra])
    during = NO_EFFECT
    for scope in scopes:
        during |= effects.of_function[scope]
    for passed in extra:
        effect = effects.of(passed.value)
        is_inert = not effect & ~(Effect.READS | Effect.FAILS) and not conflict(
            effect, during, call in effects.guarded
        )
        passed.is_lazy |= not is_inert or bool(Effect.FAILS in effect and scopes)
        for variable in (v for scope in scopes for v in scope.formals[1:] if passed.is_lazy):
            variable.takes_promises = True
            variable.promised |= effect & ~Effect.JUMPS
