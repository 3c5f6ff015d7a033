"""Recognising plotting symbols by their outlines, which are measured from what R itself draws."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np

from pyimpl.values.na import Array
from pyimpl.values.value import Value
from rref.drawing.model import Unreadable
from rref.session import Session

DOT = ord(".")
_CODES = (*range(26), DOT)
_MAGNIFICATION = 50
_PAGE_CENTRE = 252

# One page for each symbol, with a red `col` and a blue `bg`.
_DRAW_SYMBOLS = Path(__file__).with_name("shapes.R").read_text("utf-8")

# The control points of a straight segment or a cubic curve.
Stroke = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Outline:
    """`radius` is the reach along either axis. In units of it, `edges` holds both ends of each
    straight segment, and `arcs` is the share of the unit circle that the curves cover."""

    radius: float
    edges: Array
    arcs: float

    def has_shape_of(self, other: "Outline") -> bool:
        if len(self.edges) != len(other.edges) or abs(self.arcs - other.arcs) > 0.01:
            return False
        mine, theirs = self.edges[:, None], other.edges[None]
        gaps = [np.abs(mine - ends).max(axis=(2, 3)) for ends in (theirs, theirs[:, :, ::-1])]
        matches = np.minimum(*gaps) < 0.005
        return bool(matches.any(axis=0).all() and matches.any(axis=1).all())


@dataclass(frozen=True)
class Symbol:
    """`radius` is in points at `cex = 1`. `shape` names the first symbol of the same outline."""

    shape: str
    radius: float
    outline: Outline
    has_border: bool
    fill: Literal["col", "bg"] | None


def outline_of(strokes: Iterable[Stroke]) -> Outline:
    arrays = [np.array(stroke, float) for stroke in strokes]
    drawn = [stroke for stroke in arrays if np.ptp(stroke, axis=0).max() > 1e-9]
    if not drawn:
        raise Unreadable("a symbol with no outline")
    radius = max(np.abs(stroke[[0, -1]]).max() for stroke in drawn)
    edges = np.array([stroke for stroke in drawn if len(stroke) == 2]).reshape(-1, 2, 2) / radius
    turned = 0.0
    for stroke in (stroke / radius for stroke in drawn if len(stroke) != 2):
        middle = np.array([1, 3, 3, 1]) / 8 @ stroke if len(stroke) == 4 else np.zeros(2)
        if not np.allclose(np.hypot(*np.array([stroke[0], middle, stroke[-1]]).T), 1, atol=0.005):
            raise Unreadable("a symbol with a curve that is not part of a circle")
        turned += np.angle(complex(*stroke[-1]) / complex(*stroke[0]))
    return Outline(float(radius), edges, abs(turned) / (2 * np.pi))


def shape_name(outline: Outline, symbols: dict[int, Symbol]) -> str | None:
    return next((s.shape for s in symbols.values() if outline.has_shape_of(s.outline)), None)


_MEASURED: WeakKeyDictionary[Session, dict[int, Symbol]] = WeakKeyDictionary()


def r_symbols(session: Session) -> dict[int, Symbol]:
    """R's symbols by their `pch`."""
    if session not in _MEASURED:
        _MEASURED[session] = symbols_from(drawn_symbols(session))
    return _MEASURED[session]


def drawn_symbols(session: Session) -> Value:
    return session.call(_DRAW_SYMBOLS, list(_CODES), _MAGNIFICATION).unwrap()


def symbols_from(pages: Value) -> dict[int, Symbol]:
    symbols: dict[int, Symbol] = {}
    for code, page in zip(_CODES, pages.data, strict=True):
        words = page.split()
        outline = outline_of(np.array(stroke) - _PAGE_CENTRE for stroke in _strokes(words))
        is_filled = not {"f", "B"}.isdisjoint(words)
        symbols[code] = Symbol(
            shape_name(outline, symbols) or f"the outline of pch {code}",
            outline.radius / _MAGNIFICATION,
            outline,
            has_border=not {"S", "B"}.isdisjoint(words),
            fill=("bg" if "0.000 0.000 1.000 scn" in page else "col") if is_filled else None,
        )
    return symbols


def _strokes(words: list[str]) -> list[Stroke]:
    """The path operators of a PDF page. A rectangle followed by `W` only clips."""
    strokes: list[Stroke] = []
    start = here = [0.0, 0.0]
    for i, word in enumerate(words):
        count = {"m": 2, "l": 2, "c": 6, "re": 4}.get(word, 0)
        given = np.array(words[i - count : i], float).reshape(-1, 2).tolist()
        if word == "m":
            start = here = given[0]
        elif word in ("l", "c", "h"):
            strokes.append([here, *(given or [start])])
            here = list(strokes[-1][-1])
        elif word == "re" and words[i + 1] != "W":
            (x, y), (width, height) = given
            corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height), (x, y)]
            strokes.extend(itertools.pairwise(corners))
    return strokes
