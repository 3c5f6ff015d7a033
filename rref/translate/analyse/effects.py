"""What evaluating each expression may do, and which of them may run under a handler."""

from pyimpl.language.tree import dots_position
from pyimpl.runtime import roles
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.runtime.search_path import has_value_in_pyimpl
from pyimpl.runtime.traits import Effects
from rref.translate import ir
from rref.translate.analyse.callees import Callees
from rref.translate.housekeeping import REFUSED
from rref.translate.ir import NO_EFFECT, Call, Effect, Expr, Read, Scope

ANYTHING = Effect.FAILS | Effect.ACTS | Effect.READS | Effect.WRITES | Effect.SETS
_OF_DECLARED = {
    Effects.PRINTS | Effects.RANDOM | Effects.DRAWS | Effects.STOPS: Effect.ACTS,
    Effects.IMPURE: Effect.ACTS | Effect.SETS,
    Effects.CATCHES: Effect.CATCHES,
    Effects.READS_VARIABLES | Effects.USES_CALL: Effect.READS,
    Effects.REACHES_VARIABLES: Effect.READS | Effect.WRITES,
    Effects.EVALUATES: ANYTHING | Effect.CATCHES,
}


def conflict(a: Effect, b: Effect, is_guarded: bool) -> bool:
    """Whether it may matter which of the two comes first.

    Under no handler an error ends the script, whichever error it is and whatever came before it.
    """
    for one, other in ((a, b), (b, a)):
        if (
            (Effect.ACTS in one and Effect.ACTS in other)
            or (Effect.WRITES in one and other & (Effect.READS | Effect.WRITES))
            or (one & (Effect.SETS | Effect.JUMPS) and other & ~Effect.READS)
            or (Effect.CATCHES in one and Effect.FAILS in other)
            or (
                is_guarded
                and Effect.FAILS in one
                and other & (Effect.FAILS | Effect.ACTS | Effect.WRITES)
            )
        ):
            return True
    return False


def _declared(entry: Entry) -> Effect:
    found = NO_EFFECT if entry.result.is_certain else Effect.FAILS
    for declared, effect in _OF_DECLARED.items():
        if entry.effects & declared:
            found |= effect
    return found


def may_be_argument(read: Read) -> list[ir.Variable]:
    """The parameters whose arguments the name may evaluate."""
    return [
        each.variable
        for each in read.candidates
        if any(definition.kind in ("parameter", "given") for definition in each.definitions)
    ]


def _needs_itself(variable: ir.Variable) -> bool:
    """Whether the parameter's default may come back to it, as in `function(x = x)`."""
    reached: set[ir.Variable] = set()
    pending = [variable]
    while pending:
        default = pending.pop().default
        reads = (part for part in (default.walk() if default else ()) if isinstance(part, Read))
        found = {each for read in reads for each in may_be_argument(read)} - reached
        reached |= found
        pending += found
    return variable in reached


class EffectsOf:
    """`refresh` must follow any change in which arguments are promises."""

    def __init__(self, callees: Callees) -> None:
        self.callees, self.module = callees, callees.module
        self.of_function = dict.fromkeys(self.module.scopes, NO_EFFECT)
        # Where there are environments, `$` and its kin may read and change variables.
        self._has_environments = any(scope.is_open for scope in self.module.scopes) or any(
            call.entry and call.entry.with_role(roles.Caller) and call.plan and not call.plan.caller
            for call in self.module.calls
        )
        self._known: dict[Expr, Effect] = {}
        self.refresh()
        self.guarded = self._guarded()

    def refresh(self) -> None:
        while True:
            self._known, before = {}, dict(self.of_function)
            for scope in reversed(self.module.scopes[1:]):
                defaults = (each.default for each in scope.formals if each.default is not None)
                for expr in (part for root in (*scope.body, *defaults) for part in root.walk()):
                    self.of_function[scope] |= self.own(expr) & ~Effect.JUMPS
            if before == self.of_function:
                return

    def of(self, expr: Expr) -> Effect:
        """All that the expression may do, the promises that it evaluates included."""
        if expr not in self._known:
            found = self._known[expr] = self.own(expr)
            for variable in may_be_argument(expr) if isinstance(expr, Read) else ():
                found |= self.of_argument(variable)
            for part in expr.parts if not isinstance(expr, ir.Formula | ir.Missing) else ():
                found |= self.of(part)
            self._known[expr] = found
        return self._known[expr]

    def of_argument(self, variable: ir.Variable) -> Effect:
        found = variable.promised | (Effect.FAILS if variable.is_omitted else NO_EFFECT)
        if variable.has_lazy_default and variable.default is not None:
            found |= self.of(variable.default) | Effect.READS
            found |= Effect.FAILS if _needs_itself(variable) else NO_EFFECT
        return found

    def own(self, expr: Expr) -> Effect:
        """What it does itself, once its parts have been evaluated."""
        if isinstance(expr, Read):
            return self._of_read(expr)
        if isinstance(expr, Call):
            return self._of_call(expr)
        if isinstance(expr, ir.Assign):
            writes = expr.variable.may_change_unseen or (
                expr.place is not None and self._has_environments
            )
            return (Effect.WRITES if writes else NO_EFFECT) | (
                Effect.FAILS if expr.rival else NO_EFFECT
            )
        if isinstance(expr, ir.Jump):
            return Effect.JUMPS
        if isinstance(expr, ir.Mark):
            return ANYTHING if expr.kind == REFUSED else NO_EFFECT
        if (
            isinstance(expr, ir.Loop)
            and expr.variable is not None
            and expr.variable.may_change_unseen
        ):
            return Effect.FAILS | Effect.WRITES
        return (
            Effect.FAILS
            if isinstance(expr, ir.If | ir.Loop | ir.Switch | ir.ShortCircuit)
            else NO_EFFECT
        )

    def _of_read(self, read: Read) -> Effect:
        if read.asks is not None:
            return Effect.FAILS | Effect.READS
        is_own = has_value_in_pyimpl(read.name)
        may_fail = not (read.is_settled or is_own) or dots_position(read.node.name)
        found = Effect.FAILS if may_fail else NO_EFFECT
        for candidate in read.candidates:
            variable = candidate.variable
            found |= Effect.READS if variable.may_change_unseen else NO_EFFECT
            is_column = variable.scope.kind == "mask" and variable in variable.scope.formals
            if is_column or (variable.is_omitted and variable in may_be_argument(read)):
                found |= Effect.FAILS
            if variable.scope is not read.scope and variable in may_be_argument(read):
                found |= self.of_argument(variable)
        return found

    def _of_call(self, call: Call) -> Effect:
        found = NO_EFFECT if call.entry is None else _declared(call.entry)
        for scope in self.callees.all_of(call):
            found |= self.of_function[scope]
        for function in self._given_functions(call):
            functions = self.callees.functions(function)
            for entry in functions.entries:
                found |= _declared(entry)
            if functions.is_open or not (functions.scopes or functions.entries):
                found |= self._of_escaping_library()
        if self._has_environments and call.is_of("$", "[[", "$<-", "[[<-"):
            found |= Effect.WRITES if call.is_of("$<-", "[[<-") else Effect.READS
        return found

    def _given_functions(self, call: Call) -> list[Expr]:
        called = (
            each.value
            for each in call.arguments
            if each.slot and isinstance(each.slot.role, roles.Called)
        )
        return [*filter(None, [call.callee]), *called]

    def _of_escaping_library(self) -> Effect:
        """What any of the library's functions that the script uses as a value may do."""
        if self._escaping_library is None:
            names = {expr.name for expr in self.module.expressions if isinstance(expr, Read)}
            self._escaping_library = Effect.FAILS
            for name in (names | self.module.words) & FUNCTIONS.keys():
                self._escaping_library |= _declared(FUNCTIONS[name])
        return self._escaping_library

    _escaping_library: Effect | None = None

    def _guarded(self) -> set[Expr]:
        """Under a handler, it matters which error or warning comes first."""
        catching = [call for call in self.module.calls if Effect.CATCHES in self.own(call)]
        pending: list[Expr] = [part for call in catching for part in call.parts]
        scopes = (
            [m for methods in self.callees.methods.values() for m in methods] if catching else []
        )
        guarded: set[Expr] = set()
        entered: set[Scope] = set()
        while pending or scopes:
            for scope in {scopes.pop() for _ in range(len(scopes))} - entered:
                entered.add(scope)
                pending += [
                    *scope.body,
                    *(v.default for v in scope.formals if v.default is not None),
                ]
            while pending:
                if (expr := pending.pop()) not in guarded:
                    guarded.add(expr)
                    pending += expr.parts
                    scopes += self.callees.all_of(expr) if isinstance(expr, Call) else ()
        return guarded
