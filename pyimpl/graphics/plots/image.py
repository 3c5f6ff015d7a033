"""`image`: a matrix as a grid of coloured cells."""

from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, inks
from pyimpl.graphics.engine.colours import TRANSPARENT
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.styles import Pen
from pyimpl.graphics.plots.plot import plot_default
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array

# hcl.colors(12, "YlOrRd", rev = TRUE)
_YELLOW_TO_RED = (
    *("#FFFFC8", "#FFF4B7", "#FBE49A", "#F8D074", "#F7BA3C", "#F5A100"),
    *("#F28400", "#ED6200", "#E13C00", "#C32200", "#A20706", "#7D0025"),
)


@r_function(
    "image",
    package="graphics",
    refused=("oldstyle", "useRaster"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    labels=lambda given: labelled(xlab="x", ylab="y")(given) if "z" in given else {},
    plain="as is",
)
def image(
    x: Input = MISSING,
    y: Input = MISSING,
    z: Input = MISSING,
    zlim: Input = MISSING,
    xlim: Input = MISSING,
    ylim: Input = MISSING,
    col: Input = _YELLOW_TO_RED,
    add: Input = False,
    xaxs: Input = "i",
    yaxs: Input = "i",
    xlab: Input = "",
    ylab: Input = "",
    breaks: Input = MISSING,
    **parameters: Any,
) -> Any:
    """Colour a cell for each element of `z`, whose rows run along the x axis."""
    from pyimpl.graphics.engine.marks import draw_areas

    if z is MISSING and x is MISSING:
        raise RError("no 'z' matrix specified")
    if x is not MISSING and (first := as_value(x)).type == "list":
        x, y, z = dollar(first, "x"), dollar(first, "y"), dollar(first, "z") if z is MISSING else z
    elif z is MISSING:
        if first.dim is None:
            raise RError("argument must be matrix-like")
        x, z = MISSING, x
    matrix = as_value(z)
    if len(shape := matrix.dim or ()) != 2:
        raise RError("'z' must be a matrix")
    if matrix.type not in ("logical", "integer", "double"):
        raise RError("'z' must be numeric or logical")
    across, up = _edges(x, shape[0]), _edges(y, shape[1])
    device = current_device()
    palette = inks(col, device.par, TRANSPARENT)
    shades = _shades(doubles(matrix).reshape(shape, order="F"), len(palette), zlim, breaks)
    if not condition(add):
        xlim = across[[0, -1]] if is_absent(xlim) else xlim
        ylim = up[[0, -1]] if is_absent(ylim) else ylim
        plot_default(
            xlim, ylim, "n", xlim, ylim, xaxs=xaxs, yaxs=yaxs, xlab=xlab, ylab=ylab, **parameters
        )
    rows, columns = np.argwhere((shades >= 0) & (shades < len(palette))).T
    corners = np.stack(
        [
            across.take(np.add.outer(rows, [0, 1, 1, 0])),
            up.take(np.add.outer(columns, [0, 0, 1, 1])),
        ],
        axis=-1,
    )
    panel, no_border = device.current_panel(), Pen(np.array([TRANSPARENT]), np.zeros(1), ["solid"])
    draw_areas(
        panel, list(corners), device.par, palette[shades[rows, columns].astype(int)], no_border
    )
    return panel.axes


def _edges(given: Input, count: int) -> Array:
    """The cells' boundaries, from themselves or from the cells' middles."""
    places = np.linspace(0, 1, count) if is_absent(given) else doubles(given)
    if not np.isfinite(places).all():
        raise RError("'x' and 'y' values must be finite and non-missing")
    if ((halves := np.diff(places) / 2) <= 0).any():
        raise RError("increasing 'x' and 'y' values expected")
    if len(places) < 2:
        raise Unsupported("an image of one row or column whose edges are not given")
    if len(places) == count + 1:
        return places
    if len(places) != count:
        raise RError("dimensions of z are not length(x)(-1) times length(y)(-1)")
    return np.concatenate([places[:1] - halves[0], places + np.append(halves, halves[-1])])


def _shades(z: Array, count: int, zlim: Input, breaks: Input) -> Array:
    """For each cell its colour, from 0. Any other number leaves the cell blank."""
    if not is_absent(breaks):
        if len(cuts := doubles(breaks)) != count + 1:
            raise RError("must have one more break than colour")
        if not (np.diff(cuts) >= 0).all():
            raise Unsupported("`breaks` of an image that are not in order")
        return np.where(z == cuts[0], 0, np.searchsorted(cuts, z) - 1)
    limits = np.sort(z[np.isfinite(z)]) if is_absent(zlim) else doubles(zlim)
    if not (len(limits) and np.isfinite(limits).all() and limits[0] <= limits[-1]):
        raise RError("invalid z limits")
    low, high = limits[[0, -1]]
    if low == high:
        room = 0.4 * abs(low) or 1
        low, high = low - room, high + room
    shades: Array = np.floor((count - 1e-5) * (z - low) / (high - low) + 1e-7)
    return shades
