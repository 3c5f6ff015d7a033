"""`matplot`, `matlines` and `matpoints`, and the plot of a table of counts."""

import math
from typing import Any

import numpy as np

from pyimpl.base.vectors.as_matrix import as_matrix
from pyimpl.graphics.engine.arguments import doubles, strings
from pyimpl.graphics.engine.coordinates import finite_range, xy_coords
from pyimpl.graphics.plots.frame import axis
from pyimpl.graphics.plots.plot import PLOT, frame_parameters, plot_default
from pyimpl.graphics.plots.points import draw_series
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.coerce import parse_number
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import axis_labels, names_of
from pyimpl.values.value import Value

_CHARACTERS = "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LINE_TYPES, _COLOURS = (1, 2, 3, 4, 5), (1, 2, 3, 4, 5, 6)


@r_function(
    "matplot",
    package="graphics",
    refused=("lend", "verbose"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    labels=labelled(xname="x", yname="y"),
    plain="as is",
)
def matplot(
    x: Input = MISSING,
    y: Input = MISSING,
    type: Input = "p",
    lty: Input = _LINE_TYPES,
    lwd: Input = 1,
    *,
    pch: Input = None,
    col: Input = _COLOURS,
    cex: Input = None,
    bg: Input = math.nan,
    xlab: Input = None,
    ylab: Input = None,
    xlim: Input = None,
    ylim: Input = None,
    log: Input = "",
    add: Input = False,
    xname: str = "x",
    yname: str = "y",
    **parameters: Any,
) -> Any:
    """Plot the columns of `y` against those of `x`, each in the next of every style.

    `xname` and `yname` label the axes unless `xlab` and `ylab` are given.
    """
    if x is MISSING and y is MISSING:
        raise RError("must specify at least one of 'x' and 'y'")
    if y is MISSING:
        x, y, yname = MISSING, x, xname
    up = _columns(y)
    across = np.arange(1.0, up.shape[1] + 1)[None] if x is MISSING else _columns(x)
    if not len(across) or not len(up):
        raise Unsupported("plotting a matrix that has no columns")
    if across.shape[1] != up.shape[1]:
        raise RError("'x' and 'y' must have same number of rows")
    turns = np.arange(max(len(across), len(up)))
    across, up = across[turns % len(across)], up[turns % len(up)]
    everything = xy_coords(build.double(across), build.double(up), "".join(map(str, strings(log))))
    styles = {
        "type": _letters(type),
        "pch": _letters(_CHARACTERS if is_absent(pch) else pch),
        "cex": as_value(1 if is_absent(cex) else cex),
    } | {name: as_value(v) for name, v in {"lty": lty, "lwd": lwd, "col": col, "bg": bg}.items()}
    drawn = None
    for i in range(len(up)):
        own: dict[str, Any] = {
            name: Value(v.type, v.data[[i % len(v)]]) for name, v in styles.items() if len(v)
        }
        if i or condition(add):
            shared = {n: v for n, v in parameters.items() if n not in ("axes", "frame_plot")}
            drawn = draw_series(across[i], up[i], own.pop("type"), **own, **shared)
            continue
        drawn = plot_default(
            across[0],
            up[0],
            xlim=finite_range(everything.x) if is_absent(xlim) else xlim,
            ylim=finite_range(everything.y) if is_absent(ylim) else ylim,
            xlab=("" if x is MISSING else xname) if is_absent(xlab) else xlab,
            ylab=yname if is_absent(ylab) else ylab,
            log=log,
            **own,
            **parameters,
        )
    return drawn


@r_function(
    "matlines",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def matlines(
    x: Input = MISSING,
    y: Input = MISSING,
    type: Input = "l",
    lty: Input = _LINE_TYPES,
    lwd: Input = 1,
    pch: Input = None,
    col: Input = _COLOURS,
    **parameters: Any,
) -> Any:
    """Add a line for each column."""
    return matplot(x, y, type, lty, lwd, pch=pch, col=col, add=True, **parameters)


@r_function(
    "matpoints",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def matpoints(
    x: Input = MISSING,
    y: Input = MISSING,
    type: Input = "p",
    lty: Input = _LINE_TYPES,
    lwd: Input = 1,
    pch: Input = None,
    col: Input = _COLOURS,
    **parameters: Any,
) -> Any:
    """Add points for each column."""
    return matlines(x, y, type, lty, lwd, pch, col, **parameters)


def _columns(x: Input) -> Array:
    matrix = as_matrix(x)
    return doubles(matrix).reshape((matrix.dim or ())[::-1])


def _letters(style: Input) -> Value:
    """One string stands for its characters."""
    value = as_value(style)
    is_word = value.type == "character" and len(value) == 1 and value.data[0]
    return build.character(list(value.data[0])) if is_word else value


@PLOT.register("table")
def _plot_table(x: Value, type: Input = "h", *, name: str = "x", **settings: Any) -> Any:
    labels = axis_labels(x, 0)
    if len(x.dim or ()) != 1 or labels is None:
        raise Unsupported("plotting a table that has not exactly one dimension")
    places = np.array([parse_number(label or "") for label in labels.data], float)
    is_numeric = not np.isnan(places).any()
    places = places if is_numeric else np.arange(1.0, len(x) + 1)
    counts = doubles(x)
    heading = names_of(x.attrs["dimnames"])
    defaults = {"ylim": [0, counts.max()], "lwd": 2, "frame_plot": is_numeric, "ylab": name}
    defaults["xlab"] = "" if heading is None else heading
    drawn = plot_default(places, counts, type, **{**defaults, **settings, "xaxt": "n"})
    if condition(settings.pop("axes", True)):
        settings.pop("frame_plot", None)
        axis(1, places, labels, **frame_parameters(settings))
    return drawn
