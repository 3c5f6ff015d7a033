"""From desugared code to the resolved tree, walking each scope in the order in which it runs."""

import contextlib
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pyimpl.language.tree import DOTS, Node, dots_position, root_of, symbol, walk
from pyimpl.runtime.registry import FUNCTIONS
from pyimpl.runtime.traits import Shape
from pyimpl.values.r_facts import facts_of
from pyimpl.values.value import NULL
from rref.translate import ir
from rref.translate.flow import Flow, flattened
from rref.translate.housekeeping import DATA_SET, DROPPED, LOADED, REFUSED
from rref.translate.ir import Definition, Expr, Module, Read, Scope, Variable
from rref.translate.lookup import Lookup, Sighting

Rule = Callable[["Resolver", Node, bool], Expr]
# How each of the language's own calls is resolved. The rule for "" takes any other call.
RULES: dict[str, Rule] = {}


def rule(*names: str) -> Callable[[Rule], Rule]:
    def enter(resolve: Rule) -> Rule:
        RULES.update(dict.fromkeys(names, resolve))
        return resolve

    return enter


def assigned_in(node: Node) -> Iterator[tuple[str, Node | None]]:
    """Each name that the code assigns in its own scope, with the code of a whole new value."""
    for part in walk(node, into_functions=False):
        if part.calls("<-", "<<-", "for") and len(part.arguments) >= 2:
            target, value = part.operands[:2]
            if target.word or part.name == "for":
                yield target.word, None if part.name == "for" else value
            else:
                yield root_of(target).word, target


def _defines_a_function(node: Node) -> bool:
    return node.calls("<-") and bool(node.operands[0].word) and node.operands[1].kind == "function"


class Resolver:
    def __init__(self, statements: Sequence[Node], own: set[str]) -> None:
        self.module = Module(Scope("top", None))
        self.module.scopes.append(self.module.top)
        self.own, self.lookup = own, Lookup()
        self.scope, self.flow, self.index = self.module.top, Flow(), 0
        # Whether the code at hand may run at any later time, and whether it is an argument.
        self.is_late = self.is_argument = False
        self.has_reached_variables = False
        self.sightings: list[Sighting] = []
        # The variables that `<<-` changes, whose search starts outside the function.
        self.outer_roots: set[Node] = set()
        self._deferred: deque[tuple[Scope, int, Callable[[], None]]] = deque()
        # Functions that have been defined, and that nothing can have called yet.
        self._unused: list[Scope] = []
        self._has_unused_method = False
        self._in_loops: list[dict[str, list[Node | None]]] = []
        self._from_inside: dict[str, list[Node | None]] = defaultdict(list)
        self._generics = {each for name in FUNCTIONS for each in facts_of(name).generics}
        for node in (part for statement in statements for part in walk(statement)):
            if node.calls("<<-") and len(node.arguments) == 2 and node.operands[0].word:
                self._from_inside[node.operands[0].word].append(node.operands[1])
            self.module.words.update(re.findall(r"[\w.]+|%[^%]*%", node.string or ""))

    def resolved(self, statements: Sequence[Node]) -> Module:
        for self.index, node in enumerate(statements):
            self.module.top.body.append(self.statement(node, is_used=False))
        self._note_entries()
        while self._deferred:
            self.scope, self.index, work = self._deferred.popleft()
            self.flow = Flow()
            work()
            self._note_entries()
        for sighting in self.sightings:
            sighting.read.candidates = self.lookup.candidates(sighting)
        return self.module

    def statement(self, node: Node, is_used: bool) -> Expr:
        if self._unused and not _defines_a_function(node) and self._may_call_own(node):
            self._note_entries()
        return self.expression(node, is_used)

    def _may_call_own(self, node: Node) -> bool:
        """A function runs when it is named, or as a method of whatever is called."""
        if self._has_unused_method or self.has_reached_variables:
            return True
        return any(
            (part.name or part.word) in self.own or f"{part.name}<-" in self.own
            for part in walk(node)
        )

    def _note_entries(self) -> None:
        if self._unused:
            reaching = dict(self.flow.reaching)
            self.lookup.entries |= dict.fromkeys(self._unused, reaching)
            self._unused, self._has_unused_method = [], False

    def expression(self, node: Node, is_used: bool = True) -> Expr:
        if node.value is not None:
            return ir.Constant(node, self.scope, [], node.value)
        if node.kind == "empty":
            return ir.Verbatim(node, self.scope, [])
        if node.kind == "symbol":
            return self._symbol(node)
        if node.kind == "function":
            return self.function(node)
        if node.calls(DROPPED, REFUSED, LOADED, DATA_SET):
            return ir.Mark(node, self.scope, [], node.name, node.operands[0].word)
        is_syntax = node.callee is None and node.name in RULES and node.name not in self.own
        return RULES[node.name if is_syntax else ""](self, node, is_used)

    def null(self, place: Node) -> Expr:
        return ir.Constant(
            Node("constant", "NULL", value=NULL, line=place.line), self.scope, [], NULL
        )

    def refused(self, node: Node, reason: str, parts: Sequence[Node] = ()) -> Expr:
        """The parts may hold more that is unsupported, and one run must list it all."""
        calls = [part for part in parts if part.kind == "call"]
        with self.flow.maybe():
            return ir.Mark(node, self.scope, list(map(self.expression, calls)), REFUSED, reason)

    def _symbol(self, node: Node) -> Expr:
        if node.is_dots:
            return self.refused(node, "`...` here")
        if node.name == ".GlobalEnv":
            return self.expression(Node("call", "globalenv", line=node.line, column=node.column))
        return self.read(node, DOTS if dots_position(node.name) else node.name)

    def read(self, node: Node, name: str, wants_function: bool = False) -> Read:
        read = Read(node, self.scope, [], name, wants_function, index=self.index)
        read.skips_own = node in self.outer_roots
        if not node.package:
            self.sightings.append(Sighting(read, None if self.is_late else self.flow.of(name)))
        return read

    def define(self, variable: Variable, definition: Definition) -> Definition:
        definition.is_repeated = self.flow.loops > 0
        variable.definitions.append(definition)
        if variable.scope is self.scope:
            self.flow.define(variable.name, definition)
        # An argument may be evaluated later, or never.
        variable.is_volatile |= variable.scope is not self.scope or self.is_late or self.is_argument
        return definition

    def temporary(self, hint: str) -> Node:
        name = f"<{hint} {len(self.scope.variables)}>"
        self.scope.variable(name).is_temporary = True
        return symbol(name)

    def function(self, node: Node, name: str = "") -> ir.Function:
        inner = self.inner_scope("function", bool(name))
        self._has_unused_method |= any(name.startswith(f"{each}.") for each in self._generics)

        def work() -> None:
            for formal, default in node.arguments[:-1]:
                inner.formals.append(variable := inner.variable(formal))
                self.define(variable, Definition("parameter"))
                if default.kind != "empty":
                    self.later(default, lambda found, v=variable: setattr(v, "default", found))
            inner.body.append(self.statement(node.operands[-1], is_used=True))

        self._deferred.append((inner, self.index, work))
        inner.made = ir.Function(node, self.scope, [], inner)
        return inner.made

    def mask(self, node: Node, is_used: bool) -> ir.Function:
        inner = self.inner_scope("mask")

        def work() -> None:
            inner.body.append(self.statement(node, is_used))

        self._deferred.append((inner, self.index, work))
        inner.made = ir.Function(node, self.scope, [], inner)
        return inner.made

    def inner_scope(self, kind: Literal["function", "mask"], is_named: bool = False) -> Scope:
        inner = Scope(kind, self.scope, self.index)
        self.module.scopes.append(inner)
        if self.is_late:
            formals = self.scope.formals
            self.lookup.entries[inner] = {v.name: (v.definitions[0],) for v in formals}
        else:
            self.lookup.entries[inner] = dict(self.flow.reaching)
        if is_named and not self.is_late and not self.flow.loops:
            self._unused.append(inner)
        return inner

    def later(self, node: Node, deliver: Callable[..., None]) -> None:
        """Resolve code that may run at any time during its function, once all of that is known."""

        def work() -> None:
            self.is_late = True
            deliver(self.expression(node))
            self.is_late = False

        self._deferred.appendleft((self.scope, self.index, work))

    @contextlib.contextmanager
    def repeatedly(self, *nodes: Node) -> Iterator[None]:
        assigned: dict[str, list[Node | None]] = defaultdict(list)
        for name, value in (pair for node in nodes for pair in assigned_in(node)):
            assigned[name].append(value)
        self._in_loops.append(assigned)
        with self.flow.repeatedly(assigned):
            yield
        self._in_loops.pop()

    def reaching(self, name: str) -> list[Definition]:
        variable = self.scope.variables.get(name)
        if variable is not None and (self.is_late or self.flow.loops):
            is_changed = any(name in assigned for assigned in self._in_loops)
            return [*variable.definitions, *([ir.UNBOUND] if is_changed else [])]
        return flattened(self.flow.of(name))

    def is_assigned_from_inside(self, name: str) -> bool:
        return name in self._from_inside

    def has_hidden_variables(self) -> bool:
        """Whether code so far may have made variables that the flow does not show."""
        has_functions = len(self.module.scopes) > 1
        return self.has_reached_variables or has_functions

    def may_be_own_function(self, name: str) -> tuple[bool, bool]:
        """Whether a call of this name may reach a function of the script's, and whether it must."""
        codes = [
            *self._from_inside.get(name, ()),
            *(c for a in self._in_loops for c in a.get(name, ())),
        ]
        may = any(map(self._may_be_function, codes))
        reaching = () if self.is_late else self.flow.of(name)
        for scope in self.scope.ancestry():
            variable, found = scope.variables.get(name), flattened(reaching)
            is_exact = scope is self.scope and not self.is_late
            definitions = found if is_exact or variable is None else variable.definitions
            codes = [
                d.value and d.value.node if d.kind == "value" else None
                for d in definitions
                if d.kind in ("value", "element")
            ]
            is_bound = bool(found) and ir.UNBOUND not in found
            if (
                is_bound
                and len(codes) == len(definitions)
                and all(c and c.kind == "function" for c in codes)
            ):
                return True, True
            is_formal = scope.kind == "function" and any(
                d.kind in ("parameter", "given") for d in definitions
            )
            may = may or is_formal or any(map(self._may_be_function, codes))
            reaching = self.lookup.entries.get(scope, {}).get(name, (ir.UNBOUND,))
        return may, False

    def _may_be_function(self, code: Node | None) -> bool:
        if code is None or code.kind != "call":
            return code is None or code.kind != "constant"
        entry = FUNCTIONS.get(code.name)
        return code.name in self.own or entry is None or Shape.DATA not in entry.result.shape


def linked(module: Module) -> Module:
    """Give each expression its parent and each definition its readers, and list all expressions."""
    for scope in module.scopes:
        defaults = (variable.default for variable in scope.formals if variable.default is not None)
        for root in (*scope.body, *defaults):
            for expr in root.walk():
                module.expressions.append(expr)
                for part in expr.parts:
                    part.parent = expr
    module.calls = [expr for expr in module.expressions if isinstance(expr, ir.Call)]
    for read in (expr for expr in module.expressions if isinstance(expr, Read)):
        for definition in (each for candidate in read.candidates for each in candidate.definitions):
            definition.reads.append(read)
    return module
