"""From R's text to trees, by precedence climbing (Pratt 1973)."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pyimpl.language import precedence
from pyimpl.language.tokens import Token, tokens_of
from pyimpl.language.tree import EMPTY, Argument, Node, call, calling, constant, symbol, unnamed
from pyimpl.values import build, constants
from pyimpl.values.coerce import parse_number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.na import MAX_INTEGER
from pyimpl.values.value import NULL, Value

MAX_NESTING = 150

_RESERVED_VALUES = {"TRUE": build.logical(True), "FALSE": build.logical(False), "NULL": NULL} | {
    name: getattr(constants, name)
    for name in ("NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_", "NaN", "Inf")
}
_DESCRIPTIONS = {
    "name": "symbol",
    "quoted": "symbol",
    "number": "numeric constant",
    "string": "string constant",
    "unclosed": "INCOMPLETE_STRING",
    "input": "input",
    "end": "end of input",
    "newline": "end of line",
    "<-": "assignment",
}


@dataclass(frozen=True)
class Program:
    """`sources` holds the text of each top-level statement."""

    statements: list[Node]
    sources: list[str]
    comments: list[Token]
    lines: list[str]


def _read_number(digits: str) -> float:
    return parse_number(digits) or 0.0


def parse_program(
    source: str, number: Callable[[str], float] = _read_number, deepest: int = MAX_NESTING
) -> Program:
    """`number` reads a numeral that has no suffix."""
    return _Parser(source, number, deepest).program()


def parse(source: str, deepest: int = MAX_NESTING) -> Node:
    """The one expression in this text."""
    statements = parse_program(source, deepest=deepest).statements
    if len(statements) != 1:
        raise RError(f"parsing result not of length one, but {len(statements)}")
    return statements[0]


class _Parser:
    def __init__(self, source: str, number: Callable[[str], float], deepest: int) -> None:
        self.source, self.number, self.deepest = source, number, deepest
        found = list(tokens_of(source))
        self.comments = [token for token in found if token.kind == "comment"]
        self.tokens = [token for token in found if token.kind != "comment"]
        self.position = self.depth = 0
        # The brackets that are open. Only inside braces, or none, does a line end a statement.
        self.brackets = [""]

    def program(self) -> Program:
        statements, sources = [], []
        while self.skip("newline", ";").kind != "end":
            start = self.ahead().start
            statements.append(self.expression(0))
            sources.append(self.source[start : self.tokens[self.position - 1].end])
            self.require("newline", ";", "end")
        return Program(statements, sources, self.comments, self.source.split("\n"))

    def skip(self, *kinds: str) -> Token:
        while self.tokens[self.position].kind in kinds:
            self.position += 1
        return self.tokens[self.position]

    def ahead(self) -> Token:
        return self.skip("newline") if self.brackets[-1] == "(" else self.tokens[self.position]

    def take(self) -> Token:
        token = self.ahead()
        self.position += 1
        return token

    def require(self, *kinds: str) -> None:
        if self.ahead().kind not in kinds:
            raise self.unexpected()

    def expect(self, *kinds: str) -> Token:
        self.require(*kinds)
        return self.take()

    def unexpected(self) -> RError:
        token = self.ahead()
        what = _DESCRIPTIONS.get(token.kind, f"'{token.text}'")
        if precedence.is_special(token.kind):
            what = "SPECIAL"
        lines = self.source[: token.end].split("\n")
        numbered = [f"{number}: {line}" for number, line in enumerate(lines, start=1)][-2:]
        # Under a single line, R's mark stands one place further to the right.
        indent = len(f"{len(lines)}: ") + token.column - (1 if len(lines) > 1 else 0)
        context = "\n".join([*numbered, " " * indent + "^"])
        return RError(f"<text>:{token.line}:{token.column}: unexpected {what}\n{context}")

    def placed(self, node: Node, start: Token | Node) -> Node:
        last_line = self.tokens[self.position - 1].last_line
        return replace(node, line=start.line, column=start.column, last_line=last_line)

    def expression(self, floor: int) -> Node:
        """The longest expression whose operators bind more tightly than `floor`."""
        self.depth += 1
        if self.depth > self.deepest:
            raise Unsupported(f"code that is nested more than {self.deepest} deep")
        self.skip("newline")
        left = self.operand()
        while True:
            sign = self.ahead().kind
            if sign in ("(", "[", "[[", "$", "@"):
                left = self.placed(self.suffixed(left, self.take().kind), left)
                continue
            if (power := precedence.infix_power(sign)) <= floor:
                self.depth -= 1
                return left
            self.take()
            right = self.expression(power - (sign in precedence.RIGHT_TO_LEFT))
            left = self.placed(_joined(sign, left, right), left)
            if power == precedence.infix_power(self.ahead().kind) == precedence.COMPARISON:
                raise self.unexpected()

    def operand(self) -> Node:
        token = self.ahead()
        if token.kind in precedence.PREFIX_POWER:
            self.take()
            inner = self.expression(precedence.PREFIX_POWER[token.kind])
            return self.placed(Node("call", token.kind, unnamed(inner)), token)
        if token.kind in ("name", "quoted", "string", "number"):
            return self.placed(self.leaf(self.take()), token)
        self.require("(", "{", "function", "\\", "if", "for", "while", "repeat", "next", "break")
        self.take()
        if token.kind in ("function", "\\"):
            return self.placed(self.function(), token)
        return self.placed(Node("call", token.kind, unnamed(*self.parts_of(token.kind))), token)

    def leaf(self, token: Token) -> Node:
        if token.kind == "number":
            return Node("constant", token.text, value=self.numeral(token.text))
        if token.kind == "name" and token.text in _RESERVED_VALUES:
            return Node("constant", token.text, value=_RESERVED_VALUES[token.text])
        if self.tokens[self.position].kind in ("::", ":::"):
            sign, name = self.take().kind, self.expect("name", "quoted", "string")
            sides = (
                constant(t.text) if t.kind == "string" else symbol(t.text) for t in (token, name)
            )
            is_usual = sign == "::" and "string" not in (token.kind, name.kind)
            written = None if is_usual else call(sign, *sides)
            return Node("symbol", name.text, package=token.text, written=written)
        if token.kind == "string":
            return Node("constant", value=build.character(token.text))
        return Node("symbol", token.text)

    def numeral(self, text: str) -> Value:
        number = self.number(text.rstrip("Li"))
        if text.endswith("i"):
            return build.vector("complex", complex(0, number))
        is_whole = text.endswith("L") and number.is_integer() and number <= MAX_INTEGER
        return build.integer(number) if is_whole else build.double(number)

    def parts_of(self, keyword: str) -> list[Node]:
        """What a bracket or a keyword holds, once it has been taken."""
        if keyword == "{":
            return self.statements()
        if keyword == "(":
            return self.bracketed()
        if keyword in ("next", "break"):
            return []
        head = []
        if keyword != "repeat":
            self.skip("newline")
            self.expect("(")
            head = self.bracketed(has_variable=keyword == "for")
        parts = [*head, self.body()]
        if keyword == "if":
            position = self.position
            if (self.skip("newline") if self.brackets[-1] else self.ahead()).kind == "else":
                self.take()
                return [*parts, self.body()]
            self.position = position
        return parts

    def body(self) -> Node:
        return self.expression(precedence.ASSIGNMENT - 1)

    def bracketed(self, has_variable: bool = False) -> list[Node]:
        self.brackets.append("(")
        parts = []
        if has_variable:
            name = self.expect("name", "quoted")
            parts.append(self.placed(Node("symbol", name.text), name))
            self.expect("in")
        parts.append(self.expression(0))
        self.expect(")")
        self.brackets.pop()
        return parts

    def statements(self) -> list[Node]:
        self.brackets.append("{")
        found = []
        while self.skip("newline", ";").kind != "}":
            found.append(self.expression(0))
            self.require("newline", ";", "}")
        self.take()
        self.brackets.pop()
        return found

    def function(self) -> Node:
        self.skip("newline")
        self.expect("(")
        self.brackets.append("(")
        formals: list[Argument] = []
        while self.ahead().kind != ")":
            if formals:
                self.expect(",")
            token = self.expect("name", "quoted")
            name, default = token.text, EMPTY
            if any(name == earlier for earlier, _ in formals):
                place = f"<text>:{token.line}:{token.column}"
                raise RError(f"repeated formal argument '{name}' ({place})")
            if self.ahead().kind == "=":
                self.take()
                default = self.expression(precedence.ASSIGNMENT)
            formals.append(Argument(name, default))
        self.take()
        self.brackets.pop()
        return Node("function", "", (*formals, Argument("", self.body())))

    def suffixed(self, left: Node, sign: str) -> Node:
        if sign in ("$", "@"):
            self.skip("newline")
            name = self.expect("name", "quoted", "string")
            return Node("call", sign, unnamed(left, self.placed(Node("symbol", name.text), name)))
        given = self.arguments(")" if sign == "(" else "]", count=len(sign))
        if sign != "(":
            return Node("call", sign, unnamed(left) + (given or unnamed(EMPTY)))
        made = calling(left if left.string is None else Node("symbol", left.string), given)
        return made if left.written is None else replace(made, written=calling(left.written, given))

    def arguments(self, closing: str, count: int) -> tuple[Argument, ...]:
        self.brackets.append("(")
        found: list[Argument] = []
        while found or self.ahead().kind != closing:
            name = self.tag()
            is_empty = self.ahead().kind in (",", closing)
            node = EMPTY if is_empty else self.argument()
            found.append(Argument(name, node))
            if self.ahead().kind != ",":
                break
            self.take()
        for _ in range(count):
            self.expect(closing)
        self.brackets.pop()
        return tuple(found)

    def argument(self) -> Node:
        """It cannot hold a bare `=`, but it can hold `?`, which binds still more loosely."""
        node = self.expression(precedence.ASSIGNMENT)
        while self.ahead().kind == "?":
            self.take()
            node = self.placed(call("?", node, self.expression(precedence.ASSIGNMENT)), node)
        return node

    def tag(self) -> str:
        """The name of the argument ahead, if it has one."""
        position = self.position
        if self.ahead().kind in ("name", "quoted", "string"):
            name = self.take().text
            if self.take().kind == "=":
                return name
        self.position = position
        return ""


def _joined(sign: str, left: Node, right: Node) -> Node:
    if sign in ("->", "->>"):
        return Node("call", "<-" if sign == "->" else "<<-", unnamed(right, left))
    if sign != "|>":
        return Node("call", sign, unnamed(left, right))
    if right.kind != "call":
        place = f"<text>:{right.line}:{right.column}"
        raise RError(f"The pipe operator requires a function call as RHS ({place})")
    right = replace(right, written=None)
    return _filled(right, left) or replace(right, arguments=unnamed(left) + right.arguments)


def _filled(node: Node, value: Node) -> Node | None:
    """The call with the pipe's value in place of its `_`, if it has one."""
    operands = node.operands
    for position, operand in enumerate(operands):
        inner = None
        if operand.kind == "symbol" and operand.name == "_":
            inner = value
        elif position == 0 and node.calls("$", "@", "[", "[["):
            inner = _filled(operand, value)
        if inner is not None:
            operands[position] = inner
            return node.with_operands(operands)
    return None
