"""What is drawn around the plot region: axes, the box, titles and other text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator

from pyimpl.graphics.engine.lettering import Style, write
from pyimpl.graphics.engine.marks import draw_strokes
from pyimpl.graphics.engine.panels import Panel
from pyimpl.graphics.engine.parameters import Par
from pyimpl.graphics.engine.plotmath import Math, label_size
from pyimpl.graphics.engine.styles import Pen
from pyimpl.printing.cells import format_numbers
from pyimpl.values import build
from pyimpl.values.na import Array

# The part of a line of margin that lies below the baseline of its text.
_BASELINE = 0.2
_TICK_DIGITS = 7
_TITLES = ("main", "sub", "xlab", "ylab")
_BOX_CORNERS = {
    "o": ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0)),
    "l": ((0, 1), (0, 0), (1, 0)),
    "7": ((1, 0), (1, 1), (0, 1)),
    "c": ((1, 1), (0, 1), (0, 0), (1, 0)),
    "[": ((1, 1), (0, 1), (0, 0), (1, 0)),
    "u": ((0, 1), (0, 0), (1, 0), (1, 1)),
    "]": ((0, 0), (1, 0), (1, 1), (0, 1)),
}
PLOT_REGION = np.array([[0.0, 0.0], [1.0, 1.0]])


@dataclass(frozen=True)
class Margin:
    """One side of a region, whose corners are fractions of the plot region."""

    panel: Panel
    par: Par
    side: int
    region: Array

    @property
    def is_level(self) -> bool:
        return self.side in (1, 3)

    @property
    def reads_along(self) -> bool:
        """Whether `las` sets text parallel to this side."""
        return self.par.las in ((0, 1) if self.is_level else (0, 3))

    def points(self, along: Array, outward: float) -> Array:
        """Fractions of the plot region for places so many points out from this side."""
        across = int(self.is_level)
        sign = -1 if self.side < 3 else 1
        edge = self.region[int(self.side > 2), across] + sign * outward / self.panel.size[across]
        low, high = self.region[:, 1 - across]
        pair = low + along * (high - low), np.full(len(along), edge)
        return np.column_stack(pair if self.is_level else pair[::-1])

    def write(
        self,
        string: str,
        along: float,
        line: float,
        style: Style,
        role: str,
        into: Text | None = None,
    ) -> None:
        """Text on a line of the margin. An alignment of NaN is the one that `las` implies."""
        if self.reads_along:
            line += 1 - _BASELINE if self.side in (1, 4) else _BASELINE
        across, up = (0.5, 0.0) if self.reads_along else (float(self.side < 3), 0.5)
        style = style._replace(
            across=across if math.isnan(style.across) else style.across,
            up=up if math.isnan(style.up) else style.up,
            angle=0 if self.reads_along == self.is_level else 90,
        )
        out = line * self.par.line_height * (-1 if self.side < 3 else 1)
        x, y = self.points(np.array([along]), 0)[0]
        shift = (0.0, out) if self.is_level else (out, 0.0)
        write(
            self.panel,
            self.par,
            string,
            (x, y),
            style,
            shift=shift,
            role=role,
            into=into,
            in_figure=self.region is PLOT_REGION and role in _TITLES,
        )


@dataclass(frozen=True)
class AxisLook:
    """`line` is in lines of margin. The rest are R's arguments of `axis`; no pen draws nothing."""

    pen: Pen | None
    tick_pen: Pen | None
    line: float = math.nan
    hadj: float = math.nan
    padj: float = math.nan
    gap: float = math.nan


def tick_labels(ticks: Array) -> list[str | None]:
    return list(np.char.strip(format_numbers(build.double(ticks), _TICK_DIGITS)).tolist())


def draw_axis(
    panel: Panel, side: int, par: Par, ticks: Array, labels: Sequence[str | None], look: AxisLook
) -> None:
    """An axis with ticks at ascending positions."""
    margin = Margin(panel, par, side, PLOT_REGION)
    if (par.xaxt if margin.is_level else par.yaxt) == "n" or not len(ticks):
        return
    role = f"axis {side}"
    fractions = (panel.x if margin.is_level else panel.y).fractions(ticks)
    inside = np.abs(fractions - 0.5) <= 0.5 + 1e-7
    line = par.mgp[2] if math.isnan(look.line) else look.line
    out, length = line * par.line_height, _tick_length(margin)
    style = Style(par.font_size * par.cex_axis, par.col_axis, par.font_axis, look.hadj, look.padj)
    shown = [label or "" for label, is_inside in zip(labels, inside, strict=True) if is_inside]
    shown = _thinned(margin, shown, fractions[inside], style, look.gap)
    natives: Sequence[Text | None] = [None] * len(shown)
    is_plain = look.pen is not None and look.pen is look.tick_pen and look.pen.types == ["solid"]
    is_plain &= par.lend == "round"
    is_first = side < 3 and role not in panel.roles and all(map(_is_one_line, shown))
    if look.pen is not None and is_plain and is_first and out == 0 and length > 0 and any(shown):
        natives = _own_axis(margin, ticks, inside, shown, length, look.pen)
    else:
        if look.pen is not None:
            ends = margin.points(np.clip(fractions[[0, -1]], 0, 1), out)
            draw_strokes(panel, ends[None], par, look.pen, role)
        if look.tick_pen is not None:
            marks = [margin.points(fractions[inside], out + reach) for reach in (0, length)]
            draw_strokes(panel, np.stack(marks, axis=1), par, look.tick_pen, role)
    label_line = par.mgp[1] + (0 if math.isnan(look.line) else look.line - par.mgp[2])
    for i in np.argsort(fractions[inside], kind="stable"):
        margin.write(shown[i], fractions[inside][i], label_line, style, role, natives[i])
        if (native := natives[i]) is not None and shown[i]:
            _follow_tick(margin, native, ticks[inside][i])


def _is_one_line(label: str) -> bool:
    """Whether one of matplotlib's own labels can hold it."""
    return "\n" not in label and not isinstance(label, Math)


def _follow_tick(margin: Margin, label: Text, tick: float) -> None:
    """matplotlib moves its labels to their ticks, so along the axis they need the data's units."""
    axes = margin.panel.axes
    moved = label.get_transform().transform((0, 0)) - axes.transAxes.transform((0, 0))
    base = axes.get_xaxis_transform() if margin.is_level else axes.get_yaxis_transform()
    shift = margin.panel.shift(*(moved * 72 / axes.figure.dpi))
    label.set(transform=base + shift, position=(tick, 0) if margin.is_level else (0, tick))


def _own_axis(
    margin: Margin, ticks: Array, inside: Array, labels: list[str], length: float, pen: Pen
) -> list[Text]:
    """The axis as matplotlib's own, which its users can change. Gives its labels."""
    panel, level = margin.panel, margin.is_level
    scale, axis = (panel.x, panel.axes.xaxis) if level else (panel.y, panel.axes.yaxis)
    edge, opposite = ("bottom", "top") if level else ("left", "right")
    colour, width = tuple(pen.colours[0]), pen.widths[0]
    spine = panel.axes.spines[edge]
    spine.set(visible=True, edgecolor=colour, linewidth=width, capstyle="round")
    spine.set_bounds(*np.clip(ticks[[0, -1]], min(scale.limits), max(scale.limits)))
    axis.set_major_locator(FixedLocator(ticks[inside].tolist()))
    axis.set_major_formatter(FixedFormatter(labels))
    axis.set_tick_params(
        which="major",
        direction="out",
        length=length,
        width=width,
        color=colour,
        **{edge: True, f"label{edge}": True, opposite: False, f"label{opposite}": False},
    )
    return [tick.label1 for tick in axis.get_major_ticks()]


def _tick_length(margin: Margin) -> float:
    """Outward, in points."""
    par, size = margin.par, margin.panel.size
    if math.isnan(par.tck):
        return -par.tcl * par.line_height
    return -par.tck * (size[margin.is_level] if abs(par.tck) > 0.5 else min(size))


def _thinned(margin: Margin, labels: list[str], at: Array, style: Style, gap: float) -> list[str]:
    """The labels, with those blanked that would crowd the one before, unless they are math."""
    if any(isinstance(label, Math) for label in labels):
        return labels

    def extent(label: str) -> float:
        return label_size(label, style.size, style.face, margin.par.family)[not margin.reads_along]

    room = extent("m") * ((1 if margin.reads_along else 0.25) if math.isnan(gap) else gap)
    centres = at * margin.panel.size[not margin.is_level]
    kept = [""] * len(labels)
    reached = -math.inf
    for i in np.argsort(centres, kind="stable"):
        half = extent(labels[i]) / 2
        if centres[i] - half - reached >= room:
            kept[i], reached = labels[i], centres[i] + half
    return kept


def draw_box(panel: Panel, par: Par, pen: Pen, region: Array = PLOT_REGION) -> None:
    if par.bty != "n":
        corners = region[0] + np.array([_BOX_CORNERS[par.bty.lower()]]) * (region[1] - region[0])
        draw_strokes(panel, corners, par, pen, "box")


def draw_titles(
    panel: Panel,
    par: Par,
    labels: Sequence[list[str]],
    line: float = math.nan,
    outer: Array | None = None,
) -> None:
    """R's `title`, for `main`, `sub`, `xlab` and `ylab`. Each element takes a line of its own."""
    main, sub, xlab, ylab = labels
    axes, region = panel.axes, PLOT_REGION if outer is None else outer
    par = replace(par, las=0)
    moved = not math.isnan(line)

    def is_own(role: str, lines: list[str]) -> bool:
        return role not in panel.roles and len(lines) == 1 and _is_one_line(lines[0])

    middle = line if moved else (par.mar if outer is None else par.oma)[2] / 2
    is_centred = not moved or any(isinstance(string, Math) for string in main)
    style = Style(
        par.font_size * par.cex_main, par.col_main, par.font_main, par.adj, 0.5 * is_centred
    )
    for number, string in enumerate(main):
        own = axes.set_title("", loc="center", y=1) if is_own("main", main) else None
        top = middle + (len(main) - 1) / 2 - number - _BASELINE
        Margin(panel, par, 3, region).write(string, par.adj, top, style, "main", own)
    style = Style(par.font_size * par.cex_sub, par.col_sub, par.font_sub, par.adj, 0)
    for number, string in enumerate(sub):
        start = line if moved else par.mgp[0] + 1
        Margin(panel, par, 1, region).write(string, par.adj, start + number, style, "sub")
    style = Style(par.font_size * par.cex_lab, par.col_lab, par.font_lab, par.adj, 0)
    for side, role, lines, axis in ((1, "xlab", xlab, axes.xaxis), (2, "ylab", ylab, axes.yaxis)):
        for number, string in enumerate(lines):
            own = axis.label if is_own(role, lines) else None
            if own is not None:
                # Stops matplotlib from placing the label.
                axis.set_label_coords(0, 0)
            start = (line if moved else par.mgp[0]) + (
                number if side == 1 else len(lines) - 1 - number
            )
            Margin(panel, par, side, region).write(string, par.adj, start, style, role, own)
