"""Code as an R value: a name, a call, a formula or an expression vector."""

import contextlib
import re
from collections.abc import Callable, Iterable

from pyimpl.language.deparse import deparse, deparse_lines, label_of, lines_of
from pyimpl.language.environments import Environment
from pyimpl.language.literals import CONTENTS, EVERYTHING, Detail, deparse_value
from pyimpl.language.parser import parse
from pyimpl.language.tree import Argument, Node, called, calling, constant, symbol, walk
from pyimpl.values import build
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.structure import names_of
from pyimpl.values.value import NULL, Closure, Opaque, Value

_TYPES = ("language", "symbol", "expression")
# The width to which a value's `text` is deparsed, here and where it comes from R.
_TEXT_WIDTH = 500
# R writes the constant `2i` as `0+2i`. A string is matched too, only to be passed over.
_IMAGINARY = re.compile(r"""("(?:[^"\\]|\\.)*")|(?<![\w.])0\+([\d.]+(?:e[-+]\d+)?i)""")
# By class, the attributes that follow from the code, and are only worked out when asked for.
IMPLIED_ATTRIBUTES: dict[str, Callable[["Language"], dict[str, Value]]] = {}


class Language(Opaque):
    """It has a tree, a text or both, and makes the other when asked.

    An expression vector's tree is the call of `expression`. `env` is a formula's environment.
    `write_back` is set on a part of another value, so that a change to the part reaches it.
    """

    __slots__ = ("_text", "_tree", "env", "write_back")

    def __init__(
        self,
        typeof: str,
        source: Node | str,
        attrs: dict[str, Value] | None = None,
        env: Environment | None = None,
        payload: bytes | None = None,
    ) -> None:
        super().__init__(typeof, "", attrs, payload)
        self._tree = source if isinstance(source, Node) else None
        self._text = source if isinstance(source, str) else None
        self.env = env
        self.write_back: Callable[[Value], None] | None = None

    @property
    def text(self) -> str:
        if self._text is None:
            is_name = self.typeof == "symbol"
            lines = [self.tree.name] if is_name else deparse_lines(self.tree, _TEXT_WIDTH)
            self._text = "\n".join(lines)
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = text

    @property
    def tree(self) -> Node:
        if self._tree is None and self.typeof == "symbol":
            self._tree = symbol(self.text) if self.text else Node("empty")
        if self._tree is None:
            try:
                self._tree = parse(_IMAGINARY.sub(lambda found: found[1] or found[2], self.text))
            except RError:
                raise Unsupported(f"looking into the code {self.text}") from None
        return self._tree

    def copy(self) -> "Language":
        twin = Language(self.typeof, "", self.attrs, self.env, self.payload)
        twin._tree, twin._text = self._tree, self._text
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return Language, (self.typeof, self.text, self.attrs, self.env, self.payload)

    def become(self, other: Value) -> None:
        if not isinstance(other, Language):
            raise Unsupported("an assignment that turns code into data")
        self.typeof, self.attrs, self.payload = other.typeof, other.attrs, other.payload
        self._tree, self._text = other._tree, other._text

    def attributes(self) -> dict[str, Value]:
        """All of R's attributes, in R's order. `attrs` has only those that were set."""
        implied = (IMPLIED_ATTRIBUTES[name] for name in self.classes if name in IMPLIED_ATTRIBUTES)
        return next((work_out(self) for work_out in implied), {}) | self.attrs

    def elements(self) -> Value:
        if self.typeof == "symbol":
            return super().elements()
        if self.tree.kind == "function":
            raise Unsupported("taking apart the code of a function")
        if self.tree.kind == "symbol":
            return build.list_of(
                map(value_of, map(symbol, ("::", self.tree.package, self.tree.name)))
            )
        pairs = list(self.tree.arguments)
        if self.typeof == "language":
            pairs.insert(0, Argument("", called(self.tree)))
        names = [name for name, _ in pairs]
        return build.list_of((value_of(n) for _, n in pairs), names if any(names) else None)

    def with_elements(self, elements: Value) -> Value:
        """Code of the same kind with other parts. A formula stays one while it has its `~`."""
        if self.typeof == "expression":
            return expression_vector(arguments_of(elements))
        if self.inherits("terms"):
            raise Unsupported("choosing or changing the parts of a model's terms")
        if not len(elements):
            return NULL
        tree = call_of(elements)
        if self.inherits("formula") and not tree.calls("~"):
            return Language("language", tree)
        return Language("language", tree, self.attrs, self.env)

    def strings(self) -> Value:
        if self.typeof == "symbol":
            return build.character(self.text)
        nodes = map(node_of, self.elements().data)
        return build.character(n.word or deparse(n, mark_integers=False) for n in nodes)

    def call_class(self) -> str:
        is_syntax = self.tree.calls("(", "{", "<-", "=", "if", "for", "while")
        return self.tree.name if is_syntax else "call"

    def lines(self, cutoff: int = 60, mark_integers: bool = True) -> list[str]:
        """The text, broken as `deparse` breaks it."""
        with contextlib.suppress(Unsupported):
            return deparse_lines(self.tree, cutoff, mark_integers)
        return self.text.split("\n")


def opaque(
    typeof: str, text: str, attrs: dict[str, Value] | None = None, payload: bytes | None = None
) -> Opaque:
    """The value that R describes by this type and text."""
    if typeof in _TYPES:
        return Language(typeof, text, attrs, payload=payload)
    return Opaque(typeof, text, attrs, payload)


def expression_vector(arguments: Iterable[Argument]) -> Language:
    return Language("expression", Node("call", "expression", tuple(arguments)))


def value_of(node: Node) -> Value:
    """What `quote` gives for this code: a constant is itself."""
    node = node.written or node
    if node.value is not None:
        return node.value.copy()
    is_name = node.kind in ("symbol", "empty") and not node.package
    return Language("symbol" if is_name else "language", node)


def node_of(x: Value) -> Node:
    """The value as a part of other code. A formula goes in whole, with its environment."""
    is_code = isinstance(x, Language) and x.typeof != "expression" and not x.attrs
    return x.tree if isinstance(x, Language) and is_code else constant(x.copy())


def arguments_of(elements: Value) -> list[Argument]:
    names = names_of(elements)
    tags = [""] * len(elements) if names is None else names.data
    return [Argument(tag or "", node_of(x)) for tag, x in zip(tags, elements.data, strict=True)]


def call_of(elements: Value) -> Node:
    """The call whose function and arguments a list holds."""
    if not len(elements):
        raise RError("invalid length 0 argument")
    head, *rest = arguments_of(elements)
    return calling(head.node, rest)


def code_lines(
    x: Value, cutoff: int = 60, mark_integers: bool = True, detail: Detail = EVERYTHING
) -> list[str]:
    """Any value as R code. Without `mark_integers`, it has only the contents of its vectors."""
    if _holds_function(x):
        raise Unsupported("the code of a function")
    with contextlib.suppress(Unsupported):
        return lines_of(constant(x), cutoff, detail if mark_integers else CONTENTS)
    return deparse_value(x).split("\n")


def _holds_function(x: Value) -> bool:
    if isinstance(x, Language) and x._tree is not None:
        return any(_holds_function(node.value) for node in walk(x.tree) if node.value is not None)
    return isinstance(x, Closure) or (x.type == "list" and any(map(_holds_function, x.data)))


def argument_texts(call: Value) -> list[tuple[str, str]]:
    """The name, or "", and the text of each of a call's arguments."""
    if not isinstance(call, Language):
        return []
    return [(name, label_of(node)) for name, node in call.tree.arguments]


def first_argument(call: Value) -> str:
    return next((text for _, text in argument_texts(call)), "")
