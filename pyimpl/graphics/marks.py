"""What is drawn inside the plot region: points and lines."""

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform

from pyimpl.graphics import symbols
from pyimpl.graphics.colours import TRANSPARENT, colours, hex_digits
from pyimpl.graphics.fonts import text_style
from pyimpl.graphics.panels import Panel
from pyimpl.graphics.parameters import POINTS_PER_LWD, Par
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.na import NA_INTEGER, Array
from pyimpl.values.value import Value

# One layer for all, so that what is drawn later lies on top, as in R.
LAYER = 2

# The lengths of dash and gap as hexadecimal digits, in the order of R's numbers for them.
_DASHES = {
    "solid": "",
    "dashed": "44",
    "dotted": "13",
    "dotdash": "1343",
    "longdash": "73",
    "twodash": "2262",
}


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
        _symbol_codes(pch),
        colours(col, par.palette),
        colours(bg, par.palette),
        _magnifications(cex) * par.cex,
        _line_widths(lwd),
    )
    position = np.arange(len(x))
    codes, ink, fill, scale, width = (style[position % len(style)] for style in styles)
    shown = _on_scale(panel, x, y) & (codes != NA_INTEGER) & np.isfinite(scale) & (scale > 0)
    visible = ink[:, 3] > 0
    shown &= visible | (fill[:, 3] > 0)
    for code in codes[shown & (((codes > 25) & (codes < 32)) | (codes > 127))].tolist():
        invalid = f"pch value '{code}' is invalid in this locale"
        warn(invalid if code > 127 else f"unimplemented pch value '{code}'")
    is_symbol = ((codes >= 0) & (codes <= 25)) | (codes == symbols.DOT)
    chosen = shown & is_symbol & (visible | np.isin(codes, symbols.FILLED_WITH_BG))
    if chosen.any():
        _draw_symbols(panel, *(part[chosen] for part in (x, y, codes, ink, fill, scale, width)))
    is_character = ~is_symbol & ((codes < 0) | ((codes >= 32) & (codes <= 127)))
    for i in np.flatnonzero(shown & visible & is_character):
        style = text_style(par.font_size / par.cex * scale[i], tuple(ink[i]))
        text = Text(x[i], y[i], chr(abs(codes[i])), ha="center", va="center_baseline", **style)
        text.set_zorder(LAYER)
        panel.axes.add_artist(text)


def draw_line(
    panel: Panel, x: Array, y: Array, par: Par, *, col: Value, lty: Value, lwd: Value
) -> None:
    """A line through the points in the first of each style, broken where a point is missing."""
    colour, width, dashes = colours(col, par.palette)[0], _line_widths(lwd)[0], _dashes(lty)
    if dashes is None or colour[3] == 0:
        return
    known = _on_scale(panel, x, y)
    line = Line2D(
        np.where(known, x, np.nan),
        np.where(known, y, np.nan),
        color=tuple(colour),
        linewidth=width,
        linestyle="-",
        marker="none",
        zorder=LAYER,
        solid_capstyle="round",
        solid_joinstyle="round",
        dash_capstyle="round",
    )
    if dashes:
        # In line widths. Round ends add one to each dash, and a dash of no length is not drawn.
        line.set_dashes([length + (0.995 if i % 2 else -0.995) for i, length in enumerate(dashes)])
    panel.axes.add_artist(line)


def _draw_symbols(
    panel: Panel,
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
        capstyle="round",
        joinstyle="round",
        zorder=LAYER,
    )
    # Snapping to pixels would bend shapes this small.
    collection.set_snap(False)
    panel.axes.add_collection(collection, autolim=False)


def _shortest(style: Array) -> Array:
    """One element if all are alike, which lets matplotlib stamp one rendered marker."""
    return style[:1] if (style == style[0]).all() else style


def _on_scale(panel: Panel, x: Array, y: Array) -> Array:
    known: Array = np.isfinite(x) & np.isfinite(y)
    for scale, positions in ((panel.x, x), (panel.y, y)):
        if scale.log:
            known &= positions > 0
    return known


def _symbol_codes(pch: Value) -> Array:
    """R's numbers for symbols: a character beyond ASCII is its code point, negated."""
    if len(pch) == 0:
        return np.array([1])
    if pch.type == "character":
        points = (ord(text[0]) if text else -NA_INTEGER for text in pch.data)
        return np.array([point if point < 128 else -point for point in points])
    if pch.type == "logical" and (pch.data != NA_INTEGER).any():
        raise RError("only NA allowed in logical plotting symbol")
    if pch.type not in ("logical", "integer", "double") or pch.inherits("factor"):
        raise RError("invalid plotting symbol", "pch takes numbers or characters.")
    codes = coerce(pch, "integer").data.astype(np.int64)
    if ((codes != NA_INTEGER) & (codes < 0) & ((codes > -32) | (codes < -0x10FFFF))).any():
        raise Unsupported("a negative pch that is not the code point of a character")
    return codes


def _magnifications(cex: Value) -> Array:
    if len(cex) == 0:
        return np.ones(1)
    if cex.type not in ("logical", "integer", "double"):
        raise RError("invalid 'cex' value")
    return coerce(cex, "double").data


def _line_widths(lwd: Value) -> Array:
    """In points."""
    widths = coerce(lwd, "double").data if len(lwd) else np.ones(1)
    return np.where(np.isfinite(widths) & (widths >= 0), widths, 1) * POINTS_PER_LWD


def _dashes(lty: Value) -> list[int] | None:
    """The lengths of dashes and gaps in turn, or None for a blank line."""
    kind = lty.data[0] if len(lty) else "solid"
    if kind in ("blank", 0):
        return None
    if not isinstance(kind, str):
        if lty.type not in ("integer", "double") or not 1 <= kind < float("inf"):
            raise RError("invalid line type")
        kind = list(_DASHES)[(int(kind) - 1) % len(_DASHES)]
    if kind not in _DASHES and len(kind) not in (2, 4, 6, 8):
        raise RError("invalid line type: must be length 2, 4, 6 or 8")
    lengths = hex_digits(_DASHES.get(kind, kind))
    if 0 in lengths:
        raise RError("invalid line type: zeroes are not allowed")
    return lengths
