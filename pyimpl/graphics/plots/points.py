"""`points` and `lines`: each of R's types of plot."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np

from pyimpl.graphics.engine.arguments import pen_for, plotted
from pyimpl.graphics.engine.colours import colour_name
from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.styles import Pen
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Masked
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values.arguments import MISSING, is_absent
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, warn
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.value import Value

if TYPE_CHECKING:
    from pyimpl.graphics.engine.panels import Panel

POINTS: Methods[Any] = Methods("points")
LINES: Methods[Any] = Methods("lines")


@r_function(
    "points",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def points(
    x: Input, *args: Input, **kwargs: Annotated[Input, Masked(("data", "args"), after_formula=True)]
) -> Any:
    """Add points to the plot. Takes what `plot` takes."""
    return POINTS(plotted(x), *args, **kwargs)


@r_function(
    "lines",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def lines(
    x: Input, *args: Input, **kwargs: Annotated[Input, Masked(("data", "args"), after_formula=True)]
) -> Any:
    """Add a line to the plot. Takes what `plot` takes."""
    return LINES(plotted(x), *args, **kwargs)


@LINES.register("default")
def _lines_default(x: Input, y: Input = None, type: Input = "l", **style: Input) -> Any:
    return _points_default(x, y, type, **style)


@POINTS.register("default")
def _points_default(x: Input, y: Input = None, type: Input = "p", **style: Input) -> Any:
    found = xy_coords(as_value(x), as_value(y))
    return draw_series(found.x, found.y, type, **style)


def draw_series(
    x: Array,
    y: Array,
    type: Input,
    /,
    pch: Input = MISSING,
    lty: Input = MISSING,
    col: Input = MISSING,
    bg: Input = math.nan,
    cex: Input = 1,
    lwd: Input = MISSING,
    **parameters: Input,
) -> Any:
    """R's `plot.xy`."""
    from pyimpl.graphics.engine import marks

    kind = _plot_type(as_value(type))
    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    ink = as_value(colour_name(par.col) if col is MISSING else col)
    if kind not in "pn":
        pen = pen_for(par, math.nan if ink.is_null else ink, lty, lwd)
        if kind in "lo":
            marks.draw_line(panel, x, y, par, pen)
        else:
            first = Pen(pen.colours[: None if kind == "h" else 1], pen.widths[:1], pen.types[:1])
            marks.draw_strokes(panel, _strokes(panel, x, y, kind, par.line_height / 2), par, first)
    if kind in "pob":
        symbol = as_value(par.pch if is_absent(pch) else pch)
        width = as_value(par.lwd if lwd is MISSING else lwd)
        marks.draw_points(
            panel, x, y, par, pch=symbol, col=ink, bg=as_value(bg), cex=as_value(cex), lwd=width
        )
    return panel.axes


def _strokes(panel: Panel, x: Array, y: Array, kind: str, gap: float) -> Array:
    """The paths of the types that are not one plain line. `gap` is left around each point."""
    at = np.column_stack([x, y])
    if kind == "h":
        base = panel.y.limits[0] if panel.y.log else 0
        return np.stack([np.column_stack([x, np.full(len(x), base)]), at], axis=1)
    if kind in "sS":
        corner = (x[1:], y[:-1]) if kind == "s" else (x[:-1], y[1:])
        return np.stack([at[:-1], np.column_stack(corner), at[1:]], axis=1)
    on_page = np.where(panel.shows(x, y)[:, None], panel.to_points(x, y), np.nan)
    steps = np.diff(on_page, axis=0)
    distance = np.hypot(*steps.T)
    trim = steps * (gap / np.where(distance > 2 * gap, distance, np.nan))[:, None]
    return panel.from_points(np.stack([on_page[:-1] + trim, on_page[1:] - trim], axis=1))


def _plot_type(type: Value) -> str:
    if type.is_null:
        return "p"
    text: str | None = coerce(type, "character").data[0] if len(type) == 1 else None
    if not text:
        raise RError("invalid plot type")
    if len(text) > 1:
        warn(f"plot type '{text}' will be truncated to first character")
    if text[0] not in "plonbchsS":
        raise RError(f"invalid plot type '{text[0]}'")
    return text[0]
