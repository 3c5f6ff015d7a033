"""From a tree to text, laid out as experiments show that R's `deparse` lays it out."""

import sys

from pyimpl.language import precedence
from pyimpl.language.literals import CONTENTS, EVERYTHING, Detail, Layout, pieces_of
from pyimpl.language.tree import DOTS, Argument, Node
from pyimpl.values.names import is_syntactic
from pyimpl.values.strings import display_width, escape
from pyimpl.values.value import Opaque, Value

_UNSPACED = frozenset({"/", "^", ":", "$", "@", "%%", "%/%"})
_NEVER_BROKEN = frozenset({"<-", "<<-", "="})
_KEYWORD_SIZES = {"if": (2, 3), "for": (3,), "while": (2,), "repeat": (1,)}


def backquoted(name: str) -> str:
    return name if is_syntactic(name) else escape(name, "`")


def deparse(node: Node, mark_integers: bool = True) -> str:
    """The code on one line, unless it holds braces."""
    return "\n".join(deparse_lines(node, sys.maxsize, mark_integers))


def deparse_lines(node: Node, cutoff: int = 60, mark_integers: bool = True) -> list[str]:
    """A line that is past `cutoff` ends, with its blank, at the next comma or spaced operator.

    Without `mark_integers`, `2L` is written `2`.
    """
    return lines_of(node, cutoff, EVERYTHING if mark_integers else CONTENTS)


def lines_of(node: Node, cutoff: int, detail: Detail) -> list[str]:
    """As `deparse_lines`, with this much of the values that the code holds."""
    writer = _Writer(cutoff, detail)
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
    return is_left and _is_open_ended(node)


def _is_open_ended(node: Node) -> bool:
    return node.kind == "function" or node.calls(*_KEYWORD_SIZES)


class _Writer:
    def __init__(self, cutoff: int, detail: Detail) -> None:
        self.cutoff, self.detail = cutoff, detail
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

    def code(self, node: Node, bracketed: bool = False, is_followed: bool = False) -> None:
        """With `is_followed` an operator comes next, which an `if` at the end would swallow."""
        node = node.written or node
        bracketed = bracketed or (is_followed and _is_open_ended(node))
        if bracketed:
            self.write("(")
        if node.value is not None:
            self.literal(node.value)
        elif node.kind == "symbol":
            self.name(node)
        elif node.kind == "function":
            self.function(node)
        elif node.kind == "call":
            self.call(node, is_followed and not bracketed)
        else:
            # An empty argument at the start of a line still has its indent.
            self.write("")
        if bracketed:
            self.write(")")

    def name(self, node: Node) -> None:
        self.write((f"{node.package}::" if node.package else "") + backquoted(node.name))

    def literal(self, x: Value) -> None:
        # For each list that is open, whether it has been indented.
        lists: list[bool] = []
        for piece in pieces_of(x, self.detail):
            if isinstance(piece, str):
                self.write(piece)
            elif isinstance(piece, Opaque):
                self.opaque(piece)
            elif piece is Layout.VECTOR_BREAK:
                self.break_if_full(is_indented=True)
            elif piece is Layout.LIST_START:
                lists.append(False)
            elif piece is Layout.LIST_BREAK:
                lists[-1] = self.break_if_full(lists[-1])
            else:
                self.indent -= lists.pop()

    def opaque(self, x: Opaque) -> None:
        # Code has a tree. Its class is not named here, since it is built on this module.
        if hasattr(type(x), "tree"):
            self.code(x.tree)  # type: ignore[arg-type]
        else:
            self.write(x.text)

    def arguments(self, arguments: tuple[Argument, ...], are_formals: bool = False) -> None:
        is_indented = False
        for position, (name, node) in enumerate(arguments):
            if position:
                self.write(", ")
                is_indented = self.break_if_full(is_indented)
            if name:
                is_bare = are_formals and node.kind == "empty"
                self.write(backquoted(name) if is_bare else f"{backquoted(name)} = ")
            if name == DOTS and node.value is not None and node.value.type == "list":
                # `match.call` keeps the arguments of `...` in a pairlist, which is a list here.
                self.write("pair")
            self.code(node, node.calls("=") and is_infix(node))
        self.indent -= is_indented

    def function(self, node: Node) -> None:
        self.write("function(")
        self.arguments(node.arguments[:-1], are_formals=True)
        self.write(") ")
        self.code(node.arguments[-1].node)

    def call(self, node: Node, is_followed: bool) -> None:
        name, parts = "" if node.package else node.name, node.operands
        if is_infix(node):
            self.operations(node, is_followed)
        elif is_prefix(node):
            self.write(name)
            power = precedence.PREFIX_POWER[name]
            self.code(parts[0], _needs_brackets(parts[0], power, False), is_followed)
        elif name in ("::", ":::") and len(parts) == 2:
            self.code(parts[0])
            self.write(name)
            self.code(parts[1])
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

    def operations(self, node: Node, is_followed: bool) -> None:
        steps, is_bracketed = [], False
        while is_infix(node) and not is_bracketed:
            sign, (node, right) = node.name, (part.written or part for part in node.operands)
            power, ties_left = precedence.infix_power(sign), sign not in precedence.RIGHT_TO_LEFT
            steps.append((sign, right, _needs_brackets(right, power, False, ties_left)))
            is_bracketed = _needs_brackets(node, power, True, ties_left)
        self.code(node, is_bracketed, is_followed=True)
        while steps:
            sign, right, is_bracketed = steps.pop()
            self.write(sign if sign in _UNSPACED else f" {sign} ")
            may_break = sign not in _UNSPACED and sign not in _NEVER_BROKEN
            is_indented = may_break and self.break_if_full(False)
            self.code(right, is_bracketed, is_followed or bool(steps))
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
