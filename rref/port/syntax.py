"""R code as a tree. As in R, operators and keywords are calls."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pyimpl.values.strings import escape
from pyimpl.values.digits import spell_alone
from pyimpl.values.names import is_syntactic

Kind = Literal[
    "double", "integer", "complex", "string", "constant", "symbol", "empty", "call", "function"
]
ASSIGNMENTS = ("<-", "<<-")
_UNSPACED = ("^", ":", "$", "@", "/", "%%", "%/%")
_SPACED = ("+", "-", "*", "<", ">", "<=", ">=", "==", "!=", "&", "|", "&&", "||", "~", *ASSIGNMENTS)


class Argument(NamedTuple):
    name: str
    node: "Node"


@dataclass(frozen=True, eq=False)
class Node:
    """`name` is a symbol's, a literal's text, or the called function's.

    A call of anything but a name has `callee`. A function's arguments are its formals with their
    defaults, and then its body.
    """

    kind: Kind
    name: str = ""
    arguments: tuple[Argument, ...] = ()
    number: float = 0.0
    callee: "Node | None" = None
    package: str = ""
    line: int = 0
    column: int = 0
    last_line: int = 0

    @property
    def operands(self) -> list["Node"]:
        return [argument.node for argument in self.arguments]

    @property
    def is_name(self) -> bool:
        return self.kind in ("symbol", "string")

    def calls(self, *names: str) -> bool:
        return self.kind == "call" and self.callee is None and self.name in names

    def argument(self, name: str) -> "Node | None":
        return next((node for given, node in self.arguments if given == name), None)


class Comment(NamedTuple):
    line: int
    text: str


@dataclass(frozen=True)
class Program:
    """`sources` holds the text of each top-level statement."""

    statements: list[Node]
    sources: list[str]
    comments: list[Comment]
    lines: list[str]


def walk(node: Node, into_functions: bool = True) -> Iterator[Node]:
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if into_functions or current.kind != "function":
            pending += current.operands[::-1]
            pending += [current.callee] if current.callee else []


def symbols_in(node: Node) -> list[str]:
    """The variables that the code names, in order. What follows `$` is a string."""
    return list(dict.fromkeys(part.name for part in walk(node) if part.kind == "symbol"))


def root_of(target: Node) -> Node:
    """The variable that an assignment changes: `x` in `names(x)[2] <- v`."""
    while target.kind == "call" and target.arguments:
        target = target.operands[0]
    return target


def deparse(node: Node) -> str:
    """The text by which R labels an argument."""
    if node.kind == "double":
        return spell_alone(node.number)
    if node.kind == "string":
        return escape(node.name, '"')
    if node.kind == "symbol":
        return _backticked(node.name)
    if node.kind == "function":
        formals = (
            name + f" = {deparse(n)}" * (n.kind != "empty") for name, n in node.arguments[:-1]
        )
        return f"function({', '.join(formals)}) {deparse(node.operands[-1])}"
    return _deparse_call(node) if node.kind == "call" else node.name


def _backticked(name: str) -> str:
    return name if is_syntactic(name) else escape(name, "`")


def _deparse_call(node: Node) -> str:
    name, parts = node.name, list(map(deparse, node.operands))
    tagged = [
        f"{_backticked(a.name)} = {p}" if a.name else p
        for a, p in zip(node.arguments, parts, strict=True)
    ]
    if name == "(":
        return f"({parts[0]})"
    if name in ("[", "[["):
        return f"{parts[0]}{name}{', '.join(tagged[1:])}{']' * len(name)}"
    if name in ("$", "@"):
        return f"{parts[0]}{name}{_backticked(node.operands[1].name)}"
    if name in (*_UNSPACED, *_SPACED, "!") or name.startswith("%"):
        return (
            name + parts[0]
            if len(parts) == 1
            else (name if name in _UNSPACED else f" {name} ").join(parts)
        )
    callee = (
        deparse(node.callee)
        if node.callee
        else f"{node.package}::" * bool(node.package) + _backticked(name)
    )
    return f"{callee}({', '.join(tagged)})"
