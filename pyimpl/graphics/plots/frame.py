"""`axis`, `box`, `title`, `mtext` and `grid`."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from pyimpl.graphics.engine.arguments import (
    doubles,
    first_number,
    inks,
    label_lines,
    pen_for,
    strings_or_math,
)
from pyimpl.graphics.engine.devices import Device, current_device
from pyimpl.graphics.engine.scales import Scale, even_ticks
from pyimpl.graphics.plots.shapes import abline
from pyimpl.graphics.plots.text import faces
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent, match_arg
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NA = math.nan


_REGIONS = ("plot", "figure", "inner", "outer")


@r_function(
    "axis",
    package="graphics",
    refused=("outer",),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def axis(
    side: Input,
    at: Input = None,
    labels: Input = True,
    tick: Input = True,
    line: Input = NA,
    pos: Input = NA,
    *,
    font: Input = NA,
    lty: Input = "solid",
    lwd: Input = 1,
    lwd_ticks: Input = MISSING,
    col: Input = None,
    col_ticks: Input = None,
    hadj: Input = NA,
    padj: Input = NA,
    gap_axis: Input = NA,
    **parameters: Input,
) -> Value:
    """Add an axis below, left, above or right (`side` 1 to 4), and give the ticks' positions."""
    from pyimpl.graphics.engine import margins

    device = current_device()
    panel, par = device.framed_panel(), device.par.with_inline(parameters)
    number = int(first_number(side, 0))
    if number not in (1, 2, 3, 4):
        raise RError(f"invalid axis number {number}")
    along, across = (panel.x, panel.y) if number % 2 else (panel.y, panel.x)
    ticks = (
        _default_ticks(along, par.xaxp if number % 2 else par.yaxp)
        if is_absent(at)
        else doubles(at)
    )
    given = as_value(labels)
    is_switch = given.is_null or (given.type == "logical" and len(given) > 0)
    if not is_switch and is_absent(at):
        raise RError("'labels' is supplied and not 'at'")
    words = [] if is_switch else strings_or_math(given)
    if not is_switch and len(words) != len(ticks):
        raise RError(f"'at' and 'labels' lengths differ, {len(ticks)} != {len(words)}")
    order = np.argsort(ticks, kind="stable")
    finite = order[np.isfinite(ticks[order])]
    if len(ticks) and not len(finite):
        raise RError("no locations are finite")
    if not is_switch:
        words = [words[i] for i in finite]
    elif len(finite) and (given.is_null or given.data[0] == 1):
        words = margins.tick_labels(ticks[finite])
    else:
        words = [None] * len(finite)

    offset = first_number(line)
    if math.isfinite(crossing := first_number(pos)):
        share = float(across.fractions(np.array(crossing)))
        offset = (-share if number < 3 else share - 1) * panel.size[number % 2] / par.line_height
    pen = tick_pen = pen_for(par, col, lty, lwd)
    if not (is_absent(col_ticks) and lwd_ticks is MISSING):
        width = lwd if lwd_ticks is MISSING else lwd_ticks
        tick_pen = pen_for(par, col if is_absent(col_ticks) else col_ticks, lty, width)
    pens = (each if condition(tick) and each.widths[0] > 0 else None for each in (pen, tick_pen))
    look = margins.AxisLook(
        next(pens), next(pens), offset, *map(first_number, (hadj, padj, gap_axis))
    )
    par = replace(par, font_axis=faces(font, par.font_axis)[0])
    margins.draw_axis(panel, number, par, ticks[finite], words, look)
    return build.double(ticks[order])


def _default_ticks(scale: Scale, chosen: tuple[float, float, float] | None) -> Array:
    if chosen is None:
        return scale.ticks()
    if scale.log:
        raise Unsupported("`xaxp` or `yaxp` on a log scale")
    return even_ticks(*chosen[:2], int(chosen[2]))


def _region(device: Device, which: str) -> Array:
    """The corners of one of R's regions, as fractions of the plot region."""
    from matplotlib.transforms import Bbox

    panel = device.current_panel()
    on_page = {"figure": panel.figure_region, "inner": Bbox(device.inner_region())}
    return panel.fractions_of(on_page.get(which, Bbox.unit()))


@r_function(
    "box", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS, plain="as is"
)
def box(which: Input = "plot", lty: Input = "solid", **parameters: Input) -> Axes:
    """Draw a box around the "plot", the "figure", or the "inner" or "outer" region."""
    from pyimpl.graphics.engine import margins

    device = current_device()
    panel, par = (
        device.framed_panel(match_arg(which, _REGIONS) != "plot"),
        device.par.with_inline(parameters),
    )
    pen = pen_for(
        par, None, lty, None, par.fg if "fg" in parameters and "col" not in parameters else par.col
    )
    if (region := match_arg(which, _REGIONS)) == "plot":
        margins.draw_box(panel, par, pen)
    else:
        margins.draw_box(panel, replace(par, bty="o"), pen, _region(device, region))
    return panel.axes


@r_function(
    "title", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS, plain="as is"
)
def title(
    main: Input = None,
    sub: Input = None,
    xlab: Input = None,
    ylab: Input = None,
    line: Input = NA,
    outer: Input = False,
    **parameters: Input,
) -> Axes:
    """Add titles and axis labels to the plot, or with `outer` to the page."""
    from pyimpl.graphics.engine import margins

    device = current_device()
    panel, par = device.framed_panel(condition(outer)), device.par.with_inline(parameters)
    given = {"main": main, "sub": sub, "xlab": xlab, "ylab": ylab}
    region = _region(device, "inner") if condition(outer) else None
    for role, label in given.items():
        if not is_absent(label):
            words, style = _styled(as_value(label), "lab" if role.endswith("lab") else role)
            labels = [label_lines(words) if each == role else [] for each in given]
            margins.draw_titles(panel, par.with_inline(style), labels, first_number(line), region)
    return panel.axes


def _styled(label: Value, part: str) -> tuple[Value, dict[str, Input]]:
    """A title may be a list of its text, `cex`, `col` and `font`."""
    if label.type != "list":
        return label, {}
    names = label.attrs["names"].data if "names" in label.attrs else [""] * len(label)
    items = list(zip(names, label.data, strict=True))
    words = [item for name, item in items if name not in ("cex", "col", "font")]
    if len(words) != 1:
        raise Unsupported("a title that is a list of several texts, or of none")
    return words[0], {f"{n}_{part}": item for n, item in items if n in ("cex", "col", "font")}


@r_function(
    "mtext", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS, plain="as is"
)
def mtext(
    text: Input,
    side: Input = 3,
    line: Input = 0,
    outer: Input = False,
    at: Input = NA,
    adj: Input = NA,
    padj: Input = NA,
    cex: Input = NA,
    col: Input = NA,
    font: Input = NA,
    **parameters: Input,
) -> Axes:
    """Write in a margin. Every argument is recycled."""
    from pyimpl.graphics.engine.lettering import Style
    from pyimpl.graphics.engine.margins import PLOT_REGION, Margin

    device = current_device()
    panel, par = device.framed_panel(bool(doubles(outer).all())), device.par.with_inline(parameters)
    named = {"side": side, "line": line, "outer": outer, "at": at, "adj": adj, "padj": padj}
    columns = {"text": strings_or_math(text)} | {
        n: doubles(item).tolist() for n, item in named.items()
    }
    for name, column in columns.items():
        if not column:
            raise RError(f"zero-length '{name}' specified")
    ink = inks(col, par, par.col)
    ink = np.where(ink[:, 3:] == 0, par.col, ink)
    table: list[Any] = [
        *columns.values(),
        doubles(cex).tolist() or [NA],
        ink.tolist(),
        faces(font, par.font),
    ]
    for i in range(max(map(len, table))):
        string, number, out, is_outer, place, across, up, size, colour, face = (
            column[i % len(column)] for column in table
        )
        if number not in (1, 2, 3, 4):
            raise RError("invalid 'side' value")
        margin = Margin(
            panel, par, int(number), _region(device, "inner") if is_outer else PLOT_REGION
        )
        if math.isnan(place):
            place = across if margin.reads_along and math.isfinite(across) else 0.5
        elif not is_outer:
            place = float((panel.x if margin.is_level else panel.y).fractions(np.array(place)))
        style = Style(par.ps * (size if size > 0 else 1), tuple(colour), face, across, up)
        margin.write(string or "", place, out, style, "mtext")
    return panel.axes


@r_function(
    "grid",
    package="graphics",
    refused=("equilogs", "nintLog"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def grid(
    nx: Input = None,
    ny: Input = MISSING,
    col: Input = "lightgray",
    lty: Input = "dotted",
    lwd: Input = MISSING,
) -> Value:
    """Add lines at the default ticks, or between `nx` by `ny` cells. NA leaves a direction out."""
    panel = current_device().current_panel()
    found = []
    for scale, cells in ((panel.x, nx), (panel.y, nx if ny is MISSING else ny)):
        if is_absent(cells) and scale.log:
            raise Unsupported("a grid at the ticks of a log scale")
        if is_absent(cells):
            found.append(build.double(scale.ticks()))
        elif (count := int(first_number(cells, 0))) >= 1:
            found.append(build.double(scale.positions(np.arange(1, count) / count)))
        else:
            found.append(as_value(None))
    abline(v=found[0], h=found[1], col=col, lty=lty, lwd=lwd)
    return build.list_of(found, ["atx", "aty"])
