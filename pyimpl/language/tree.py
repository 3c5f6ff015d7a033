"""R code as a tree. As in R, operators and keywords are calls."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from pyimpl.values import build
from pyimpl.values.value import Value

DOTS = "..."


class Argument(NamedTuple):
    """An empty `name` is no name."""

    name: str
    node: "Node"


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """`name` is a symbol's, the called function's, or a number's spelling in the source.

    A call of anything but a name has `callee`. A function's arguments are its formals with their
    defaults, and then its body. `written` is the code that a rewritten node stands for.
    """

    kind: Literal["constant", "symbol", "empty", "call", "function"]
    name: str = ""
    arguments: tuple[Argument, ...] = ()
    value: Value | None = None
    callee: "Node | None" = None
    package: str = ""
    line: int = 0
    column: int = 0
    last_line: int = 0
    written: "Node | None" = None

    @property
    def operands(self) -> list["Node"]:
        return [argument.node for argument in self.arguments]

    @property
    def string(self) -> str | None:
        """The text of a string constant."""
        value = self.value
        is_string = value is not None and value.type == "character" and len(value) == 1
        return value.data[0] if value is not None and is_string else None

    @property
    def word(self) -> str:
        """What a symbol or a string spells, and else nothing."""
        return self.name if self.kind == "symbol" else self.string or ""

    @property
    def is_dots(self) -> bool:
        return self.kind == "symbol" and self.name == DOTS

    def calls(self, *names: str) -> bool:
        return self.kind == "call" and self.callee is None and self.name in names

    def argument(self, name: str) -> "Node | None":
        return next((node for given, node in self.arguments if given == name), None)

    def with_operands(self, operands: Iterable["Node"]) -> "Node":
        names = (argument.name for argument in self.arguments)
        return replace(self, arguments=tuple(map(Argument, names, operands)))


EMPTY = Node("empty")


def symbol(name: str) -> Node:
    return Node("symbol", name)


def constant(value: Value | str) -> Node:
    return Node("constant", value=build.character(value) if isinstance(value, str) else value)


def unnamed(*nodes: Node) -> tuple[Argument, ...]:
    return tuple(Argument("", node) for node in nodes)


def call(name: str, *operands: Node) -> Node:
    return Node("call", name, unnamed(*operands))


def calling(function: Node, arguments: Iterable[Argument]) -> Node:
    """The call of a function that is given by its name or by any other code."""
    if function.kind == "symbol":
        return Node("call", function.name, tuple(arguments), package=function.package)
    return Node("call", "", tuple(arguments), callee=function)


def called(node: Node) -> Node:
    """The code that gives a call's function."""
    return node.callee or Node("symbol", node.name, package=node.package)


def walk(node: Node, into_functions: bool = True) -> Iterator[Node]:
    """Every node, from left to right."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if current.arguments and (into_functions or current.kind != "function"):
            pending += current.operands[::-1]
        if current.callee is not None:
            pending.append(current.callee)


def symbols_in(node: Node) -> list[str]:
    """The names that the code mentions, apart from those that it calls: R's `all.vars`."""
    return list(dict.fromkeys(part.name for part in walk(node) if part.kind == "symbol"))


def root_of(target: Node) -> Node:
    """The variable that an assignment changes: `x` in `names(x)[2] <- v`."""
    while target.kind == "call" and target.arguments:
        target = target.arguments[0].node
    return target


def loop_variables(node: Node) -> set[str]:
    """Those of the `for` loops in the code, apart from the loops inside its functions."""
    return {part.operands[0].name for part in walk(node, into_functions=False) if part.calls("for")}


def dots_position(name: str) -> int:
    """The 2 of `..2`, and 0 for any other name."""
    return int(name[2:]) if name.startswith("..") and name[2:].isdecimal() else 0
