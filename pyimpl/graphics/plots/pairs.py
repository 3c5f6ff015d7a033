"""`pairs`, and the plot of a data frame."""

import itertools
import math
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import (
    doubles,
    first_number,
    plotted,
    strings,
)
from pyimpl.graphics.engine.coordinates import finite_range
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.formulas import formula_variables
from pyimpl.graphics.plots.frame import axis, box, mtext, title
from pyimpl.graphics.plots.lowess import lowess
from pyimpl.graphics.plots.par import par
from pyimpl.graphics.plots.plot import PLOT, frame_parameters, plot_default, plot_new, plot_window
from pyimpl.graphics.plots.points import lines, points
from pyimpl.graphics.plots.text import strwidth, text
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.match_fun import match_fun
from pyimpl.runtime.roles import Function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.factors import as_factor
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import axis_labels
from pyimpl.values.value import Value

_REFUSED = ("horInd", "verInd", "text.panel", "log", "horOdd", "verOdd")


@r_function(
    "pairs",
    package="graphics",
    refused=_REFUSED,
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def pairs(
    x: Input,
    labels: Input = MISSING,
    panel: Function = points,
    *,
    lower_panel: Function = MISSING,
    upper_panel: Function = MISSING,
    diag_panel: Function = None,
    label_pos: Input = MISSING,
    line_main: Input = 3,
    cex_labels: Input = None,
    font_labels: Input = 1,
    row1attop: Input = True,
    gap: Input = 1,
    data: Input = None,
    main: Input = None,
    oma: Input = None,
    **parameters: Input,
) -> Any:
    """A scatter plot of each column against each other. Gives the last Axes.

    A panel is a function of two columns and `parameters`, or None to leave that half out.
    """
    if "log" in parameters:
        raise Unsupported("`pairs` on log scales")
    value = plotted(x)
    if value.inherits("formula"):
        if data is None and labels is not MISSING and as_value(labels).type == "list":
            data, labels = labels, MISSING
        value = build.record(dict(formula_variables(value, data)))
    columns, names = _columns(value)
    count, on_top = len(columns), condition(row1attop)
    words = strings(names if labels is MISSING else labels)
    lower, upper = (panel if half is MISSING else half for half in (lower_panel, upper_panel))
    if not on_top:
        lower, upper = upper, lower
    every_axis = is_absent(lower) or is_absent(upper)
    height = first_number(label_pos, 0.5 + (not is_absent(diag_panel)) / 3)
    shared = frame_parameters(parameters)
    unclipped: dict[str, Input] = {"xpd": math.nan}
    pen: dict[str, Input] = {
        name: parameters[name] for name in ("lty", "lwd") if name in parameters
    }
    xlim, ylim = (shared.pop(name, None) for name in ("xlim", "ylim"))
    outer = [4, 4, 4 if is_absent(main) else 6, 4] if is_absent(oma) else oma
    saved = par(mfcol=[count, count], mar=[first_number(gap) / 2] * 4, oma=outer)
    try:
        for j, row in itertools.product(range(count), repeat=2):
            i = row if on_top else count - 1 - row
            plot_default(columns[j], columns[i], "n", xlim, ylim, ann=False, axes=False, **shared)
            draw = diag_panel if i == j else upper if i < j else lower
            if i != j and is_absent(draw):
                continue
            box()
            for side, is_at_edge, has_turn in (
                (3, row == 0, j % 2 == on_top),
                (1, row == count - 1, j % 2 != on_top),
                (2, j == 0, row % 2 == on_top),
                (4, j == count - 1, row % 2 != on_top),
            ):
                if is_at_edge and (has_turn or every_axis):
                    axis(side, **(unclipped | shared | pen))
            if not is_absent(draw):
                match_fun(draw)(
                    *([columns[i]] if i == j else [columns[j], columns[i]]), **parameters
                )
            if i == j and words:
                par(usr=[0, 1, 0, 1])
                if is_absent(cex_labels):
                    widest = doubles(strwidth(build.character(words))).max()
                    cex_labels = float(np.clip(0.9 / max(widest, 0.1), 0.8, 2))
                text(
                    0.5, height, build.character(words[i : i + 1]), cex=cex_labels, font=font_labels
                )
        style = current_device().par.with_inline(shared)
        if not is_absent(main):
            mtext(main, 3, line_main, True, 0.5, cex=style.cex_main, font=style.font_main)
        return current_device().current_panel().axes
    finally:
        par(saved)


@r_function("panel.smooth", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS)
def panel_smooth(
    x: Input,
    y: Input,
    col: Input = MISSING,
    bg: Input = math.nan,
    pch: Input = MISSING,
    cex: Input = 1,
    col_smooth: Input = 2,
    span: Input = 2 / 3,
    iter: Input = 3,
    **parameters: Input,
) -> Any:
    """A panel for `pairs`: the points, and their `lowess` line."""
    axes = points(x, y, pch=pch, col=col, bg=bg, cex=cex)
    across, up = doubles(x), doubles(y)
    if (known := np.isfinite(across) & np.isfinite(up)).any():
        lines(lowess(across[known], up[known], span, iter), col=col_smooth, **parameters)
    return axes


def _columns(x: Value) -> tuple[list[Value], Value]:
    if x.type == "list":
        given, names = list(x.data), x.attrs.get("names")
    else:
        rows = x.data.reshape((x.dim or (len(x), 1))[::-1])
        given, names = [Value(x.type, row) for row in rows], axis_labels(x, 1) if x.dim else None
    if any(column.type not in ("logical", "integer", "double") for column in given):
        raise RError("non-numeric argument to 'pairs'")
    if len(given) < 2:
        raise RError("only one column in the argument to 'pairs'")
    numbered = build.character(f"var {i + 1}" for i in range(len(given)))
    return [build.double(doubles(column)) for column in given], numbered if names is None else names


@PLOT.register("data.frame")
def _plot_data_frame(x: Value, y: Input = None, *args: Any, **settings: Any) -> Any:
    if len(x) == 0 or not is_absent(y):
        raise Unsupported("plotting a data frame that has no columns or does not stand alone")
    names = x.attrs["names"]
    columns = [as_factor(column) if column.type == "character" else column for column in x.data]
    if len(x) > 2:
        return pairs(build.list_of(columns, names.data), *args, **settings)
    if len(x) == 2:
        return PLOT(*x.data, *args, **{"xlab": names.data[0], "ylab": names.data[1], **settings})
    return PLOT(columns[0], **settings) if columns[0].classes else _strip(columns[0], **settings)


def _strip(
    x: Value, main: Input = None, xlab: Input = None, pch: Input = 0, **parameters: Input
) -> Any:
    """The values along one line."""
    shared = frame_parameters(parameters)
    plot_new()
    plot_window(shared.pop("xlim", finite_range(doubles(x))), [1, 1], **shared)
    box()
    axis(1, **shared)
    title(main, xlab=xlab, **shared)
    return points(x, np.ones(len(x)), pch=pch, **parameters)
