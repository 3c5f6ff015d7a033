"""The artists for points, lines and areas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from pyimpl.graphics.engine import symbols
from pyimpl.graphics.engine.colours import TRANSPARENT, colours
from pyimpl.graphics.engine.fonts import text_style
from pyimpl.graphics.engine.panels import Panel
from pyimpl.graphics.engine.parameters import Par
from pyimpl.graphics.engine.styles import (
    Pen,
    dash_pattern,
    line_widths,
    magnifications,
    symbol_codes,
)
from pyimpl.values.conditions import warn
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import Value

_CAPS: dict[str, Any] = {"round": "round", "butt": "butt", "square": "projecting"}


def draw_points(
    panel: Panel,
    x: Array,
    y: Array,
    par: Par,
    *,
    pch: Value,
    col: Value,
    bg: Value,
    cex: Value,
    lwd: Value,
) -> None:
    """Symbols or characters, with each style recycled. A point with anything missing is skipped."""
    styles = (
        symbol_codes(pch),
        colours(col, par.palette),
        colours(bg, par.palette),
        magnifications(cex) * par.cex,
        line_widths(lwd),
    )
    position = np.arange(len(x))
    codes, ink, fill, scale, width = (style[position % len(style)] for style in styles)
    shown = panel.shows(x, y) & (codes != NA_INTEGER) & np.isfinite(scale) & (scale > 0)
    visible = ink[:, 3] > 0
    shown &= visible | (fill[:, 3] > 0)
    for code in codes[shown & (((codes > 25) & (codes < 32)) | (codes > 127))].tolist():
        invalid = f"pch value '{code}' is invalid in this locale"
        warn(invalid if code > 127 else f"unimplemented pch value '{code}'")
    is_symbol = ((codes >= 0) & (codes <= 25)) | (codes == symbols.DOT)
    chosen = shown & is_symbol & (visible | np.isin(codes, symbols.FILLED_WITH_BG))
    if chosen.any():
        parts = (part[chosen] for part in (x, y, codes, ink, fill, scale * par.ps / 12, width))
        _draw_symbols(panel, par, *parts)
    is_character = ~is_symbol & ((codes < 0) | ((codes >= 32) & (codes <= 127)))
    for i in np.flatnonzero(shown & visible & is_character):
        style = text_style(par.ps * scale[i], tuple(ink[i]), par.font, par.family)
        text = Text(x[i], y[i], chr(abs(codes[i])), ha="center", va="center_baseline", **style)
        panel.add(text, par)


def draw_line(panel: Panel, x: Array, y: Array, par: Par, pen: Pen) -> None:
    """A line through the points in the first of each style, broken where a point is missing."""
    if pen.types[0] == "blank" or pen.colours[0, 3] == 0:
        return
    known = panel.shows(x, y)
    line = Line2D(
        np.where(known, x, np.nan),
        np.where(known, y, np.nan),
        color=tuple(pen.colours[0]),
        linewidth=pen.widths[0],
        linestyle="-",
        marker="none",
        solid_capstyle=_CAPS[par.lend],
        solid_joinstyle="round",
        dash_capstyle=_CAPS[par.lend],
    )
    if dashes := dash_pattern(pen.types[0], par.lend):
        line.set_dashes(dashes)
    panel.add(line, par)


def draw_strokes(
    panel: Panel, paths: Array, par: Par, pen: Pen, role: str = "", square_ends: bool = False
) -> None:
    """A line for each of `paths`, which holds x and y for each vertex of each.

    One with a vertex missing is skipped. With a `role`, the lines belong to the frame, and the
    coordinates run from 0 to 1 across the plot region.
    """
    ink, widths, types = _recycled(pen, len(paths))
    x, y = paths[..., 0], paths[..., 1]
    known: Array = np.isfinite(x + y) if role else panel.shows(x, y)
    shown = known.all(axis=1) & (ink[:, 3] > 0) & (types != "blank")
    if shown.any():
        lines = LineCollection(
            list(paths[shown]),
            colors=_shortest(ink[shown]),
            linewidths=_shortest(widths[shown]),
            linestyles=_line_styles(types[shown], par.lend),
            capstyle="butt" if square_ends else _CAPS[par.lend],
            joinstyle="round",
        )
        panel.add(lines, par, role)


def draw_areas(panel: Panel, corners: Sequence[Array], par: Par, fill: Array, pen: Pen) -> None:
    """A closed shape for each array of corners, with `fill` and the border's styles recycled."""
    ink, widths, types = _recycled(pen, len(corners))
    shown = np.array([panel.shows(*shape.T).all() for shape in corners], bool)
    if shown.any():
        blank = types == "blank"
        areas = PolyCollection(
            [corners[i] for i in np.flatnonzero(shown).tolist()],
            facecolors=np.resize(fill, ink.shape)[shown],
            edgecolors=np.where(blank[:, None], TRANSPARENT, ink)[shown],
            linewidths=_shortest(widths[shown]),
            linestyles=_line_styles(np.where(blank, "solid", types)[shown], par.lend),
            capstyle=_CAPS[par.lend],
            joinstyle="round",
        )
        panel.add(areas, par)


def _recycled(pen: Pen, count: int) -> tuple[Array, Array, Array]:
    return (
        np.resize(pen.colours, (count, 4)),
        np.resize(pen.widths, count),
        np.resize(pen.types, count),
    )


def _line_styles(types: Array, lend: str) -> list[Any]:
    patterns = (dash_pattern(kind, lend) for kind in _shortest(types).tolist())
    return [(0, tuple(pattern)) if pattern else "solid" for pattern in patterns]


def _draw_symbols(
    panel: Panel,
    par: Par,
    x: Array,
    y: Array,
    codes: Array,
    ink: Array,
    bg: Array,
    scale: Array,
    width: Array,
) -> None:
    def among(group: tuple[int, ...]) -> Array:
        return np.isin(codes, group)[:, None]

    fill = np.where(among(symbols.FILLED_WITH_BG), bg, TRANSPARENT)
    # A dot's side is 0.01 inch times `cex`, and at least one point.
    radius = np.where(codes == symbols.DOT, np.maximum(0.36 * scale, 0.5), symbols.RADIUS * scale)
    outlines = symbols.outlines()
    collection = PathCollection(
        [outlines[code] for code in _shortest(codes).tolist()],
        sizes=_shortest(radius**2),
        offsets=np.column_stack([x, y]),
        offset_transform=panel.axes.transData,
        transform=IdentityTransform(),
        facecolors=_shortest(np.where(among(symbols.SOLID), ink, fill)),
        edgecolors=_shortest(np.where(among(symbols.WITHOUT_BORDER), TRANSPARENT, ink)),
        linewidths=_shortest(width),
        linestyles="solid",
        capstyle=_CAPS[par.lend],
        joinstyle="round",
    )
    # Snapping to pixels would bend shapes this small.
    collection.set_snap(False)
    panel.add(collection, par)


def _shortest(style: Array) -> Array:
    """One element if all are alike, which lets matplotlib stamp one rendered marker."""
    return style[:1] if (style == style[0]).all() else style
