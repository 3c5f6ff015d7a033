"""The state of a translation: names, scopes, the lines written, and what was refused."""

import contextlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from pyimpl.runtime.registry import Entry
from rref.port.code import Code
from rref.port.names import Names
from rref.port.scope import Scope
from rref.port.syntax import Comment, Node, Program, walk


class Surroundings(Protocol):
    """What a translation must ask of R and of the script's folder."""

    def matched_call(self, entry: Entry, text: str) -> str: ...

    def sourced(self, path: str) -> Program | None: ...

    def loaded_names(self, path: str) -> list[str] | None: ...

    def enter_folder(self, path: str) -> bool: ...


@dataclass(frozen=True)
class Remark:
    """Something said about a place in the script."""

    line: int
    column: int
    text: str


class Context:
    def __init__(self, program: Program, surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        self.source_lines = program.lines
        nodes = [node for statement in program.statements for node in walk(statement)]
        formals = [name for node in nodes if node.kind == "function" for name, _ in node.arguments]
        targets = [
            node.operands[0].name for node in nodes if node.calls("<-", "<<-") and node.arguments
        ]
        variables = [node.name for node in nodes if node.kind == "symbol"]
        self.names = Names(
            name for name in (*variables, *formals, *targets) if name not in ("", "...")
        )
        self.spellings = {node.name for node in nodes} | {
            n for node in nodes for n, _ in node.arguments
        }
        self.strings = {node.name for node in nodes if node.kind == "string"}
        # The variables of which the script asks whether they exist.
        self.looked_for = {p.name for node in nodes if node.calls("exists") for p in node.operands}
        # The elements that the script sets with `$`.
        self.filled = {
            node.operands[0].operands[1].name
            for node in nodes
            if node.calls("<-") and node.operands[0].calls("$") and node.operands[1].name != "NULL"
        }
        # Those that it also reads as it sets them, as in `x$all <- c(x$all, 1)`.
        self.grown = {
            part.operands[1].name
            for node in nodes
            if node.calls("<-") and node.operands[0].calls("$")
            for part in walk(node.operands[1])
            if part.calls("$") and part.operands[1].name == node.operands[0].operands[1].name
        }
        self._code_parameters: dict[str, str] = {}
        self.top = self.scope = Scope(program.statements)
        self.lines: list[str] = []
        # Lines that must run before the top-level statement, such as the loading of a data set.
        self.preamble: list[str] = []
        self.refusals: list[Remark] = []
        # How many of the refusals in the statement at hand belong to statements inside it.
        self.refused_inside = 0
        self.notes: list[Remark] = []
        # Variables that only the port has.
        self.helpers: set[str] = set()
        # Inside a function, whether its results must be marked as invisible; else None.
        self.returning: bool | None = None
        # How many tables are attached, at most.
        self.attaches = 0
        self.has_vegan = False
        # The variables that the top-level statement assigns inside a loop or branch, and those that
        # it surely assigns before it reads them.
        self.pending: set[str] = set()
        self.made_first: set[str] = set()
        # How a name is read inside `with` and its kin, the innermost last.
        self.tables: list[Code] = []
        self.comments: list[Comment] = program.comments[::-1]
        self.origin = 0
        self._indent = ""
        self._line_reached = 0
        # Statements and expressions hold each other, so each reaches the other through here.
        self.expression: Callable[[Node], Code]
        self.function: Callable[..., Code]
        self.in_place: Callable[..., Code]

    @property
    def is_in_table(self) -> bool:
        """Whether an assignment here would land among the columns of `with`."""
        return len(self.tables) > self.scope.tables_outside

    @property
    def is_unconditional(self) -> bool:
        """Whether the statement at hand stands in no function, loop or branch."""
        return not self._indent

    def code_parameter(self, formal: str) -> str:
        """The keyword by which a caller passes the code of this argument."""
        if formal not in self._code_parameters:
            self._code_parameters[formal] = self.names.fresh(f"{formal}_code")
        return self._code_parameters[formal]

    def refuse(self, node: Node, what: str) -> Code:
        self.refusals.append(Remark(node.line, node.column, what))
        return Code("None")

    def note(self, node: Node, text: str) -> None:
        self.notes.append(Remark(node.line, node.column, text))

    def write(self, line: str) -> None:
        self.lines.append(f"{self._indent}{line}\0{self.origin}\0")

    @contextlib.contextmanager
    def coming_from(self, line: int) -> Iterator[None]:
        """What is written meanwhile ports this line of the script, or none if it is 0."""
        outer, self.origin = self.origin, line
        yield
        self.origin = outer

    @contextlib.contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.write(f"{header}:")
        start, outer = len(self.lines), self._indent
        self._indent += "    "
        yield
        if all(not line.strip() or line.lstrip().startswith("#") for line in self.lines[start:]):
            self.write("pass")
        self._indent = outer

    def catch_up(self, line: int) -> None:
        """Write the comments and blank lines that stand above this line of the script."""
        while self.comments and self.comments[-1].line < line:
            comment = self.comments.pop()
            self._keep_gap(comment.line)
            self.write(_as_comment(comment.text))
        self._keep_gap(line)

    def _keep_gap(self, line: int) -> None:
        if (
            1 < line <= len(self.source_lines)
            and line > self._line_reached
            and not self.source_lines[line - 2].strip()
        ):
            self.lines.append("")
        self._line_reached = max(line, self._line_reached)

    def finish_line(self, node: Node) -> None:
        """Put the comment that ends a one-line statement at the end of its Python line."""
        ends_here = self.comments and self.comments[-1].line == node.line == node.last_line
        if ends_here and self.lines and self.lines[-1].strip():
            self.lines[-1] += f"  {_as_comment(self.comments.pop().text)}"

    def variable(self, name: str, scope: Scope | None = None) -> str:
        """The Python name of a variable of this scope, or of the scope in which it is found."""
        owner = scope or self.scope.owner(name) or self.top
        if name in self.helpers:
            return name
        if name not in self.names.python:
            self.names.python[name] = self.names.fresh(name)
        return owner.renamed.get(name) or self.names.python[name]


def without_origins(lines: list[str]) -> tuple[str, list[int]]:
    """The text of lines that `Context.write` made, and the script's line for each line of it."""
    plain = [re.sub(r"\0\d+\0", "", line) for line in lines]
    origins = [int(line.split("\0")[1]) if "\0" in line else 0 for line in lines]
    counts = (line.count("\n") + 1 for line in plain)
    return "\n".join(plain), [o for o, n in zip(origins, counts, strict=True) for _ in range(n)]


def _as_comment(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text).rstrip()
