"""`barplot`."""

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, strings
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import axis, title
from pyimpl.graphics.plots.legend import legend
from pyimpl.graphics.plots.palettes import gray_colors
from pyimpl.graphics.plots.plot import plot_new, plot_window
from pyimpl.graphics.plots.shapes import rect
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.names import python_name
from pyimpl.values.structure import axis_labels, names_of
from pyimpl.values.value import Value

# In points, between the legend and the corner of the plot region.
_LEGEND_INSET = 7.2


@r_function(
    "barplot",
    package="graphics",
    refused=("density", "angle", "log", "inside", "offset"),
    invisible=True,
    effects=Effects.DRAWS,
    plain="as is",
)
def barplot(
    height: Input,
    width: Input = 1,
    space: Input = None,
    names_arg: Input = None,
    legend_text: Input = None,
    beside: Input = False,
    horiz: Input = False,
    *,
    col: Input = None,
    border: Input = MISSING,
    main: Input = None,
    sub: Input = None,
    xlab: Input = None,
    ylab: Input = None,
    xlim: Input = None,
    ylim: Input = None,
    xpd: Input = True,
    axes: Input = True,
    axisnames: Input = True,
    cex_axis: Input = None,
    cex_names: Input = None,
    plot: Input = True,
    axis_lty: Input = 0,
    add: Input = False,
    ann: Input = MISSING,
    args_legend: Input = None,
    **parameters: Input,
) -> Value:
    """Draw a bar for each number, or a stack or group for each column, and give their middles."""
    value = _checked(as_value(height))
    is_matrix = len(value.dim or ()) == 2
    heights = doubles(value).reshape(value.dim if is_matrix and value.dim else (-1, 1), order="F")
    rows, columns = heights.shape
    stacked = is_matrix and not condition(beside)
    count = columns if stacked else heights.size
    gaps = doubles(([0, 1] if is_matrix and not stacked else 0.2) if is_absent(space) else space)
    if not stacked and len(gaps) == 2:
        gaps = np.array([gaps[1], *[gaps[0]] * (rows - 1)])
    widths = np.resize(doubles(width), count)
    ends = np.cumsum(np.resize(gaps * doubles(width).mean(), count) + widths)
    middles, starts = ends - widths / 2, ends - widths
    result = (
        build.double(middles)
        if stacked
        else build.from_array(middles.reshape(heights.shape, order="F"))
    )
    if not condition(plot):
        return result

    tops = heights.cumsum(axis=0) if stacked else heights
    bases = np.vstack([np.zeros(columns), tops[:-1]]) if stacked else np.zeros_like(tops)

    reach = np.concatenate([tops, -0.01 * tops])
    limits = [[starts.min(), ends.max()], [np.nanmin(reach), np.nanmax(reach)]]
    level = condition(horiz)
    across, up = limits[::-1] if level else limits
    device = current_device()
    if not condition(add):
        plot_new()
        tight = {"xaxs" if level else "yaxs": "i"} | parameters
        plot_window(across if is_absent(xlim) else xlim, up if is_absent(ylim) else ylim, **tight)
    if is_absent(col):
        col = gray_colors(rows) if is_matrix else "grey"
    for group in range(columns) if stacked else [slice(None)]:
        low, high = ((part[:, group]).ravel(order="F") for part in (bases, tops))
        corners = (
            (low, starts[group], high, ends[group])
            if level
            else (starts[group], low, ends[group], high)
        )
        rect(*corners, col=col, border=border, xpd=xpd)

    if is_absent(names_arg):
        names_arg = axis_labels(value, 1) if is_matrix else names_of(value)
    if condition(axisnames) and not is_absent(names_arg):
        named = len(as_value(names_arg))
        if named not in (count, columns):
            raise RError("incorrect number of names")
        at = middles if named == count else middles.reshape(columns, -1).mean(axis=1)
        axis(1 + level, at, names_arg, lty=axis_lty, cex_axis=cex_names, **parameters)
    keys = as_value(legend_text)
    if keys.type == "logical":
        keys = as_value(axis_labels(value, 0) if is_matrix and condition(keys) else None)
    if not keys.is_null:
        _add_legend(keys, as_value(col), as_value(args_legend), xpd, stacked != level)
    if condition(not condition(add) and device.par.ann if ann is MISSING else ann):
        title(main, sub, xlab, ylab, **parameters)
    if condition(axes):
        axis(2 - level, cex_axis=cex_axis, **parameters)
    return result


def _checked(height: Value) -> Value:
    if height.type in ("opaque", "NULL") or height.inherits("factor") or len(height.dim or ()) > 2:
        raise RError("'height' must be a vector or a matrix")
    if height.type in ("character", "list"):
        raise RError("non-numeric argument to binary operator", "The heights are not numbers.")
    return height


def _add_legend(keys: Value, col: Value, given: Value, xpd: Input, upward: bool) -> None:
    panel = current_device().current_panel()
    order = slice(None, None, -1 if upward else 1)
    x, y = panel.from_points(np.subtract(panel.size, _LEGEND_INSET))
    settings: dict[str, Input] = {
        "x": x,
        "y": y,
        "legend": build.character(strings(keys)[order]),
        "fill": Value(col.type, np.resize(col.data, len(keys))[order]),
        "xjust": 1,
        "xpd": xpd,
    }
    if len(given):
        settings |= zip(map(python_name, given.attrs["names"].data), given.data, strict=True)
    legend(**settings)
