"""Labels that are R expressions: words, Greek letters, signs, subscripts and superscripts.

Scripts are placed by the rules of Appendix G of Knuth's TeXbook, with distances measured on R.
"""

import functools
import unicodedata
from typing import NamedTuple, Self

from pyimpl.graphics.engine.fonts import (
    SYMBOL_FACE,
    character_box,
    set_size,
    text_height,
    text_width,
)
from pyimpl.language.code import Language
from pyimpl.language.deparse import deparse
from pyimpl.language.tree import Node
from pyimpl.values.conditions import Unsupported
from pyimpl.values.value import Opaque

_GREEK = {
    spelled: unicodedata.lookup(f"GREEK {case} LETTER {name.replace('lambda', 'lamda')}")
    for name in (
        *("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa"),
        *("lambda", "mu", "nu", "xi", "omicron", "pi", "rho", "sigma", "tau", "upsilon", "phi"),
        *("chi", "psi", "omega"),
    )
    for spelled, case in ((name, "SMALL"), (name.title(), "CAPITAL"))
}
_NAMED_SIGNS = _GREEK | {"degree": "°", "infinity": "∞"}
# Each sign, and the room on either side of it in eighteenths of an "m".
_OPERATORS = {
    "+": ("+", 4),
    "-": ("\N{MINUS SIGN}", 4),
    "%+-%": ("±", 4),
    ":": (":", 4),
    "%*%": ("\N{MULTIPLICATION SIGN}", 4),
    "%~~%": ("≈", 5),
    "~": (" ", 0),
    "==": ("=", 5),
    "!=": ("≠", 5),
    "<": ("<", 5),
    ">": (">", 5),
    "<=": ("≤", 5),
    ">=": ("≥", 5),
}
_ACCENTS = {"hat": "^", "tilde": "~"}
_FACES = {"plain": 1, "bold": 2, "italic": 3, "bolditalic": 4}
# Names to which R gives a meaning that is not set here.
_OTHER_NOTATION = frozenset(
    {
        *("aleph", "atop", "bgroup", "cdots", "displaystyle", "dot", "frac", "group", "inf"),
        *("integral", "intersect", "ldots", "lim", "liminf", "limsup", "max", "min", "minute"),
        *("nabla", "over", "partialdiff", "phantom", "prod", "ring", "root", "scriptscriptstyle"),
        *("scriptstyle", "second", "sqrt", "sum", "sup", "symbol", "textstyle", "underline"),
        *("union", "varphi", "varsigma", "vartheta", "vphantom", "widehat", "widetilde", "..."),
        *("theta1", "phi1", "sigma1", "omega1", "Upsilon1", "abs", "math"),
    }
)
_SCRIPT_SIZES = (1, 0.7, 0.5)
_SLANT = 0.15


class Piece(NamedTuple):
    """Text whose baseline starts `right` and `up` points from that of the whole.

    With no text it is a rule, which runs from there by `rule` points, right and up.
    """

    text: str
    size: float
    face: int
    family: str
    right: float = 0
    up: float = 0
    rule: tuple[float, float] = (0, 0)


class Box(NamedTuple):
    """In points. `lean` is how far an italic end overhangs.

    `spare` is width that counts when the whole is aligned, but does not move what follows.
    """

    pieces: tuple[Piece, ...] = ()
    width: float = 0
    height: float = 0
    depth: float = 0
    lean: float = 0
    is_atom: bool = False
    spare: float = 0

    def then(self, other: "Box", up: float = 0) -> "Box":
        moved = (p._replace(right=p.right + self.width, up=p.up + up) for p in other.pieces)
        height, depth = max(self.height, other.height + up), max(self.depth, other.depth - up)
        width, spare = self.width + other.width, self.spare + other.spare
        return Box((*self.pieces, *moved), width, height, depth, other.lean, other.is_atom, spare)

    def upright(self) -> "Box":
        return self._replace(width=self.width + self.lean, lean=0)


class Math(str):
    """One element of an expression. As a string it is the code."""

    tree: Node

    def __new__(cls, tree: Node) -> Self:
        label = super().__new__(cls, deparse(tree))
        label.tree = tree
        return label

    def box(self, size: float, family: str = "") -> Box:
        box = _Setter(size, family).set(self.tree)
        return box._replace(width=box.width + box.spare, spare=0)


def math_labels(value: Opaque) -> list[Math]:
    if not isinstance(value, Language):
        raise Unsupported(f"a label of type {value.typeof}")
    tree = value.tree
    labels = [Math(part) for part in (tree.operands if value.typeof == "expression" else [tree])]
    for label in labels:
        # What cannot be set is refused before anything is drawn.
        label.box(12)
    return labels


class _Setter(NamedTuple):
    """`level` counts the scripts that the text is inside, and `is_low` says if one is below."""

    full_size: float
    family: str
    face: int = 1
    level: int = 0
    is_low: bool = False

    @property
    def size(self) -> float:
        return self.full_size * _SCRIPT_SIZES[min(self.level, 2)]

    def height_of(self, letter: str) -> float:
        return character_box(letter, self.face, self.family)[2] * set_size(self.size)

    def text(self, words: str, face: int) -> Box:
        if "\n" in words:
            raise Unsupported("a line break in an expression")
        if not words:
            return Box(is_atom=True)
        size = set_size(self.size)
        _, depths, heights = zip(*(character_box(c, face, self.family) for c in words), strict=True)
        width = text_width(words, size, face, self.family)
        lean = _SLANT * heights[-1] * size * (face in (3, 4))
        piece = Piece(words, size, *((1, "") if face == SYMBOL_FACE else (face, self.family)))
        return Box((piece,), width, max(heights) * size, max(*depths, 0) * size, lean, True)

    def sign(self, character: str) -> Box:
        return self.text(character, SYMBOL_FACE)

    def gap(self, eighteenths: int) -> Box:
        width = text_width("m", self.size, self.face, self.family) * eighteenths / 18
        return Box(width=0 if self.level else width)

    def set(self, node: Node) -> Box:
        head, parts = node.name, node.operands
        if head in _OTHER_NOTATION and node.value is None:
            raise Unsupported(f"{head} in an expression")
        if node.value is not None and node.value.type == "character":
            return self.text(node.value.data[0] or "", self.face)
        if node.value is not None:
            return self.text(deparse(node, mark_integers=False), 1)
        if node.kind == "empty":
            return Box()
        if node.kind == "symbol" and head in _NAMED_SIGNS:
            return self.sign(_NAMED_SIGNS[head])
        if node.kind == "symbol":
            return _row(*(self.text(c, 1 if c.isdigit() else self.face) for c in head))
        if node.calls("("):
            return self.bracketed(self.set(parts[0]))
        if head in ("^", "[") and len(parts) == 2:
            return self.scripted(node)
        if head in ("paste", "*"):
            boxes = [self.set(part) for part in parts]
            return _row(*(box.upright() for box in boxes[:-1]), *boxes[-1:])
        return self.operation(node) if head in _OPERATORS else self.call(node)

    def operation(self, node: Node) -> Box:
        character, room = _OPERATORS[node.name]
        *before, right = map(self.set, node.operands)
        if not before:
            return _row(self.sign(character), self.gap(3 * bool(room)), right)
        left = before[0].upright() if room else before[0]
        return _row(left, self.gap(room), self.sign(character), self.gap(room), right)

    def call(self, node: Node) -> Box:
        head, parts = node.name, node.operands
        if head == "/":
            return _row(self.set(parts[0]).upright(), self.slash(), self.set(parts[1]))
        if head == "bar" and len(parts) == 1:
            body = self.set(parts[0])
            height = body.height + 0.2 * self.height_of("X")
            rule = Piece("", self.size, 1, "", body.lean, height, (body.width, 0))
            return body._replace(pieces=(*body.pieces, rule), height=height)
        if head in _ACCENTS and len(parts) == 1:
            return self.accented(self.set(parts[0]), _ACCENTS[head])
        if head in _FACES and len(parts) == 1:
            return self._replace(face=_FACES[head]).set(parts[0])
        if node.kind != "call" or not head[:1].isalpha():
            raise Unsupported(f"{deparse(node)} in an expression")
        listed = [box for p in parts for box in (self.sign(","), self.sign(" "), self.set(p))]
        if head == "list":
            return _row(*listed[2:])
        name = self.sign(_NAMED_SIGNS[head]) if head in _NAMED_SIGNS else self.text(head, self.face)
        return name.upright().then(self.bracketed(_row(*listed[2:])))

    def slash(self) -> Box:
        width, depth = self.height_of("x"), self.height_of("+") / 4
        height = self.height_of("X") + depth
        rule = Piece("", self.size, 1, "", width / 4, -depth, (width / 2, height + depth))
        return Box((rule,), width, height, depth)

    def accented(self, body: Box, character: str) -> Box:
        mark = self.text(character, 1)
        below = character_box(character, 1, self.family)[1] * set_size(self.size)
        width = max(body.width + body.lean, mark.width)
        base = Box(width=(width - body.width) / 2).then(body)
        start = base._replace(width=(width - mark.width) / 2 + 0.9 * body.lean)
        whole = start.then(mark, body.height + below + 0.1 * self.height_of("X"))
        return whole._replace(
            width=width, spare=whole.spare + max(whole.width - width, 0), is_atom=False
        )

    def bracketed(self, inside: Box) -> Box:
        large = self._replace(full_size=1.25 * self.full_size)
        return _row(large.sign("("), inside.upright(), large.sign(")"))

    def scripted(self, node: Node) -> Box:
        base, script = node.operands
        high, low = (
            self._replace(level=self.level + 1, is_low=below) for below in (self.is_low, True)
        )
        if node.name == "[":
            body, sub = self.set(base), low.set(script)
            drop = 0 if body.is_atom else body.depth + 0.05 * self.height_of("X")
            drop = max(drop, 0.35 * self.height_of("x"), sub.height - 0.8 * low.height_of("x"))
            return body.upright().then(sub, -drop)._replace(is_atom=False)
        has_both = base.calls("[") and len(base.arguments) == 2
        body, sup = self.set(base.operands[0] if has_both else base), high.set(script)
        x_height, capital = self.height_of("x"), self.height_of("X")
        least = x_height * (0.7 if self.is_low else 0.825 if self.level else 0.95)
        rise = 0 if body.is_atom else body.height - 0.3861108 * capital
        rise = max(rise, least, sup.depth + 0.25 * x_height)
        raised = body.upright().then(sup, rise)._replace(is_atom=False)
        if not has_both:
            return raised
        sub = low.set(base.operands[1])
        drop = max(0 if body.is_atom else body.depth + 0.05 * capital, 0.45 * capital)
        lowered = body.then(sub, -drop)
        return Box(
            (*lowered.pieces, *raised.pieces[len(body.pieces) :]),
            max(lowered.width, raised.width),
            max(lowered.height, raised.height),
            max(lowered.depth, raised.depth),
        )


def _row(*boxes: Box) -> Box:
    return functools.reduce(Box.then, boxes, Box())


def label_size(label: str, size: float, face: int, family: str) -> tuple[float, float]:
    """The width and height of a string or an expression, in points."""
    if isinstance(label, Math):
        box = label.box(size, family)
        return box.width, box.height + box.depth
    return text_width(label, size, face, family), text_height(label, size, face, family)
