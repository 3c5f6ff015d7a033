"""What is drawn around the plot region: axes, the box and titles."""

import math

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator

from pyimpl.graphics.colours import BLACK
from pyimpl.graphics.fonts import CAPITAL_HEIGHT, M_WIDTH, numeral_width, text_style
from pyimpl.graphics.panels import Panel
from pyimpl.graphics.parameters import POINTS_PER_LWD, Par
from pyimpl.printing.cells import format_numbers
from pyimpl.values import build
from pyimpl.values.na import Array

# The part of a line of margin that lies below the baseline of its text.
_BASELINE = 0.2
_TICK_DIGITS = 7
_BOX_CORNERS = {
    "o": ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0)),
    "l": ((0, 1), (0, 0), (1, 0)),
    "7": ((0, 1), (1, 1), (1, 0)),
    "c": ((1, 1), (0, 1), (0, 0), (1, 0)),
    "u": ((0, 1), (0, 0), (1, 0), (1, 1)),
    "]": ((0, 1), (1, 1), (1, 0), (0, 0)),
}


def draw_axis(panel: Panel, side: int, par: Par) -> None:
    """The default axis below (side 1) or to the left (side 2), as matplotlib's own ticks."""
    below = side == 1
    if (par.xaxt if below else par.yaxt) == "n":
        return
    scale, axis = (panel.x, panel.axes.xaxis) if below else (panel.y, panel.axes.yaxis)
    ticks = scale.ticks()
    labels = np.char.strip(format_numbers(build.double(ticks), _TICK_DIGITS))
    edge = "bottom" if below else "left"
    spine = panel.axes.spines[edge]
    spine.set(visible=True, edgecolor=BLACK, linewidth=POINTS_PER_LWD, capstyle="round")
    spine.set_bounds(*np.clip(ticks[[0, -1]], min(scale.limits), max(scale.limits)))

    fractions = scale.fractions(ticks)
    inside = np.abs(fractions - 0.5) <= 0.5 + 1e-7
    upright = par.las in ((0, 1) if below else (1, 2))
    parallel = upright == below
    size = par.font_size * par.cex_axis
    ems = fractions[inside] * panel.size[side - 1] / size
    axis.set_major_locator(FixedLocator(ticks[inside].tolist()))
    axis.set_major_formatter(FixedFormatter(_thinned(labels[inside].tolist(), ems, parallel)))

    length = -par.tcl * par.line_height
    distance = (
        _baseline_distance(side, par.mgp[1], par) if parallel else par.mgp[1] * par.line_height
    )
    opposite = "top" if below else "right"
    axis.set_tick_params(
        which="major",
        direction="out",
        length=length,
        width=POINTS_PER_LWD,
        color=BLACK,
        pad=distance - length,
        **{edge: True, f"label{edge}": True, opposite: False, f"label{opposite}": False},
    )
    style = text_style(size, par.col_axis, par.font_axis) | {
        "rotation": 0 if upright else 90,
        "horizontalalignment": "center" if parallel else "right",
        "verticalalignment": "baseline" if parallel else "center_baseline",
    }
    for tick in axis.get_major_ticks():
        tick.label1.update(style)


def draw_box(panel: Panel, par: Par) -> None:
    if par.bty == "n":
        return
    x, y = zip(*_BOX_CORNERS[par.bty], strict=True)
    box = Line2D(
        x,
        y,
        transform=panel.axes.transAxes,
        color=BLACK,
        linewidth=POINTS_PER_LWD,
        linestyle="-",
        marker="none",
        solid_capstyle="round",
        clip_on=False,
        zorder=panel.axes.spines["left"].get_zorder(),
    )
    panel.axes.add_artist(box)


def draw_titles(
    panel: Panel, par: Par, main: list[str], sub: list[str], xlab: list[str], ylab: list[str]
) -> None:
    """R's `title`. Each element of a label takes a line of its own."""
    axes = panel.axes
    if any(main):
        size = par.font_size * par.cex_main
        text = "\n".join(main)
        # The lines are centred in the top margin, and the last one's baseline is the anchor.
        height = CAPITAL_HEIGHT * size + text.count("\n") * par.line_height * par.cex_main
        style = text_style(size, par.col_main, par.font_main)
        pad = (par.mar[2] * par.line_height - height) / 2
        axes.set_title(text, loc="center", y=1, pad=pad, va="baseline", **style)
    if any(sub):
        drop = _baseline_distance(1, par.mgp[0] + len(sub), par)
        style = text_style(par.font_size * par.cex_sub, par.col_sub, par.font_sub)
        below = panel.shifted(0, -drop)
        axes.add_artist(
            Text(0.5, 0, "\n".join(sub), ha="center", transform=below, clip_on=False, **style)
        )
    style = text_style(par.font_size * par.cex_lab, par.col_lab, par.font_lab)
    if any(xlab):
        axes.set_xlabel("\n".join(xlab), loc="center", va="baseline", **style)
        drop = _baseline_distance(1, par.mgp[0] + len(xlab) - 1, par)
        axes.xaxis.set_label_coords(0.5, 0, panel.shifted(0, -drop))
    if any(ylab):
        axes.set_ylabel("\n".join(ylab), loc="center", va="baseline", **style)
        shift = _baseline_distance(2, par.mgp[0], par)
        axes.yaxis.set_label_coords(0, 0.5, panel.shifted(-shift, 0))


def _baseline_distance(side: int, line: float, par: Par) -> float:
    """From the plot region to the baseline of text that runs along this line of the margin."""
    return (line + (1 - _BASELINE if side in (1, 4) else _BASELINE)) * par.line_height


def _thinned(labels: list[str], centres: Array, parallel: bool) -> list[str]:
    """The labels, with those blanked that would crowd the one before. `centres` are in ems."""
    gap = M_WIDTH if parallel else 0.25 * CAPITAL_HEIGHT
    kept = [""] * len(labels)
    reached = -math.inf
    for i in np.argsort(centres):
        half = (numeral_width(labels[i]) if parallel else CAPITAL_HEIGHT) / 2
        if centres[i] - half - reached >= gap:
            kept[i], reached = labels[i], centres[i] + half
    return kept
