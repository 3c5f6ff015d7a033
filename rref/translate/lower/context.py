"""The state of lowering: the statements being written, the function they stand in, and refusals."""

import ast
import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pyimpl.language.parser import Program
from pyimpl.language.tree import Node
from rref.translate import ir
from rref.translate.analyse.facts import Facts
from rref.translate.ir import Expr, Scope, Variable
from rref.translate.lower import python
from rref.translate.lower.names import Names
from rref.translate.lower.python import Code
from rref.translate.translation import Remark

# The start of a comment that belongs at the end of the line above it.
TRAILING = "#\\ "


@dataclass(frozen=True)
class Sink:
    """What becomes of a statement's value. In R every statement has one."""

    action: Literal["leave", "print", "return", "assign"]
    target: ir.Assign | None = None
    # Whether a short `if` is better written as an expression.
    is_compact: bool = False


LEAVE, PRINT = Sink("leave"), Sink("print")


@dataclass
class PythonFunction:
    """A `def` or the module. Without `owns_scope`, it uses the variables of the one around it."""

    scope: Scope
    owns_scope: bool = True
    # The variables of other functions that it assigns.
    outer: dict[Variable, None] = field(default_factory=dict)
    bound: set[Variable] = field(default_factory=set)
    loops: list[ir.Loop] = field(default_factory=list)


class Context:
    def __init__(self, facts: Facts, program: Program) -> None:
        self.facts, self.names = facts, Names(facts.module)
        self.function = PythonFunction(facts.module.top)
        self.statements: list[ast.stmt] = []
        # What must run before the top-level statement, such as the loading of a data set.
        self.preamble: list[ast.stmt] = []
        # The line of the script that each statement ports, and the one that is being ported.
        self.origins: dict[ast.AST, int] = {}
        self.origin = 0
        self.refusals: list[Remark] = []
        # How many of the refusals in the statement at hand belong to statements inside it.
        self.refused_inside = 0
        self.notes: list[Remark] = []
        # The `def`s of helpers, which may stand anywhere above their use in the same R function.
        self.hoistable: set[ast.stmt] = set()
        self.data_sets: dict[str, Variable] = {}
        self.packages: set[str] = set()
        self.environments: dict[Scope, str] = {facts.module.top: "script"}
        # The variables that code in another Python function assigns.
        self.assigned_elsewhere: set[Variable] = set()
        # The loops that are left by an exception, and the functions that are.
        self.enclosing_loops: list[ir.Loop] = []
        self.interrupted: dict[ir.Loop, set[str]] = {}
        self.left_by_exception: set[Scope] = set()
        self.lines = program.lines
        self._comments = program.comments[::-1]
        self._line_reached = 0

    def write(self, statement: ast.stmt) -> None:
        self.origins[statement] = self.origin
        self.statements.append(statement)

    @contextlib.contextmanager
    def block(self) -> Iterator[list[ast.stmt]]:
        """What is written meanwhile goes into the list."""
        outer, self.statements = self.statements, []
        yield self.statements
        if all(map(python.is_comment, self.statements)):
            self.write(ast.Pass())
        self.statements = outer

    @contextlib.contextmanager
    def inside(self, function: PythonFunction) -> Iterator[list[ast.stmt]]:
        outer, self.function = self.function, function
        with self.block() as body:
            yield body
        self.function = outer
        for kind, is_global in ((ast.Nonlocal, False), (ast.Global, True)):
            found = [
                self.names.of(v) for v in function.outer if (v.scope.kind == "top") == is_global
            ]
            body[:0] = [kind(found)] if found else []

    @contextlib.contextmanager
    def coming_from(self, line: int) -> Iterator[None]:
        outer, self.origin = self.origin, line
        yield
        self.origin = outer

    def target(self, variable: Variable) -> ast.Name:
        """The name by which the function at hand assigns the variable."""
        if self.function.owns_scope and variable.scope is self.function.scope:
            self.function.bound.add(variable)
        else:
            self.function.outer[variable] = None
            self.assigned_elsewhere.add(variable)
        return python.name(self.names.of(variable))

    def environment(self, scope: Scope) -> ast.Name:
        if scope not in self.environments:
            self.environments[scope] = self.names.helper("frame")
        return python.name(self.environments[scope])

    def refuse(self, node: Node, what: str) -> Code:
        self.refusals.append(Remark(node.line or self.origin, node.column, what))
        return Code(ast.Constant(None))

    def note(self, node: Node, text: str) -> None:
        self.notes.append(Remark(node.line, node.column, text))

    def catch_up(self, line: int) -> None:
        """Write the comments and blank lines that stand above this line of the script."""
        while self._comments and self._comments[-1].line < line:
            comment = self._comments.pop()
            self._keep_gap(comment.line)
            self.statements.append(python.comment(comment.text))
        self._keep_gap(line)

    def _keep_gap(self, line: int) -> None:
        is_new = self._line_reached < line <= len(self.lines)
        if is_new and line > 1 and not self.lines[line - 2].strip():
            self.statements.append(python.comment(""))
        self._line_reached = max(line, self._line_reached)

    def finish_line(self, node: Node) -> None:
        """Put the comment that ends a statement at the end of its Python line."""
        if self._comments and self._comments[-1].line == node.last_line:
            self.statements.append(python.comment(TRAILING + self._comments.pop().text))


@functools.singledispatch
def lower_expression(expr: Expr, context: Context) -> Code:
    """Each kind of expression registers its rule."""
    raise NotImplementedError(type(expr))


@functools.singledispatch
def lower_statement(expr: Expr, context: Context, sink: Sink) -> None:
    """Each kind that Python says as a statement registers its rule."""
    raise NotImplementedError(type(expr))
