"""Placing text as R does: by its baseline, from Helvetica's measures."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from matplotlib.text import Text

from pyimpl.graphics.engine.colours import Colour
from pyimpl.graphics.engine.fonts import (
    capital_height,
    ink_centre,
    set_size,
    text_style,
    text_width,
)
from pyimpl.graphics.engine.marks import draw_strokes
from pyimpl.graphics.engine.panels import Panel
from pyimpl.graphics.engine.parameters import LINE_SPACING, Par
from pyimpl.graphics.engine.plotmath import Math
from pyimpl.graphics.engine.styles import POINTS_PER_LWD, Pen
from pyimpl.values.na import Array


class Style(NamedTuple):
    """`across` and `up` are R's `adj`. An `up` of NaN centres the ink."""

    size: float
    colour: Colour
    face: int = 1
    across: float = 0.5
    up: float = math.nan
    angle: float = 0


def write(
    panel: Panel,
    par: Par,
    string: str,
    at: tuple[float, float],
    style: Style,
    *,
    shift: tuple[float, float] = (0, 0),
    role: str = "",
    into: Text | None = None,
    in_figure: bool = False,
) -> None:
    """Write at a point that is then moved by `shift` points. `role` is that of `Panel.add`.

    `into` is one of matplotlib's own labels, to take a string of one line.
    """
    size, lines = set_size(style.size), string.split("\n")
    if size < 1 or style.colour[3] == 0:
        return
    halves = min(max(round(style.across * 2), 0), 2)
    cosine, sine = math.cos(math.radians(style.angle)), math.sin(math.radians(style.angle))
    if isinstance(string, Math):
        box = string.box(style.size, par.family)
        share = style.up if math.isfinite(style.up) else 0.5
        for piece in box.pieces:
            right = piece.right - style.across * box.width
            up = piece.up + box.depth - share * (box.depth + box.height)
            moved = shift[0] + right * cosine - up * sine, shift[1] + right * sine + up * cosine
            if not piece.text:
                run = complex(*piece.rule) * complex(cosine, sine)
                ends = np.add(moved, np.array([[0, 0], [run.real, run.imag]]))
                _rule(panel, par, at, ends, style.colour, role)
                continue
            plain = Style(piece.size, style.colour, piece.face, 0, 0, style.angle)
            write(
                panel,
                replace(par, family=piece.family),
                piece.text,
                at,
                plain,
                shift=moved,
                role=role,
                in_figure=in_figure,
            )
        return
    for number, line in enumerate(lines):
        if not line:
            continue
        if math.isfinite(style.up):
            rise = (1 - style.up) * (len(lines) - 1) - number
            drop = style.up * capital_height(size, style.face, par.family)
        elif len(lines) > 1:
            rise, drop = (
                (len(lines) - 1) / 2 - number,
                capital_height(size, style.face, par.family) / 2,
            )
        else:
            rise, drop = 0, ink_centre(line, size, style.face, par.family)
        up = rise * LINE_SPACING * style.size - drop
        right = halves / 2 - style.across
        right *= text_width(line, size, style.face, par.family) if right else 0
        move = panel.shift(
            shift[0] + right * cosine - up * sine, shift[1] + right * sine + up * cosine
        )
        text = Text() if into is None else into
        text.set(
            text=line,
            position=at,
            transform=(panel.axes.transAxes if role else panel.axes.transData) + move,
            rotation=style.angle,
            horizontalalignment=("left", "center", "right")[halves],
            verticalalignment="baseline",
            **text_style(size, style.colour, style.face, par.family),
        )
        if into is None:
            panel.add(text, par, role)
        else:
            panel.roles.add(role)
        if in_figure:
            panel.keep_in_figure(text, par)


def _rule(
    panel: Panel, par: Par, at: tuple[float, float], ends: Array, colour: Colour, role: str
) -> None:
    """A line of an expression, whose ends are so many points from where that is written."""
    path = (
        at + ends / panel.size if role else panel.from_points(panel.to_points(*np.array(at)) + ends)
    )
    draw_strokes(
        panel, path[None], par, Pen(np.array([colour]), np.array([POINTS_PER_LWD]), ["solid"]), role
    )
