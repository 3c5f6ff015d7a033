"""The resolved tree: each name is tied to its variables, and each call to what it may call.

The analyses fill in the fields that have defaults here, and lowering reads them.
"""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pyimpl.language.tree import DOTS, Node
from pyimpl.runtime.planning import Plan, Slot
from pyimpl.runtime.registry import Entry
from pyimpl.values.value import Value


class Effect(enum.Flag):
    """What evaluating some code may do, apart from giving its value."""

    FAILS = enum.auto()
    # It prints, draws or uses random numbers.
    ACTS = enum.auto()
    # It reads, or changes, a variable that code elsewhere changes.
    READS = enum.auto()
    WRITES = enum.auto()
    # It changes what any other code may depend on.
    SETS = enum.auto()
    CATCHES = enum.auto()
    # It leaves the function or loop in which it stands.
    JUMPS = enum.auto()


NO_EFFECT = Effect(0)


@dataclass(eq=False)
class Scope:
    """The top level, a function, or code that runs among a table's columns."""

    kind: Literal["top", "function", "mask"]
    parent: Scope | None
    # The top-level statement in which it stands.
    index: int = 0
    variables: dict[str, Variable] = field(default_factory=dict)
    # The expression that makes it.
    made: Function | None = None
    formals: list[Variable] = field(default_factory=list)
    body: list[Expr] = field(default_factory=list)
    # Whether code needs its variables as an environment, and may change them through that.
    is_open: bool = False
    is_written: bool = False
    reads_code: bool = False
    reads_caller: bool = False
    uses_call: bool = False
    keeps_definition: bool = False

    def ancestry(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def variable(self, name: str) -> Variable:
        if name not in self.variables:
            self.variables[name] = Variable(name, self)
        return self.variables[name]

    @property
    def formal_names(self) -> list[str]:
        return [variable.name for variable in self.formals]


@dataclass(eq=False)
class Variable:
    name: str
    scope: Scope
    definitions: list[Definition] = field(default_factory=list)
    # A parameter's default, or for a column the variable that serves if the table lacks it.
    default: Expr | None = None
    # It is changed in place; or changed where the flow of its own scope does not show it.
    is_mutated: bool = False
    is_volatile: bool = False
    # Only the port has it.
    is_temporary: bool = False
    # For a parameter: whether `missing` may ask about it, and whether a call leaves it out.
    is_asked: bool = False
    is_omitted: bool = False
    takes_promises: bool = False
    has_lazy_default: bool = False
    # Its function may end by evaluating it, and then is invisible if the argument is.
    may_be_invisible: bool = False
    # What evaluating the promises that it gets may do.
    promised: Effect = NO_EFFECT

    @property
    def is_dots(self) -> bool:
        return self.name == DOTS

    @property
    def is_lazy(self) -> bool:
        """Whether the parameter may hold a promise."""
        return self.takes_promises or self.is_asked or self.is_omitted or self.has_lazy_default

    @property
    def may_change_unseen(self) -> bool:
        return self.is_volatile or self.scope.is_written


@dataclass(eq=False)
class Definition:
    """One way in which a variable gets a value, or lacks one.

    "given" is a parameter that is known not to be missing. "no round" is the NULL that a loop
    leaves if it never runs. "carried" stands for its `sources`, which a loop's later code supplies.
    """

    kind: Literal["value", "parameter", "given", "element", "no round", "part", "none", "carried"]
    value: Expr | None = None
    is_repeated: bool = False
    # It is made only where the parameter was left out.
    replaces_missing: bool = False
    sources: list[Definition] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)


UNBOUND = Definition("none")


@dataclass(eq=False)
class Expr:
    """`parts` are the expressions inside it, in the order in which they are written."""

    node: Node
    scope: Scope
    parts: list[Expr]
    parent: Expr | None = field(default=None, init=False, repr=False)

    def walk(self) -> Iterator[Expr]:
        """This and all that is inside it, without the bodies of functions."""
        pending = [self]
        while pending:
            current = pending.pop()
            yield current
            pending += current.parts[::-1]


@dataclass(eq=False)
class Constant(Expr):
    value: Value


@dataclass(eq=False)
class Candidate:
    """A variable that a name may find, with the definitions that may reach the name."""

    variable: Variable
    definitions: list[Definition]
    is_bound: bool


@dataclass(eq=False)
class Read(Expr):
    """A name. It finds the first of `candidates` that is bound, or else something of R's own."""

    name: str
    # R passes over variables that are not functions when it looks for one.
    wants_function: bool = False
    candidates: list[Candidate] = field(default_factory=list)
    # The scope whose environment must be asked, if only the run can tell what the name finds.
    asks: Scope | None = None
    index: int = 0
    # With `<<-`, the search starts in the scope outside.
    skips_own: bool = False

    @property
    def is_settled(self) -> bool:
        """Whether it surely finds a variable of the script."""
        return bool(self.candidates) and self.candidates[-1].is_bound

    @property
    def only(self) -> Variable | None:
        """The variable that it surely finds."""
        is_one = len(self.candidates) == 1 and self.is_settled and self.asks is None
        return self.candidates[0].variable if is_one else None


@dataclass(eq=False)
class Function(Expr):
    inner: Scope


@dataclass(eq=False)
class Passed:
    """An argument. `slot` is its place in a call of the library."""

    name: str
    value: Expr
    slot: Slot | None = None
    is_lazy: bool = False


@dataclass(eq=False)
class Call(Expr):
    """A call through `callee`, or of the library if it has a `plan`.

    With both, a variable of the function's name may hide it.
    """

    arguments: list[Passed]
    callee: Expr | None = None
    plan: Plan | None = None
    passes_code: bool = False
    passes_caller: bool = False
    keeps_call: bool = False
    index: int = 0
    # What reaches each name in the code that it quotes, or each formal that it passes on.
    reaching: dict[str, list[Definition]] = field(default_factory=dict)

    @property
    def entry(self) -> Entry | None:
        return None if self.plan is None else self.plan.entry

    def is_of(self, *r_names: str) -> bool:
        return self.plan is not None and self.callee is None and self.plan.entry.r_name in r_names


@dataclass(eq=False)
class Assign(Expr):
    """With a `place`, a part of the variable is changed. `result` is its value, if that is used."""

    variable: Variable
    value: Expr
    definition: Definition
    place: Expr | None = None
    result: Expr | None = None
    # For `<<-` on a name that R itself has: whether the script has such a variable already.
    rival: Read | None = None


@dataclass(eq=False)
class Loop(Expr):
    """`for` has a variable and a sequence, `while` a test, and `repeat` only the body."""

    variable: Variable | None = None
    no_round: Definition | None = None


@dataclass(eq=False)
class Switch(Expr):
    """The subject, and then one part for each label."""

    labels: list[str]


@dataclass(eq=False)
class Formula(Expr):
    """Its parts are the names in it. `needs_scope` is set unless their present values will do."""

    needs_scope: bool = True


@dataclass(eq=False)
class Remove(Expr):
    """The variables, each with whether it is surely there."""

    variables: list[tuple[Variable, bool]]


@dataclass(eq=False)
class Mark(Expr):
    """What `housekeeping` or a refusal has left: its kind, and a reason or a name."""

    kind: str
    text: str


class Block(Expr):
    """Statements, of which the last gives the value."""


class Bracket(Expr):
    """Parentheses, which make a value visible."""


class If(Expr):
    """The test, and one or two branches."""


class ShortCircuit(Expr):
    """`&&` or `||`, which its node names."""


class Jump(Expr):
    """`break`, `next`, or `return` with its value."""


class Missing(Expr):
    """`missing` of the parameter that its part names."""


class Verbatim(Expr):
    """An argument that is not evaluated: one left empty, or code that is passed as its text."""


@dataclass(eq=False)
class Module:
    top: Scope
    scopes: list[Scope] = field(default_factory=list)
    # Every expression of every scope, and those of them that are calls.
    expressions: list[Expr] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    # The strings, and the names in code that is only quoted, by which a variable may be looked up.
    words: set[str] = field(default_factory=set)
