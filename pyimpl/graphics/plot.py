"""`plot`, and its default method: the scatter plot."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import pandas as pd

from pyimpl.graphics.arguments import drawing_function, label_lines
from pyimpl.graphics.coordinates import checked_limits, finite_range, xy_coords
from pyimpl.graphics.devices import current_device
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.coerce import coerce
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLOT: Methods[Axes] = Methods("plot")


@drawing_function("plot", package="base")
def plot(x: Input, y: Input = None, *args: Input, **kwargs: Input) -> Axes:
    """Draw `x` as R does, on a new 7 by 7 inch figure or on `ax=`, and return the Axes.

    Takes two vectors, or one vector, a matrix, a two-column table or a dict with `x` and `y`.
    `plot_default` lists the other arguments. Python cannot see the names of variables, so the
    axes are labelled by column or Series names, and else "x", "y" or "Index".

    >>> axes = plot([1, 2, 3], [2, 4, 8], pch=19, col="red", xlab="dose")
    >>> axes.get_xticks().tolist()
    [1.0, 1.5, 2.0, 2.5, 3.0]
    """
    for label, given in {"ylab": x}.items() if y is None else {"xlab": x, "ylab": y}.items():
        if isinstance(given, pd.Series) and given.name is not None:
            kwargs.setdefault(label, str(given.name))
    return PLOT(as_value(x), y, *args, **kwargs)


@PLOT.register("default")
@drawing_function("plot.default", refused=("panel.first", "panel.last", "xgap.axis", "ygap.axis"))
def plot_default(
    x: Input,
    y: Input = None,
    type: Input = "p",
    xlim: Input = None,
    ylim: Input = None,
    log: Input = "",
    main: Input = None,
    sub: Input = None,
    xlab: Input = None,
    ylab: Input = None,
    ann: Input = True,
    axes: Input = True,
    frame_plot: Input = MISSING,
    *,
    asp: Input = math.nan,
    pch: Input = 1,
    col: Input = "black",
    bg: Input = math.nan,
    cex: Input = 1,
    lty: Input = "solid",
    lwd: Input = 1,
    ax: Axes | None = None,
    **parameters: Input,
) -> Axes:
    """A scatter plot. `type` is "p" (points), "l" (a line), "o" (both) or "n" (neither).

    `parameters` are `las`, `bty`, `xaxs`, `yaxs`, `xaxt`, `yaxt`, and `cex_`, `col_` or `font_`
    followed by `main`, `sub`, `lab` or `axis`.
    """
    from pyimpl.graphics import margins, marks

    device = current_device()
    logged = _log_axes(as_value(log))
    points = xy_coords(as_value(x), as_value(y), logged)
    titles = (
        label_lines(main),
        label_lines(sub),
        label_lines(xlab, points.xlab),
        label_lines(ylab, points.ylab),
    )
    limits = [
        finite_range(positions) if given.is_null else given
        for given, positions in ((as_value(xlim), points.x), (as_value(ylim), points.y))
    ]
    ratio = coerce(as_value(asp), "double").data

    panel = device.new_panel(ax)
    par = device.par.with_inline(parameters)
    if set(logged) - {"x", "y"}:
        raise RError(f'invalid "log={logged}" specification')
    x_limits, y_limits = checked_limits(*limits)
    panel.set_window(x_limits, y_limits, logged, float(ratio[0]) if len(ratio) else math.nan, par)

    kind = _plot_type(as_value(type))
    ink, width = as_value(col), as_value(lwd)
    if kind in "lo":
        marks.draw_line(panel, points.x, points.y, par, col=ink, lty=as_value(lty), lwd=width)
    if kind in "po":
        symbol = {"pch": as_value(pch), "bg": as_value(bg), "cex": as_value(cex)}
        marks.draw_points(panel, points.x, points.y, par, col=ink, lwd=width, **symbol)
    if condition(axes):
        margins.draw_axis(panel, 1, par)
        margins.draw_axis(panel, 2, par)
    if condition(axes if frame_plot is MISSING else frame_plot):
        margins.draw_box(panel, par)
    if condition(ann):
        margins.draw_titles(panel, par, *titles)
    return panel.axes


@PLOT.register("data.frame")
def _plot_data_frame(x: Value, y: Input = None, *args: Input, **kwargs: Input) -> Axes:
    if len(x) != 2 or not as_value(y).is_null:
        raise Unsupported("plotting a data frame, unless it has two columns and stands alone")
    if any(column.type == "character" for column in x.data):
        raise Unsupported("plotting a data frame with a column of text")
    xlab, ylab = x.attrs["names"].data
    return PLOT(x.data[0], x.data[1], *args, **{"xlab": xlab, "ylab": ylab, **kwargs})


@PLOT.register("factor")
def _plot_factor(x: Value, *args: Input, **kwargs: Input) -> Axes:
    raise Unsupported("plotting a factor, which R shows as bars or boxes")


def _log_axes(log: Value) -> str:
    if log.type != "character" or len(log) == 0:
        raise RError("non-character argument", 'log is "", "x", "y" or "xy".')
    return "NA" if log.data[0] is None else str(log.data[0])


def _plot_type(type: Value) -> str:
    if type.is_null:
        return "p"
    text: str | None = coerce(type, "character").data[0] if len(type) == 1 else None
    if not text:
        raise RError("invalid plot type")
    if len(text) > 1:
        warn(f"plot type '{text}' will be truncated to first character")
    if text[0] in "bchsS":
        raise Unsupported(f"plot type '{text[0]}'")
    if text[0] not in "plon":
        raise RError(f"invalid plot type '{text[0]}'")
    return text[0]
