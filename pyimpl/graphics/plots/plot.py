"""`plot`, and its default method: the scatter plot."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

import pandas as pd

from pyimpl.graphics.engine.arguments import first_number, label_lines, plotted
from pyimpl.graphics.engine.coordinates import (
    checked_limits,
    finite_range,
    split_coordinates,
    xy_coords,
)
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import axis, box, title
from pyimpl.graphics.plots.points import draw_series
from pyimpl.language.tree import Node
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Masked
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition
from pyimpl.values.conditions import RError
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

PLOT: Methods[Any] = Methods("plot")


def _labels(given: Mapping[str, Node]) -> dict[str, Node]:
    """R labels the axes by the code of the arguments."""
    if "x" not in given or given["x"].calls("~") or {"xlab", "ylab"} <= given.keys():
        return {}
    return {"xlab": given["x"], "ylab": given["y"]} if "y" in given else {"name": given["x"]}


@r_function(
    "plot", invisible=True, result=AXES, effects=Effects.DRAWS, labels=_labels, plain="as is"
)
def plot(
    x: Input,
    y: Input = None,
    *args: Input,
    name: str | None = None,
    **kwargs: Annotated[Input, Masked(("data", "y"), after_formula=True)],
) -> Any:
    """Draw `x` as R does, on a new 7 by 7 inch figure or on `ax=`, and return the Axes.

    Takes two vectors, or one vector, a matrix, a two-column table, a dict with `x` and `y`, a
    formula or a fit. Where R gives a value, as for a factor or an ordination, that is returned.
    `plot_default` lists the other arguments. Python cannot see the names of variables, so the
    axes are labelled by column or Series names, and else "x", "y" or "Index". `name` stands for
    the "x" in the labels of a single argument.

    >>> axes = plot([1, 2, 3], [2, 4, 8], pch=19, col="red", xlab="dose")
    >>> axes.get_xticks().tolist()
    [1.0, 1.5, 2.0, 2.5, 3.0]
    """
    for label, given in {"ylab": x}.items() if y is None else {"xlab": x, "ylab": y}.items():
        if isinstance(given, pd.Series) and given.name is not None:
            kwargs.setdefault(label, str(given.name))
    value = plotted(x)
    if isinstance(x, pd.DataFrame) and y is None and x.columns.equals(pd.RangeIndex(2)):
        # pandas' default labels name nothing.
        kwargs = {"xlab": f"{name or 'x'}[,1]", "ylab": f"{name or 'x'}[,2]"} | kwargs
    if name is not None:
        kwargs = _labels_from(name, value) | kwargs
    return PLOT(value, *(() if y is None and not args else (y, *args)), **kwargs)


def _labels_from(name: str, x: Value) -> dict[str, Input]:
    if x.inherits("prcomp") or x.inherits("princomp"):
        return {"main": name}
    if x.inherits("table"):
        return {"name": name}
    if x.inherits("data.frame") or any(kind in PLOT.by_class for kind in x.classes):
        return {}
    return dict(zip(("xlab", "ylab"), split_coordinates(x, name)[2:], strict=True))


@PLOT.register("default")
@r_function(
    "plot.default",
    package="graphics",
    refused=("panel.first", "panel.last", "xgap.axis", "ygap.axis"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
)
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
    ann: Input = MISSING,
    axes: Input = True,
    frame_plot: Input = MISSING,
    *,
    asp: Input = math.nan,
    ax: Any = None,
    **parameters: Input,
) -> Axes:
    """A scatter plot. `type` is one of "p", "l", "o", "b", "c", "h", "s", "S" and "n".

    `parameters` are `pch`, `col`, `bg`, `cex`, `lty`, `lwd`, and those of `par` that R lets one
    call set. `ax` is a matplotlib Axes to draw on.
    """
    device = current_device()
    logged = _log_axes(as_value(log))
    points = xy_coords(as_value(x), as_value(y), logged)
    titles = [
        label if as_value(label).type == "list" else build.character(label_lines(label, default))
        for label, default in ((main, None), (sub, None), (xlab, points.xlab), (ylab, points.ylab))
    ]
    limits = [
        finite_range(positions) if given.is_null else given
        for given, positions in ((as_value(xlim), points.x), (as_value(ylim), points.y))
    ]
    device.new_panel(ax)
    shared = frame_parameters(parameters)
    plot_window(limits[0], limits[1], logged, asp, **shared)
    draw_series(points.x, points.y, type, **parameters)
    if condition(axes):
        axis(1, **shared)
        axis(2, **shared)
    if condition(axes if frame_plot is MISSING else frame_plot):
        box(**shared)
    if condition(device.par.ann if ann is MISSING else ann):
        title(*titles, **shared)
    return device.current_panel().axes


def frame_parameters(parameters: Mapping[str, Input]) -> dict[str, Input]:
    """Those that are not the style of the points and lines."""
    style = ("pch", "col", "bg", "cex", "lty", "lwd")
    return {name: item for name, item in parameters.items() if name not in style}


@r_function(
    "plot.new",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def plot_new() -> Axes:
    """Start an empty plot."""
    return current_device().new_panel().axes


@r_function("frame", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS)
def frame() -> Axes:
    """As `plot_new`."""
    return plot_new()


@r_function(
    "plot.window",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def plot_window(
    xlim: Input, ylim: Input, log: Input = "", asp: Input = math.nan, **parameters: Input
) -> Axes:
    """Give the plot the scales that show these limits."""
    device = current_device()
    par, logged = device.par.with_inline(parameters), _log_axes(as_value(log))
    if set(logged) - {"x", "y"}:
        raise RError(f'invalid "log={logged}" specification')
    across, up = checked_limits(as_value(xlim), as_value(ylim))
    panel = device.unused_panel()
    panel.set_window(across, up, logged, first_number(asp), par)
    return panel.axes


def _log_axes(log: Value) -> str:
    if log.type != "character" or len(log) == 0:
        raise RError("non-character argument", 'log is "", "x", "y" or "xy".')
    return "NA" if log.data[0] is None else str(log.data[0])
