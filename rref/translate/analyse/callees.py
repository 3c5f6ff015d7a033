"""Which of the script's functions a call may reach, through variables or by S3 dispatch."""

from collections import defaultdict
from dataclasses import dataclass, field

from pyimpl.runtime import roles
from pyimpl.runtime.registry import FUNCTIONS, Entry
from pyimpl.runtime.traits import Effects, Shape
from pyimpl.values.r_facts import facts_of
from rref.translate import ir
from rref.translate.ir import Call, Expr, Module, Read, Scope, Variable


@dataclass
class Functions:
    """What an expression may give. With `is_open`, any function that escapes may be among them."""

    scopes: dict[Scope, None] = field(default_factory=dict)
    entries: dict[Entry, None] = field(default_factory=dict)
    is_open: bool = False


class Callees:
    def __init__(self, module: Module) -> None:
        self.module = module
        self._known: dict[Expr, Functions] = {}
        self.generic_of = {
            call.scope: name
            for call in module.calls
            if call.is_of("UseMethod") and call.parts and (name := call.parts[0].node.string)
        }
        generics = {name for entry in FUNCTIONS for name in facts_of(entry).generics}
        generics |= set(self.generic_of.values())
        # For each variable that is a method, its generics and classes.
        self.registered: dict[Variable, list[tuple[str, str]]] = defaultdict(list)
        self.methods: dict[str, list[Scope]] = defaultdict(list)
        for variable in (each for scope in module.scopes for each in scope.variables.values()):
            self._note_method(variable, generics)
        self.escaping = self._escaping()

    def _note_method(self, variable: Variable, generics: set[str]) -> None:
        name = variable.name
        for at in (i for i, letter in enumerate(name) if letter == "." and name[:i] in generics):
            found = Functions()
            for definition in variable.definitions:
                if definition.kind == "value":
                    self._add_definition(definition, found, set())
            if name[at + 1 :] and (
                found.scopes or (found.is_open and name[at + 1 :] in self.module.words)
            ):
                self.registered[variable].append((name[:at], name[at + 1 :]))
                self.methods[name[:at]] += found.scopes

    def functions(self, expr: Expr) -> Functions:
        if expr not in self._known:
            self._known[expr] = Functions()
            self._add(expr, self._known[expr], set())
        return self._known[expr]

    def _add(self, expr: Expr, found: Functions, seen: set[ir.Definition]) -> None:
        if isinstance(expr, ir.Function):
            found.scopes[expr.inner] = None
        elif isinstance(expr, Read):
            self._add_read(expr, found, seen)
        elif isinstance(expr, ir.If | ir.Switch):
            for part in expr.parts[1:]:
                self._add(part, found, seen)
        elif isinstance(expr, ir.Block | ir.Bracket | ir.Assign):
            for part in expr.parts[-1:]:
                self._add(part, found, seen)
        elif isinstance(expr, Call):
            found.is_open |= expr.entry is None or Shape.DATA not in expr.entry.result.shape

    def _add_read(self, read: Read, found: Functions, seen: set[ir.Definition]) -> None:
        found.is_open |= read.asks is not None
        for candidate in read.candidates:
            found.is_open |= candidate.variable.scope.is_written
            for definition in candidate.definitions:
                self._add_definition(definition, found, seen)
            if candidate.is_bound and all(
                isinstance(d.value, ir.Function) for d in candidate.definitions
            ):
                return
        if read.name in FUNCTIONS and (read.wants_function or not read.is_settled):
            found.entries[FUNCTIONS[read.name]] = None

    def _add_definition(
        self, definition: ir.Definition, found: Functions, seen: set[ir.Definition]
    ) -> None:
        if definition not in seen:
            seen.add(definition)
            if definition.kind == "value" and definition.value is not None:
                self._add(definition.value, found, seen)
            found.is_open |= definition.kind in ("parameter", "given", "element")

    def _escaping(self) -> list[Scope]:
        """The functions that may be called where the script does not name them."""
        found: dict[Scope, None] = {}
        for expr in self.module.expressions:
            if isinstance(expr, ir.Function | Read) and not _stays_in_sight(expr):
                found |= self.functions(expr).scopes
        finders = {call.entry for call in self.module.calls if _may_find_a_function(call.entry)}
        # What reads the code of its own call, as `substitute` does, sees no global variable.
        sees_top = any(each and Effects.READS_CODE not in each.effects for each in finders)
        for scope in self.module.scopes if finders else ():
            if scope.parent and scope.parent.is_open and (sees_top or scope.parent.kind != "top"):
                found[scope] = None
        return [scope for scope in found if scope.kind == "function"]

    def scopes_of(self, expr: Expr) -> list[Scope]:
        found = self.functions(expr)
        return list(found.scopes | dict.fromkeys(self.escaping if found.is_open else ()))

    def methods_of(self, entry: Entry) -> list[Scope]:
        return [
            scope
            for name in facts_of(entry.r_name).generics
            for scope in self.methods.get(name, ())
        ]

    def is_own_generic(self, scope: Scope) -> bool:
        """Whether all the methods that the function may dispatch to are the script's."""
        return scope in self.generic_of and self.generic_of[scope] not in FUNCTIONS

    def has_methods(self, entry: Entry) -> bool:
        return any(name in self.methods for name in facts_of(entry.r_name).generics)

    def direct(self, call: Call) -> list[Scope]:
        """The functions that the call itself may enter."""
        return [] if call.callee is None else self.scopes_of(call.callee)

    def dispatched(self, call: Call) -> list[Scope]:
        """The methods that may get the call's arguments."""
        entries = [call.entry] if call.entry else list(self.functions(call.parts[0]).entries)
        found = [scope for entry in entries for scope in self.methods_of(entry)]
        generics = (
            self.generic_of[scope] for scope in self.direct(call) if scope in self.generic_of
        )
        return found + [scope for name in generics for scope in self.methods.get(name, ())]

    def called_back(self, call: Call) -> list[Scope]:
        """The functions that the library may call on the way."""
        found = []
        for passed in call.arguments if call.entry else ():
            if isinstance(passed.value, ir.Function) or (
                passed.slot and isinstance(passed.slot.role, roles.Called)
            ):
                found += self.scopes_of(passed.value)
                found += (
                    m
                    for entry in self.functions(passed.value).entries
                    for m in self.methods_of(entry)
                )
        if call.is_of("UseMethod", "NextMethod"):
            generic = self.generic_of.get(call.scope) if call.is_of("UseMethod") else None
            found += (
                m for name, each in self.methods.items() if generic in (None, name) for m in each
            )
        if call.is_of("Recall") and call.scope.kind == "function":
            found.append(call.scope)
        return found

    def all_of(self, call: Call) -> list[Scope]:
        return [*self.direct(call), *self.dispatched(call), *self.called_back(call)]


def _may_find_a_function(entry: Entry | None) -> bool:
    """Whether it may give or call one of the script's functions that no code names."""
    if entry is None:
        return False
    if entry.effects & (Effects.EVALUATES | Effects.REACHES_VARIABLES):
        return True
    may_give_one = Shape.DATA not in entry.result.shape and not entry.result.is_code
    reads = Effects.READS_VARIABLES in entry.effects and entry.with_role(roles.Caller)
    return bool(reads) and may_give_one


def passed_as(expr: Expr) -> ir.Passed | None:
    """The argument that this expression is, if it is one."""
    if not isinstance(expr.parent, Call):
        return None
    return next((each for each in expr.parent.arguments if each.value is expr), None)


def is_called_by_library(expr: Expr) -> bool:
    """Whether the library calls this function on values, and keeps no hold of it."""
    passed = passed_as(expr)
    role = passed.slot.role if passed and passed.slot else None
    if role is None or not isinstance(expr.parent, Call) or (entry := expr.parent.entry) is None:
        return False
    gives_it_back = Shape.DATA not in entry.result.shape and len(expr.parent.arguments) == 1
    return not (isinstance(role, roles.Called) and gives_it_back) and (
        isinstance(role, roles.Called | roles.Masked | roles.OfVariable)
        or (isinstance(role, roles.Deferred) and role.runs == "repeatedly")
    )


def _stays_in_sight(expr: Expr) -> bool:
    parent = expr.parent
    if isinstance(parent, ir.Assign):
        return parent.value is expr and parent.place is None
    if isinstance(parent, ir.Bracket):
        return _stays_in_sight(parent)
    return (isinstance(parent, Call) and parent.callee is expr) or is_called_by_library(expr)
