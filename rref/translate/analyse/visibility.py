"""Whether R's console prints an expression's value."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyimpl.runtime import roles
from pyimpl.runtime.registry import Entry
from pyimpl.runtime.traits import Effects, Shape
from pyimpl.values.arguments import setting
from rref.translate import ir
from rref.translate.analyse.effects import may_be_argument
from rref.translate.analyse.shapes import Shapes
from rref.translate.analyse.strictness import formals_for
from rref.translate.housekeeping import DROPPED, LOADED
from rref.translate.ir import Call, Expr, Read, Scope

# The answers that are possible. Code that never gives a value has none.
Answers = frozenset[bool]
VISIBLE, INVISIBLE, EITHER = Answers({True}), Answers({False}), Answers({True, False})


def _any_of(answers: Iterable[Answers]) -> Answers:
    return Answers().union(*answers)


class Visibility:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes, self.callees = shapes, shapes.callees
        module = self.callees.module
        returns: dict[Scope, list[Expr]] = {scope: list(scope.body) for scope in module.scopes[1:]}
        for expr in module.expressions:
            if isinstance(expr, ir.Jump) and expr.parts:
                returns[expr.scope] += expr.parts
        # The parameters that a function may end by evaluating.
        self._returned: set[ir.Variable] = set()
        self._of_function = dict.fromkeys(returns, Answers())
        while (
            found := {s: _any_of(map(self.of, each)) for s, each in returns.items()}
        ) != self._of_function:
            self._of_function = found
        # Whether the port must keep track as it runs.
        self.is_tracked = any(call.is_of("withVisible") for call in module.calls) or any(
            self.of(leaf) == EITHER for statement in module.top.body for leaf in _leaves(statement)
        )

    def of(self, expr: Expr) -> Answers:
        if isinstance(expr, ir.Assign | ir.Loop | ir.Remove):
            return INVISIBLE
        if isinstance(expr, ir.Mark):
            return INVISIBLE if expr.kind in (DROPPED, LOADED) else Answers()
        if isinstance(expr, ir.Jump):
            return Answers()
        if isinstance(expr, ir.Block) and expr.parts:
            return self.of(expr.parts[-1])
        if isinstance(expr, ir.If | ir.Switch):
            found = _any_of(
                self.of(part) for part in expr.parts[1:] if not isinstance(part, ir.Verbatim)
            )
            return found if isinstance(expr, ir.If) and len(expr.parts) == 3 else found | INVISIBLE
        if isinstance(expr, Read):
            self._returned.update(parameters := may_be_argument(expr))
            return EITHER if any(each.may_be_invisible for each in parameters) else VISIBLE
        return self._of_call(expr) if isinstance(expr, Call) else VISIBLE

    def mark_invisible_arguments(self) -> bool:
        """Make promises of those that a function may end with. Say whether any is new."""
        found_new, before = False, None
        while before != (before := len(self._returned)):
            for call in self.callees.module.calls:
                for passed, taker in self._returned_arguments(call):
                    if False in self.of(passed.value):
                        found_new |= not taker.may_be_invisible
                        passed.is_lazy = taker.takes_promises = taker.may_be_invisible = True
        return found_new

    def _returned_arguments(self, call: Call) -> Iterator[tuple[ir.Passed, ir.Variable]]:
        for scope in self.callees.direct(call):
            formals = formals_for(scope, call.arguments)
            for number, passed in enumerate(call.arguments):
                takers = scope.formals if formals is None else [formals[number]]
                yield from ((passed, each) for each in takers if each in self._returned)

    def _of_functions(self, function: Expr) -> Answers:
        found = self.callees.functions(function)
        if found.is_open or not (found.scopes or found.entries):
            return EITHER
        ours = (self._of_entry(entry) for entry in found.entries)
        return _any_of([*(self._of_function[scope] for scope in found.scopes), *ours])

    def _of_entry(self, entry: Entry) -> Answers:
        own = Answers({not entry.invisible}) if isinstance(entry.invisible, bool) else EITHER
        return own | _any_of(self._of_function[scope] for scope in self.callees.methods_of(entry))

    def _of_call(self, call: Call) -> Answers:
        if (entry := call.entry) is None:
            return self._of_functions(call.parts[0])
        if Effects.STOPS in entry.effects:
            return Answers()
        methods = _any_of(self._of_function[scope] for scope in self.callees.methods_of(entry))
        if callable(entry.invisible):
            answer = entry.invisible(
                [(each.name, self._simplest(each.value)) for each in call.arguments]
            )
            return methods | (EITHER if answer is None else Answers({not answer}))
        return self._passed_on(call) if entry.invisible is None else self._of_entry(entry)

    def _passed_on(self, call: Call) -> Answers:
        """The result is that of the code or the functions which the call is given."""
        if call.is_of("UseMethod", "Recall"):
            scopes = self.callees.called_back(call)
            is_own = call.is_of("Recall") or self.callees.is_own_generic(call.scope)
            return _any_of(self._of_function[scope] for scope in scopes) if is_own else EITHER
        found = []
        for passed in call.arguments:
            role = passed.slot and passed.slot.role
            if isinstance(role, roles.Called | roles.Masked):
                found.append(self._of_functions(passed.value))
            elif isinstance(role, roles.Deferred) and not found:
                found.append(self.of(passed.value))
                if passed is not call.arguments[0] and not passed.name:
                    # The result may be a value that stands before the code.
                    found.append(VISIBLE)
        # What `try` gives for an error is invisible.
        fails_quietly = (
            call.entry is not None and call.entry.block and call.entry.block != call.entry.r_name
        )
        return _any_of([*found, INVISIBLE if fails_quietly else Answers()]) if found else EITHER

    def _simplest(self, expr: Expr) -> Any:
        if isinstance(expr, ir.Constant):
            return setting(expr.value)
        if isinstance(expr, Read) and not expr.candidates and expr.name in ("T", "F"):
            return expr.name == "T"
        return [] if self.shapes.has(expr, Shape.LIST) else ...

    def may_hold_invisible(self, read: Read) -> bool:
        """Whether the variable may be the very object that a function has marked as invisible."""
        values = [
            d.value for each in read.candidates for d in each.definitions if d.kind == "value"
        ]
        return any(
            isinstance(value, Read | ir.Bracket) or (value and False in self.of(value))
            for value in values
        )


def _leaves(expr: Expr) -> Iterable[Expr]:
    """The expressions whose values a statement may end with."""
    if isinstance(expr, ir.Block | ir.If | ir.Switch):
        ways = expr.parts[-1:] if isinstance(expr, ir.Block) else expr.parts[1:]
        return [leaf for way in ways for leaf in _leaves(way)]
    return [expr]
