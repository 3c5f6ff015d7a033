"""Which arguments a function surely evaluates, and what may happen before it does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from pyimpl.runtime import roles
from pyimpl.runtime.matching import UNUSED, ArgumentError, match
from pyimpl.runtime.traits import Effects
from rref.translate import ir
from rref.translate.analyse.callees import is_called_by_library
from rref.translate.analyse.effects import EffectsOf, may_be_argument
from rref.translate.ir import NO_EFFECT, Call, Effect, Expr, Read, Scope, Variable


@dataclass(frozen=True)
class Before:
    """What may have happened by some point of a function."""

    effects: Effect = NO_EFFECT
    evaluated: frozenset[Variable] = frozenset()
    assigned: frozenset[Variable] = frozenset()

    def __or__(self, other: "Before") -> "Before":
        return Before(
            self.effects | other.effects,
            self.evaluated | other.evaluated,
            self.assigned | other.assigned,
        )


Sure = dict[Variable, Before]


@dataclass
class Summary:
    """`kept` holds the parameters whose promise may outlive the call."""

    sure: Sure
    kept: set[Variable] = field(default_factory=set)


def formals_for(scope: Scope, arguments: Sequence[ir.Passed]) -> list[Variable] | None:
    """The formal that takes each argument, or None if the call does not fit or cannot be told."""
    at = next((i for i, each in enumerate(arguments) if each.value.node.is_dots), None)
    names = [each.name for each in arguments]
    try:
        places = match(scope.formal_names, names)
    except ArgumentError:
        return None
    if UNUSED in places:
        return None
    found = [scope.formals[place] for place in places]
    # What comes in `...` may take the place of any argument that goes by position.
    is_unsure = at is not None and not found[at].is_dots
    return None if is_unsure else found


def _copy(sure: Sure | None) -> Sure | None:
    return None if sure is None else dict(sure)


def _common(ends: Iterable[Sure]) -> Sure:
    first, *others = ends
    for other in others:
        first = {
            variable: first[variable] | other[variable] for variable in first if variable in other
        }
    return first


class Strictness:
    def __init__(self, effects: EffectsOf) -> None:
        self.effects, self.callees = effects, effects.callees
        functions = [scope for scope in effects.module.scopes if scope.kind == "function"]
        # Recursion is taken to evaluate an argument, until a way is found that does not.
        self.summaries = {
            scope: Summary(dict.fromkeys(scope.formals, Before())) for scope in functions
        }
        for expr in effects.module.expressions:
            for variable in may_be_argument(expr) if isinstance(expr, Read) else ():
                if variable.scope in self.summaries and _is_kept(expr, variable):
                    self.summaries[variable.scope].kept.add(variable)
        while True:
            before = {scope: (dict(s.sure), set(s.kept)) for scope, s in self.summaries.items()}
            for scope, summary in self.summaries.items():
                summary.sure = _common([summary.sure, _Scan(self, scope).sure_at_exits()])
            if before == {scope: (s.sure, s.kept) for scope, s in self.summaries.items()}:
                return

    def targets(self, call: Call) -> list[tuple[Scope, Summary]]:
        """Each function that may take the call's arguments, with how it uses them."""
        found = []
        for scope in self.callees.direct(call):
            body = (
                scope.body[0].parts[0]
                if isinstance(scope.body[0], ir.Block) and scope.body[0].parts
                else scope.body[0]
            )
            only_dispatches = isinstance(body, ir.Jump) and scope in self.callees.generic_of
            summary = self.summaries[scope]
            found.append(
                (
                    scope,
                    Summary(dict.fromkeys(scope.formals, Before())) if only_dispatches else summary,
                )
            )
        for scope in self.callees.dispatched(call):
            summary, first = self.summaries[scope], scope.formals[:1]
            subject = dict.fromkeys(first if first and not first[0].is_dots else (), Before())
            found.append((scope, replace(summary, sure=summary.sure | subject)))
        return found


def _is_kept(read: Expr, variable: Variable) -> bool:
    if variable.scope.is_open or isinstance(read.parent, ir.Formula):
        return True
    between = [
        s
        for s in read.scope.ancestry()
        if s is not variable.scope and variable.scope in s.ancestry()
    ]
    return any(scope.made is None or not is_called_by_library(scope.made) for scope in between)


class _Scan:
    """Follows one function in the order in which it runs."""

    def __init__(self, strictness: Strictness, scope: Scope) -> None:
        self.strictness, self.effects, self.scope = strictness, strictness.effects, scope
        self.before = Before()
        # None where the code at hand is never reached.
        self.sure: Sure | None = {}
        self.exits: list[Sure] = []
        self._in_default: set[Variable] = set()

    def sure_at_exits(self) -> Sure:
        self.scan(self.scope.body[0])
        ends = [*self.exits, *([] if self.sure is None else [self.sure])]
        return _common(ends) if ends else {}

    def does(self, effects: Effect) -> None:
        self.before |= Before(effects & ~Effect.JUMPS)

    def leave(self, is_exit: bool) -> None:
        if is_exit and self.sure is not None:
            self.exits.append(self.sure)
        self.sure = None

    def maybe(self, parts: Iterable[Expr]) -> None:
        for part in parts:
            sure = _copy(self.sure)
            self.scan(part)
            self.sure = sure

    def scan(self, expr: Expr) -> None:
        if isinstance(expr, Read):
            self.read(expr)
        elif isinstance(expr, Call):
            self.call(expr)
        elif isinstance(expr, ir.If | ir.Switch):
            self.branches(expr)
        elif isinstance(expr, ir.Function | ir.Formula):
            self.inside(expr)
        elif isinstance(expr, ir.Loop | ir.ShortCircuit):
            count = int(len(expr.parts) > 1)
            for part in expr.parts[:count]:
                self.scan(part)
            self.does(self.effects.own(expr))
            if isinstance(expr, ir.Loop) and expr.variable is not None:
                self.before |= Before(assigned=frozenset({expr.variable}))
            self.maybe(expr.parts[count:])
        elif not isinstance(expr, ir.Missing):
            for part in expr.parts:
                self.scan(part)
            self.does(self.effects.own(expr))
            if isinstance(expr, ir.Assign):
                self.before |= Before(assigned=frozenset({expr.variable}))
            elif isinstance(expr, ir.Jump):
                self.leave(is_exit=expr.node.name == "return")

    def inside(self, expr: ir.Function | ir.Formula) -> None:
        """Code that is kept for later may evaluate any argument that it names, from now on."""
        reads = (read for v in self.scope.formals for d in v.definitions[:1] for read in d.reads)
        inner = expr.inner if isinstance(expr, ir.Function) else None
        named = {
            variable
            for read in reads
            if read.parent is expr or (inner is not None and inner in read.scope.ancestry())
            for variable in may_be_argument(read)
        }
        columns = (
            each.default for each in (inner.formals if inner and inner.kind == "mask" else ())
        )
        named.update(v for read in columns if isinstance(read, Read) for v in may_be_argument(read))
        self.before |= Before(evaluated=frozenset(named))

    def read(self, read: Read) -> None:
        self.does(self.effects.own(read))
        for candidate in read.candidates[:1]:
            variable = candidate.variable
            if variable.scope is not self.scope or variable not in may_be_argument(read):
                continue
            kinds = {d.kind for d in candidate.definitions if not d.replaces_missing}
            is_whole = read.node.name == read.name or read.node.string == read.name
            if self.sure is not None and kinds <= {"parameter", "given"} and is_whole:
                self.sure.setdefault(variable, self.before)
            if (
                variable not in self.before.evaluated
                and variable.default is not None
                and variable not in self._in_default
            ):
                self._in_default.add(variable)
                self.maybe([variable.default])
            self.before |= Before(evaluated=frozenset({variable}))

    def branches(self, expr: ir.If | ir.Switch) -> None:
        test, *ways = expr.parts
        self.scan(test)
        is_negated = isinstance(test, Call) and test.is_of("!")
        asked = test.parts[0] if is_negated else test
        self.does(NO_EFFECT if isinstance(asked, ir.Missing) else Effect.FAILS)
        start, before, ends, after = self.sure, self.before, [], self.before
        ways_taken: list[Expr | None] = (
            [*ways] if isinstance(expr, ir.If) and len(ways) == 2 else [*ways, None]
        )
        for number, way in enumerate(ways_taken):
            self.sure, self.before = _copy(start), before
            if (
                isinstance(asked, ir.Missing)
                and isinstance(expr, ir.If)
                and number == is_negated
                and self.sure is not None
            ):
                # Where the argument is missing, there is nothing to evaluate.
                read = asked.parts[0]
                self.sure |= (
                    {v: Before() for v in may_be_argument(read) if v not in self.sure}
                    if isinstance(read, Read)
                    else {}
                )
            if way is not None:
                self.scan(way)
            after |= self.before
            ends += [] if self.sure is None else [self.sure]
        self.sure, self.before = _common(ends) if ends else None, after

    def call(self, call: Call) -> None:
        if call.callee is not None:
            self.scan(call.callee)
        if call.entry is not None and not self.strictness.callees.has_methods(call.entry):
            self.library_arguments(call)
        else:
            self.arguments(call)
        if call.is_of("UseMethod", "NextMethod") or (self.scope.is_open and call.passes_caller):
            self.before |= Before(evaluated=frozenset(self.scope.formals))
        self.does(self.effects.own(call))
        if call.entry is not None and Effects.STOPS in call.entry.effects:
            is_fatal = call not in self.effects.guarded and Effects.IMPURE not in call.entry.effects
            self.leave(is_exit=not is_fatal)

    def library_arguments(self, call: Call) -> None:
        assert call.entry is not None
        put_off = []
        for passed in call.arguments:
            role = passed.slot and passed.slot.role
            is_passed_on = call.entry.passes_on and passed.value.node.is_dots
            if is_passed_on or (isinstance(role, roles.Deferred) and role.runs == "maybe"):
                put_off.append(passed.value)
            else:
                self.scan(passed.value)
        self.does(self.effects.own(call) if put_off else NO_EFFECT)
        self.maybe(put_off)

    def arguments(self, call: Call) -> None:
        """They are evaluated where the functions that may be called do that, if all of them do."""
        found: list[Before | None] = [Before() for _ in call.arguments]
        earlier: list[set[int]] = [set() for _ in call.arguments]
        for scope, summary in self.strictness.targets(call):
            formals = formals_for(scope, call.arguments)
            for number, passed in enumerate(call.arguments):
                known, sure = found[number], formals and summary.sure.get(formals[number])
                found[number] = known | Before(sure.effects) if known and sure else None
                if formals and sure:
                    earlier[number] |= {i for i, v in enumerate(formals) if v in sure.evaluated}
                if not formals or formals[number] in summary.kept:
                    reads = (part for part in passed.value.walk() if isinstance(part, Read))
                    kept = (
                        v for read in reads for v in may_be_argument(read) if v.scope is self.scope
                    )
                    self.strictness.summaries[self.scope].kept.update(kept)
        done: set[int] = set()
        for number in sorted(range(len(found)), key=lambda number: len(earlier[number])):
            if (known := found[number]) is not None:
                self.maybe(
                    call.arguments[i].value for i in sorted(earlier[number] - done - {number})
                )
                self.does(known.effects)
                self.scan(call.arguments[number].value)
                done.add(number)
        if rest := [each.value for i, each in enumerate(call.arguments) if i not in done]:
            self.does(self.effects.own(call))
            self.maybe(rest)
