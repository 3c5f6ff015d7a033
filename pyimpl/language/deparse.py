"""From a tree to text, laid out as experiments show that R's `deparse` lays it out."""

import re
import sys

from pyimpl.language import precedence
from pyimpl.language.literals import deparse_value
from pyimpl.language.tree import Argument, Node
from pyimpl.values.names import is_syntactic
from pyimpl.values.strings import display_width, escape

_UNSPACED = frozenset({"/", "^", ":", "$", "@", "%%", "%/%"})
_NEVER_BROKEN = frozenset({"<-", "<<-", "="})
_KEYWORD_SIZES = {"if": (2, 3), "for": (3,), "while": (2,), "repeat": (1,)}
_PIECE = re.compile(r"""(["`])(?:\\.|(?!\1)[^\\])*\1|, |[^"`,()]+|.""", re.S)


def backquoted(name: str) -> str:
    return name if is_syntactic(name) else escape(name, "`")


def deparse(node: Node, mark_integers: bool = True) -> str:
    """The code on one line, unless it holds braces."""
    return "\n".join(deparse_lines(node, sys.maxsize, mark_integers))


def deparse_lines(node: Node, cutoff: int = 60, mark_integers: bool = True) -> list[str]:
    """A line that is past `cutoff` ends, with its blank, at the next comma or spaced operator.

    Without `mark_integers`, `2L` is written `2`.
    """
    writer = _Writer(cutoff, mark_integers)
    writer.code(node)
    return ["".join(line) for line in writer.lines]


def label_of(node: Node) -> str:
    """The text by which R labels an argument: a lone name has no backticks."""
    node = node.written or node
    return node.name if node.kind == "symbol" and not node.package else deparse(node)


def is_infix(node: Node) -> bool:
    if node.kind != "call" or node.package or len(node.arguments) != 2:
        return False
    return precedence.infix_power(node.name) > 1 and node.name not in (":=", "|>", "->", "->>")


def is_prefix(node: Node) -> bool:
    return node.calls("+", "-", "!", "~") and len(node.arguments) == 1 and not node.package


def chain(node: Node) -> tuple[Node, list[tuple[str, Node]]]:
    """`a + b - c` as its first operand and its steps, so that a long sum needs no recursion."""
    steps = []
    while is_infix(node):
        steps.append((node.name, node.arguments[1].node))
        node = node.arguments[0].node
    return node, steps[::-1]


def _needs_brackets(node: Node, power: int, is_left: bool, ties_left: bool = True) -> bool:
    """Whether this operand of an operator of that power would be read otherwise without them."""
    if node.value is not None:
        return node.value.type == "complex" and len(node.value) == 1
    if is_infix(node):
        own = precedence.infix_power(node.name)
        is_chained = own == power == precedence.COMPARISON
        return own < power or is_chained or (own == power and is_left != ties_left)
    if is_prefix(node):
        return is_left and precedence.PREFIX_POWER[node.name] < power
    return is_left and (node.kind == "function" or node.calls(*_KEYWORD_SIZES))


class _Writer:
    def __init__(self, cutoff: int, mark_integers: bool) -> None:
        self.cutoff, self.mark_integers = cutoff, mark_integers
        self.lines: list[list[str]] = [[]]
        self.width = self.indent = self.braces = 0

    def write(self, text: str) -> None:
        if not self.lines[-1]:
            text = "    " * min(self.indent, 4) + "  " * max(self.indent - 4, 0) + text
        self.lines[-1].append(text)
        self.width += display_width(text)

    def new_line(self) -> None:
        self.lines.append([])
        self.width = 0

    def break_if_full(self, is_indented: bool) -> bool:
        """Whether what follows is indented, as it is from the first break on."""
        if self.width <= self.cutoff:
            return is_indented
        self.indent += not is_indented
        self.new_line()
        return True

    def code(self, node: Node, bracketed: bool = False) -> None:
        node = node.written or node
        if bracketed:
            self.write("(")
        if node.value is not None:
            self.literal(deparse_value(node.value, exact=self.mark_integers))
        elif node.kind == "symbol":
            self.name(node)
        elif node.kind == "function":
            self.function(node)
        elif node.kind == "call":
            self.call(node)
        if bracketed:
            self.write(")")

    def name(self, node: Node) -> None:
        self.write((f"{node.package}::" if node.package else "") + backquoted(node.name))

    def literal(self, text: str) -> None:
        """A long vector is broken without an indent, and a list with one."""
        # For each open bracket: whether it is a list's, and whether it has been indented.
        opened: list[list[bool]] = []
        previous = ""
        for piece in _PIECE.finditer(text):
            self.write(piece[0])
            if piece[0] == "(":
                opened.append([previous.endswith("list"), False])
            elif piece[0] == ")" and opened:
                self.indent -= opened.pop()[1]
            elif piece[0] == ", " and opened and opened[-1][0]:
                opened[-1][1] = self.break_if_full(opened[-1][1])
            elif piece[0] == ", " and not previous.endswith(")"):
                self.break_if_full(is_indented=True)
            previous = piece[0]

    def arguments(self, arguments: tuple[Argument, ...], are_formals: bool = False) -> None:
        is_indented = False
        for position, (name, node) in enumerate(arguments):
            if position:
                self.write(", ")
                is_indented = self.break_if_full(is_indented)
            if name:
                is_bare = are_formals and node.kind == "empty"
                self.write(backquoted(name) if is_bare else f"{backquoted(name)} = ")
            self.code(node, node.calls("=") and is_infix(node))
        self.indent -= is_indented

    def function(self, node: Node) -> None:
        self.write("function(")
        self.arguments(node.arguments[:-1], are_formals=True)
        self.write(") ")
        self.code(node.arguments[-1].node)

    def call(self, node: Node) -> None:
        name, parts = "" if node.package else node.name, node.operands
        if is_infix(node):
            self.operations(node)
        elif is_prefix(node):
            self.write(name)
            self.code(parts[0], _needs_brackets(parts[0], precedence.PREFIX_POWER[name], False))
        elif name == "(" and len(parts) == 1:
            self.code(parts[0], bracketed=True)
        elif name == "{":
            self.block(parts)
        elif name in ("[", "[[") and parts:
            self.code(parts[0], _needs_brackets(parts[0], precedence.POSTFIX, True))
            self.write(name)
            self.arguments(node.arguments[1:])
            self.write("]" * len(name))
        elif len(parts) in _KEYWORD_SIZES.get(name, ()):
            self.keyword(name, parts)
        elif name in ("break", "next"):
            self.write(name)
        else:
            if node.callee is None:
                self.name(node)
            else:
                self.code(node.callee, _needs_brackets(node.callee, precedence.POSTFIX, True))
            self.write("(")
            self.arguments(node.arguments)
            self.write(")")

    def operations(self, node: Node) -> None:
        steps, is_bracketed = [], False
        while is_infix(node) and not is_bracketed:
            sign, (node, right) = node.name, (part.written or part for part in node.operands)
            power, ties_left = precedence.infix_power(sign), sign not in precedence.RIGHT_TO_LEFT
            steps.append((sign, right, _needs_brackets(right, power, False, ties_left)))
            is_bracketed = _needs_brackets(node, power, True, ties_left)
        self.code(node, is_bracketed)
        for sign, right, is_bracketed in reversed(steps):
            self.write(sign if sign in _UNSPACED else f" {sign} ")
            may_break = sign not in _UNSPACED and sign not in _NEVER_BROKEN
            is_indented = may_break and self.break_if_full(False)
            self.code(right, is_bracketed)
            self.indent -= is_indented

    def block(self, statements: list[Node]) -> None:
        self.write("{")
        self.braces += 1
        self.indent += 1
        for statement in statements:
            self.new_line()
            self.code(statement)
        self.braces -= 1
        self.indent -= 1
        self.new_line()
        self.write("}")

    def keyword(self, name: str, parts: list[Node]) -> None:
        self.write("repeat " if name == "repeat" else f"{name} (")
        if name == "for":
            self.code(parts.pop(0))
            self.write(" in ")
        if name != "repeat":
            self.code(parts.pop(0))
            self.write(") ")
        has_own_line = name == "if" and self.braces > 0 and not parts[0].calls("{")
        if has_own_line:
            self.new_line()
        self.indent += has_own_line
        self.code(parts[0])
        self.indent -= has_own_line
        if len(parts) == 2:
            if self.braces:
                self.new_line()
            self.write("else " if self.braces else " else ")
            self.code(parts[1])
