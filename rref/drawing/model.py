"""What was drawn, in terms that belong to neither R nor matplotlib."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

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
class Drawing:
    """Pages of panels. `unread` names whatever was drawn that the reader does not understand."""

    pages: list[list[Panel]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


class Unreadable(Exception):
    """Something was drawn that has no place in the model."""


NO_COLOUR = "none"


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


def text(kind: str, string: str, style: Lettering, **positions: ArrayLike) -> Primitive:
    traits: dict[str, Sequence[Any]] = {
        "text": [string],
        "colour": [style.colour],
        "font": [style.face],
        "angle": [style.angle],
    }
    return Primitive(kind, positions, {"size": [style.size]}, traits)


def axis(
    side: int, ticks: ArrayLike, ends: ArrayLike, tick_length: float, width: float, colour: str
) -> Primitive:
    """`ends` are those of the axis line. Both it and `ticks` ascend."""
    return Primitive(
        f"axis {side}",
        {"ticks": ticks, "ends": ends},
        {"tick length": [tick_length], "line width": [width]},
        {"colour": [colour]},
    )


def tick_labels(side: int, labels: Sequence[str], style: Lettering) -> Primitive:
    """The labels that show, from left to right or from bottom to top."""
    return text(f"labels of axis {side}", " ".join(labels), style)


def box(sides: Sequence[int], colour: str, width: float) -> Primitive:
    return Primitive(
        "box", measures={"line width": [width]}, traits={"sides": sorted(sides), "colour": [colour]}
    )
