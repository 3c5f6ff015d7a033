"""What was drawn, in terms that belong to neither R nor matplotlib."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pyimpl.graphics.engine.fonts import text_width
from pyimpl.values.na import Array


@dataclass(frozen=True)
class Primitive:
    """One thing drawn.

    `positions` are in the data's units and are judged as numbers. `measures` are lengths on the
    page in points, judged to a hundredth. `traits` must be equal.
    """

    kind: str
    positions: dict[str, ArrayLike] = field(default_factory=dict)
    measures: dict[str, ArrayLike] = field(default_factory=dict)
    traits: dict[str, Sequence[Any]] = field(default_factory=dict)


@dataclass
class Panel:
    """`marks` lie in the plot region, in the order drawn. `frame` is all else, in any order."""

    marks: list[Primitive] = field(default_factory=list)
    frame: list[Primitive] = field(default_factory=list)


@dataclass
class Page:
    """`unread` names whatever was drawn that the reader does not understand."""

    sheet: Primitive
    panels: list[Panel] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class Unreadable(Exception):
    """Something was drawn that has no place in the model."""


NO_COLOUR = "none"


def sheet(size: ArrayLike, colour: str) -> Primitive:
    """A page with no colour is taken to lie on white."""
    background = "#ffffffff" if colour == NO_COLOUR else colour
    return Primitive("page", measures={"size": size}, traits={"background": [background]})


def window(region: ArrayLike, xlim: ArrayLike, ylim: ArrayLike, log: Sequence[bool]) -> Primitive:
    """`region` is the left, right, bottom and top of the plot region on the page."""
    return Primitive("window", {"xlim": xlim, "ylim": ylim}, {"region": region}, {"log": log})


def points(
    x: Array, y: Array, *, shape: Array, radius: Array, border: Array, fill: Array, width: Array
) -> list[Primitive]:
    """The symbols that leave any ink: one primitive, or none."""
    seen = np.isfinite(x) & np.isfinite(y) & ((border != NO_COLOUR) | (fill != NO_COLOUR))
    width = np.where(border == NO_COLOUR, 0, width)
    traits = {"symbol": shape, "border": border, "fill": fill}
    primitive = Primitive(
        "points",
        {"x": x[seen], "y": y[seen]},
        {"radius": radius[seen], "line width": width[seen]},
        {name: trait[seen].tolist() for name, trait in traits.items()},
    )
    return [primitive] if seen.any() else []


def line(x: Array, y: Array, colour: str, width: float, dashes: Sequence[float]) -> Primitive:
    """`dashes` are the lengths of ink and gap in turn, in line widths."""
    known = np.isfinite(x) & np.isfinite(y)
    return Primitive(
        "line",
        {"x": x[known], "y": y[known]},
        {"line width": [width], "dashes": dashes},
        {"colour": [colour], "breaks": np.flatnonzero(~known).tolist()},
    )


@dataclass(frozen=True)
class Lettering:
    """`face` is R's `font`: 1 plain, 2 bold, 3 italic, 4 both."""

    size: float
    colour: str
    face: int
    angle: float = 0
    family: str = ""


def letter(character: str, x: float, y: float, style: Lettering) -> Primitive:
    """A character that stands for a point."""
    traits: dict[str, Sequence[Any]] = {
        "text": [character],
        "colour": [style.colour],
        "font": [style.face],
        "family": [style.family],
        "angle": [style.angle],
    }
    return Primitive("letters", {"x": [x], "y": [y]}, {"size": [style.size]}, traits)


def capped(item: Primitive, cap: str) -> Primitive:
    """With the shape of the ends of its lines."""
    return replace(item, traits=item.traits | {"cap": [cap] * np.size(item.positions["x"])})


def clipped(item: Primitive, clip: ArrayLike) -> Primitive:
    """`clip` is the left, right, bottom and top of the part of the page that the item may reach."""
    count = np.size(item.positions["x"])
    return replace(item, measures=item.measures | {"clip": np.tile(clip, (count, 1))})


# The following are placed on the page, in points. What lies wholly outside `clip` is left out.


@dataclass(frozen=True)
class Stroke:
    """`dashes` are the lengths of dash and gap in points, without what the caps add."""

    colour: str
    width: float
    dashes: Sequence[float]
    cap: str


def _reaches(corners: Array, clip: Sequence[float], slack: float) -> bool:
    low, high = corners.min(axis=0) - slack, corners.max(axis=0) + slack
    return bool((low <= clip[1::2]).all() and (high >= clip[::2]).all())


def edges(path: Array, stroke: Stroke, clip: Sequence[float], size: list[float]) -> list[Primitive]:
    """Each straight piece of a path."""
    pieces = (_on_page(path[i : i + 2], size) for i in range(len(path) - 1))
    ends = [piece.ravel() for piece in pieces if piece is not None and _reaches(piece, clip, 1)]
    if stroke.colour == NO_COLOUR or not ends:
        return []
    count = len(ends)
    dashes = [*stroke.dashes, *[0.0] * (8 - len(stroke.dashes))]
    measures: dict[str, ArrayLike] = {
        "ends": ends,
        "line width": [stroke.width] * count,
        "dashes": [dashes] * count,
        "clip": [clip] * count,
    }
    traits: dict[str, Sequence[Any]] = {
        "colour": [stroke.colour] * count,
        "cap": [stroke.cap] * count,
    }
    return [Primitive("lines", {}, measures, traits)]


def _on_page(piece: Array, size: list[float]) -> Array | None:
    """R cuts a line that runs far off the page, so the part beyond the edge cannot be compared."""
    start, end = 0.0, 1.0
    step = piece[1] - piece[0]
    for origin, change, length in zip(piece[0], step, size, strict=True):
        if change:
            first, last = sorted(((-1 - origin) / change, (length + 1 - origin) / change))
            start, end = max(start, first), min(end, last)
        elif not -1 <= origin <= length + 1:
            return None
    return piece[0] + np.outer([start, end], step) if start <= end else None


def area(corners: Array, colour: str, clip: Sequence[float], size: list[float]) -> list[Primitive]:
    if colour == NO_COLOUR or not _reaches(corners, clip, 0):
        return []
    steps = np.diff(corners, axis=0, append=corners[:1])
    if len(corners) == 4 and (np.abs(steps).min(axis=1) < 1e-6).all():
        corners = np.clip(corners, 0, size)
    traits: dict[str, Sequence[Any]] = {"fill": [colour], "count of corners": [len(corners)]}
    return [Primitive("areas", {}, {"corners": corners, "clip": [clip]}, traits)]


def writing(
    string: str, start: Sequence[float], style: Lettering, clip: Sequence[float]
) -> list[Primitive]:
    """One line of text, whose baseline begins at `start`."""
    width = text_width(string, style.size, max(style.face, 1), style.family)
    turn = np.exp(1j * np.radians(style.angle))
    box = complex(*start) + turn * np.array(
        [0, width, width + 0.7j * style.size, 0.7j * style.size]
    )
    if style.colour == NO_COLOUR or not _reaches(np.column_stack([box.real, box.imag]), clip, 0):
        return []
    # As a vector, the size and the angle are rounded alike on both sides.
    direction = style.size * turn
    measures: dict[str, ArrayLike] = {
        "start": [start],
        "size and angle": [[direction.real, direction.imag]],
        "clip": [clip],
    }
    traits: dict[str, Sequence[Any]] = {
        "text": [string],
        "colour": [style.colour],
        "font": [style.face],
        "family": [style.family],
    }
    return [Primitive("text", {}, measures, traits)]


def in_frame(item: Primitive, role: str) -> Primitive:
    """As a part of an axis, a title or the box. Where the frame is cut off is not judged."""
    measures = {name: measure for name, measure in item.measures.items() if name != "clip"}
    return replace(item, kind=f"{role}, {item.kind}", measures=measures)


def merged(items: list[Primitive]) -> list[Primitive]:
    """Neighbours of one kind as one, since the page does not show how many calls drew them."""
    result = []
    for kind, run in itertools.groupby(items, lambda item: item.kind):
        group = list(run)
        if kind in ("line", "window"):
            result += group
            continue
        first = group[0]
        result.append(
            Primitive(
                kind,
                {n: np.concatenate([item.positions[n] for item in group]) for n in first.positions},
                {n: np.concatenate([item.measures[n] for item in group]) for n in first.measures},
                {n: [trait for item in group for trait in item.traits[n]] for n in first.traits},
            )
        )
    return result
