"""From text to a tree, by R's own parser."""

import contextlib
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from rref.errors import CannotRun
from rref.port.script import Script
from rref.port.syntax import Argument, Comment, Node, Program
from rref.session import Session

MAX_NESTING = 150

# R also reads the literals, since only it knows its escapes and its rounding.
_TOKENS = r"""function(text) {
  lines <- strsplit(text, "\n", fixed = TRUE)[[1L]]
  parsed <- parse(text = c(lines, ""), keep.source = TRUE, encoding = "UTF-8")
  data <- utils::getParseData(parsed)
  sources <- vapply(attr(parsed, "srcref"), function(s) paste(as.character(s), collapse = "\n"), "")
  if (is.null(data)) return(list(list(), sources))
  long <- data$token == "STR_CONST" & startsWith(data$text, "[")
  data$text[long] <- utils::getParseText(data, data$id[long])
  quoted <- data$token == "STR_CONST" | startsWith(data$text, "`")
  data$text[quoted] <- vapply(data$text[quoted], function(t) as.character(str2lang(t)), "")
  data$number <- numeric(nrow(data))
  numeric <- data$token == "NUM_CONST" & grepl("^[0-9.]", data$text)
  data$number[numeric] <- vapply(data$text[numeric], function(t) Mod(str2lang(t)), 0)
  columns <- c("id", "parent", "token", "text", "number", "line1", "col1", "line2")
  list(as.list(data[order(data$line1, data$col1), columns]), sources)
}"""
_OPERATORS = {"=": "<-", "->": "<-", "->>": "<<-", "**": "^"}


class _Token(NamedTuple):
    id: int
    parent: int
    kind: str
    text: str
    number: float
    line: int
    column: int
    last_line: int


def parse(session: Session, script: Script) -> Program:
    outcome = session.call(_TOKENS, script.text)
    if outcome.error is not None:
        raise CannotRun(f"R cannot parse {outcome.error.replace('<text>', str(script.path), 1)}")
    table, sources = outcome.value.data
    tokens = [
        _Token(*row) for row in zip(*(column.data.tolist() for column in table.data), strict=True)
    ]
    tree = _Tree(tokens, script)
    statements = [tree.node(token, 0) for token in tree.children[0] if token.kind != "';'"]
    comments = [Comment(token.line, token.text) for token in tokens if token.kind == "COMMENT"]
    return Program(statements, sources.data.tolist(), comments, script.text.split("\n"))


@contextlib.contextmanager
def deep_recursion() -> Iterator[None]:
    """Each level of the script's nesting takes several of Python's frames."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 40 * MAX_NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def _at(token: _Token) -> dict[str, Any]:
    return {"line": token.line, "column": token.column, "last_line": token.last_line}


def _unnamed(*nodes: Node) -> tuple[Argument, ...]:
    return tuple(Argument("", node) for node in nodes)


class _Tree:
    def __init__(self, tokens: list[_Token], script: Script) -> None:
        self.script = script
        self.children: dict[int, list[_Token]] = defaultdict(list)
        for token in tokens:
            if token.kind != "COMMENT":
                self.children[token.parent].append(token)

    def _parts(self, token: _Token) -> list[_Token]:
        """The children, with the groups that the grammar adds taken apart."""
        parts, pending = [], self.children[token.id][::-1]
        while pending:
            part = pending.pop()
            if part.kind in ("exprlist", "forcond"):
                pending += self.children[part.id][::-1]
            else:
                parts.append(part)
        return parts

    def node(self, token: _Token, depth: int) -> Node:
        if depth > MAX_NESTING:
            where = f"{self.script.path}:{token.line}"
            raise CannotRun(f"{where}: the code is nested more than {MAX_NESTING} deep")
        parts = self._parts(token)
        if len(parts) <= 1:
            return self.node(parts[0], depth) if parts else _leaf(token)
        first, second = parts[:2]
        if first.kind in ("FUNCTION", "'\\\\'"):
            formals = self._arguments(parts[2:-2], depth, formals=True)
            return Node(
                "function", "", formals + _unnamed(self.node(parts[-1], depth + 1)), **_at(token)
            )
        if second.kind in ("NS_GET", "NS_GET_INT"):
            return Node("symbol", parts[2].text, package=first.text, **_at(token))
        if not self.children[first.id] or second.kind not in ("'('", "'['", "LBB"):
            return self._operation(token, parts, depth)
        head = self.node(first, depth + 1)
        given = self._arguments(parts[2 : -2 if second.kind == "LBB" else -1], depth)
        if second.kind != "'('":
            return Node(
                "call",
                second.text,
                _unnamed(head) + (given or _unnamed(Node("empty"))),
                **_at(token),
            )
        if head.is_name:
            return Node("call", head.name, given, package=head.package, **_at(token))
        return Node("call", "", given, callee=head, **_at(token))

    def _operation(self, token: _Token, parts: list[_Token], depth: int) -> Node:
        """An operator, or a keyword or bracket with what it holds."""
        operator = parts[1] if self.children[parts[0].id] else parts[0]
        held = [
            p for p in parts if self.children[p.id] or p.kind.startswith(("SYMBOL", "STR", "SLOT"))
        ]
        operands = [self.node(part, depth + 1) for part in held]
        name = _OPERATORS.get(operator.text, operator.text)
        if operator.kind == "RIGHT_ASSIGN":
            operands.reverse()
        if name in ("$", "@"):
            operands[1] = replace(operands[1], kind="string")
        if name == "|>":
            return replace(_piped(*operands), line=token.line, last_line=token.last_line)
        return Node("call", name, _unnamed(*operands), **_at(token))

    def _arguments(
        self, parts: list[_Token], depth: int, formals: bool = False
    ) -> tuple[Argument, ...]:
        groups: list[list[_Token]] = [[]] if parts else []
        for part in parts:
            if part.kind == "','":
                groups.append([])
            else:
                groups[-1].append(part)
        arguments = []
        for group in groups:
            named = formals or (len(group) > 1 and group[1].kind == "EQ_SUB")
            value = group[2:] if named else group
            node = self.node(value[0], depth + 1) if value else Node("empty")
            arguments.append(Argument(group[0].text if named else "", node))
        return tuple(arguments)


def _leaf(token: _Token) -> Node:
    if token.kind in ("NEXT", "BREAK"):
        return Node("call", token.text, **_at(token))
    if token.kind == "STR_CONST":
        return Node("string", token.text, **_at(token))
    if token.kind not in ("NUM_CONST", "NULL_CONST"):
        return Node("symbol", token.text, **_at(token))
    if token.text[0].isalpha():
        return Node("constant", token.text, **_at(token))
    whole = token.text.endswith("L") and token.number.is_integer() and token.number < 2**31
    kind: Any = "integer" if whole else "complex" if token.text.endswith("i") else "double"
    return Node(kind, token.text, number=token.number, **_at(token))


def _piped(value: Node, call: Node) -> Node:
    """`value |> call`, which R's parser turns into a plain call too."""

    def is_placeholder(node: Node) -> bool:
        return node.kind == "symbol" and node.name == "_"

    def filled(node: Node) -> Node:
        if is_placeholder(node):
            return value
        return replace(node, arguments=tuple(Argument(n, filled(a)) for n, a in node.arguments))

    if any(map(is_placeholder, call.operands)) or call.calls("$", "[", "[["):
        return filled(call)
    return replace(call, arguments=_unnamed(value) + call.arguments)
