"""The R expressions that a formula may hold: from text to a tree, and back as R deparses them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyimpl.printing.deparse import deparse_value
from pyimpl.values import build
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.names import is_syntactic
from pyimpl.values.value import Value

MAX_NESTING = 50
MAX_LENGTH = 200_000


class Node(NamedTuple):
    """`head` is a name, an operator, a called function or a constant's source."""

    kind: Literal["name", "constant", "empty", "unary", "binary", "group", "call", "index"]
    head: str
    parts: tuple[Node, ...] = ()
    tags: tuple[str, ...] = ()
    value: Value | None = None


_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?L?)
    |(?P<name>(?:[^\W\d_]|\.)[\w.]*(?:::[\w.]+)?|`[^`\\]+`)
    |(?P<string>"[^"\\]*"|'[^'\\]*')
    |(?P<sign>%[^%]*%|\[\[|\*\*|[<>=!]=|\S))""",
    re.X,
)
_BINDING = {"~": 1, "|": 2, "&": 3, "+": 6, "-": 6, "*": 7, "/": 7, ":": 9, "^": 11}
_BINDING |= dict.fromkeys(("<", ">", "<=", ">=", "==", "!="), 5)
_UNARY_BINDING = {"~": 1, "!": 4, "+": 10, "-": 10}
_TIGHT = frozenset({"/", "^", ":", "$", "%%", "%/%"})
_LOGICALS = {"TRUE": 1, "FALSE": 0, "NA": -(2**31)}


def parse(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise Unsupported(f"a formula of more than {MAX_LENGTH} characters")
    parser = _Parser(source.strip())
    tree = parser.expression(0, 0)
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokens = [(m.lastgroup, m[0].strip()) for m in _TOKEN.finditer(source)]
        self.tokens += [(None, "")] * 2
        self.position = 0

    def ahead(self, offset: int = 0) -> str:
        return self.tokens[self.position + offset][1]

    def take(self) -> str:
        self.position += 1
        return self.ahead(-1)

    def unexpected(self) -> RError:
        found = repr(self.ahead()) if self.ahead() else "end of input"
        return RError(f"unexpected {found} in the formula {self.source!r}")

    def expect(self, token: str) -> None:
        if self.ahead() != token:
            raise self.unexpected()
        self.take()

    def expression(self, floor: int, depth: int) -> Node:
        if depth > MAX_NESTING:
            raise Unsupported(f"a formula nested more than {MAX_NESTING} deep")
        if self.ahead() in _UNARY_BINDING:
            sign = self.take()
            left = Node("unary", sign, (self.expression(_UNARY_BINDING[sign], depth + 1),))
        else:
            left = self.subscripted(self.atom(depth), depth)
        while True:
            sign = "^" if self.ahead() == "**" else self.ahead()
            binding = 8 if len(sign) > 1 and sign[0] == "%" else _BINDING.get(sign, 0)
            if binding <= floor:
                return left
            self.take()
            right = self.expression(binding - (sign == "^"), depth + 1)
            left = Node("binary", sign, (left, right))

    def atom(self, depth: int) -> Node:
        kind, token = self.tokens[self.position]
        if kind in (None, "sign") and token != "(":
            raise self.unexpected()
        self.take()
        if token == "(":
            inner = self.expression(0, depth + 1)
            self.expect(")")
            return Node("group", "(", (inner,))
        if kind == "name" and token not in _LOGICALS:
            if self.ahead() != "(":
                return Node("name", token.strip("`"))
            self.take()
            return Node("call", token.strip("`"), *self.arguments(")", depth))
        if kind == "number":
            amount = float(token.removesuffix("L"))
            whole = token[-1] == "L" and amount < 2**31 and amount.is_integer()
            value = build.integer(amount) if whole else build.double(amount)
        else:
            is_text = kind == "string"
            value = build.character(token[1:-1]) if is_text else build.logical(_LOGICALS[token])
        return Node("constant", deparse_value(value, exact=False), value=value)

    def subscripted(self, node: Node, depth: int) -> Node:
        while self.ahead() in ("$", "[", "[["):
            depth += 1
            sign = self.take()
            if sign == "$":
                if self.tokens[self.position][0] != "name":
                    raise self.unexpected()
                node = Node("binary", "$", (node, Node("name", self.take().strip("`"))))
                continue
            parts, tags = self.arguments("]", depth)
            if sign == "[[":
                self.expect("]")
            node = Node("index", sign, (node, *parts), ("", *tags))
            if depth > MAX_NESTING:
                raise Unsupported(f"a formula nested more than {MAX_NESTING} deep")
        return node

    def arguments(self, closing: str, depth: int) -> tuple[tuple[Node, ...], tuple[str, ...]]:
        parts: list[Node] = []
        tags: list[str] = []
        while parts or self.ahead() != closing:
            tags.append(self.take().strip("`\"'") if self.ahead(1) == "=" else "")
            self.position += bool(tags[-1])
            empty = self.ahead() in (",", closing)
            parts.append(Node("empty", "") if empty else self.expression(0, depth + 1))
            if self.ahead() != ",":
                break
            self.take()
        self.expect(closing)
        return tuple(parts), tuple(tags)


def chain(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """`a + b - c` as its first operand and its steps, so that a long sum needs no recursion."""
    steps = []
    while node.kind == "binary":
        steps.append((node.head, node.parts[1]))
        node = node.parts[0]
    return node, steps[::-1]


def backquoted(name: str) -> str:
    return name if is_syntactic(name) else f"`{name}`"


def deparse(node: Node) -> str:
    if node.kind == "binary":
        first, steps = chain(node)
        rest = ((sign if sign in _TIGHT else f" {sign} ") + deparse(part) for sign, part in steps)
        return deparse(first) + "".join(rest)
    if node.kind in ("name", "constant", "empty"):
        return backquoted(node.head) if node.kind == "name" else node.head
    texts = [deparse(part) for part in node.parts]
    if node.kind in ("unary", "group"):
        return node.head + texts[0] + ")" * (node.kind == "group")
    texts = [f"{backquoted(t)} = {x}" if t else x for t, x in zip(node.tags, texts, strict=True)]
    if node.kind == "call":
        return f"{node.head}({', '.join(texts)})"
    return f"{texts[0]}{node.head}{', '.join(texts[1:])}{']' * len(node.head)}"


def names_in(node: Node) -> Iterator[str]:
    """The names that an expression mentions, from left to right: R's `all.vars`, with repeats."""
    pending = [node]
    while pending:
        node = pending.pop()
        if node.kind == "name":
            yield node.head
        pending += reversed(node.parts)
