"""`symbols`: circles, squares and rectangles of given sizes."""

import math
from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, inks, pen_for
from pyimpl.graphics.engine.colours import TRANSPARENT
from pyimpl.graphics.engine.coordinates import finite_range, xy_coords
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.parameters import POINTS_PER_INCH
from pyimpl.graphics.plots.plot import plot_default
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array

_STEPS = np.linspace(0, 1, 25)[1:, None]
_SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])


def along_curve(controls: Array) -> Array:
    """Points on a cubic Bézier curve, without its start."""
    powers = np.arange(4)
    on_curve: Array = (_STEPS**powers * (1 - _STEPS) ** (3 - powers) * [1, 3, 3, 1]) @ controls
    return on_curve


def _circle() -> Array:
    """Four curves, as a PDF has it."""
    quarter = along_curve(np.array([-1, -1 + 0.55j, -0.55 + 1j, 1j]))
    outline = np.concatenate([[-1], *(quarter * (-1j) ** turn for turn in range(4))])
    return np.column_stack([outline.real, outline.imag])[:-1]


@r_function(
    "symbols",
    package="graphics",
    refused=("stars", "thermometers", "boxplots"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    labels=labelled(xlab="x", ylab="y"),
    plain="as is",
)
def symbols(
    x: Input,
    y: Input = None,
    circles: Input = MISSING,
    squares: Input = MISSING,
    rectangles: Input = MISSING,
    *,
    inches: Input = True,
    add: Input = False,
    fg: Input = MISSING,
    bg: Input = math.nan,
    xlab: Input = None,
    ylab: Input = None,
    main: Input = None,
    xlim: Input = None,
    ylim: Input = None,
    **parameters: Any,
) -> Any:
    """Draw a shape at each point. The largest measures `inches`, or if False, the axes' units."""
    from pyimpl.graphics.engine.marks import draw_areas

    given = [sizes for sizes in (circles, squares, rectangles) if sizes is not MISSING]
    if len(given) != 1:
        raise RError("exactly one symbol type must be specified")
    at = xy_coords(as_value(x), as_value(y))
    sizes = doubles(given[0])
    if len(sizes) != len(at.x) * (1 if rectangles is MISSING else 2):
        raise RError("x/y/parameter length mismatch")
    if (sizes < 0).any():
        raise RError("invalid symbol parameter")
    sizes = sizes.reshape(-1, len(at.x)).T
    largest = first_number(inches, 0)
    if not condition(add):
        if not largest and (is_absent(xlim) or is_absent(ylim)):
            raise Unsupported("a new plot of symbols in the axes' units without `xlim` and `ylim`")
        limits = [doubles(finite_range(positions)) for positions in (at.x, at.y)]
        across, up = (pair + np.ptp(pair) * np.array([-0.1, 0.1]) for pair in limits)
        plot_default(
            x,
            y,
            "n",
            across if is_absent(xlim) else xlim,
            up if is_absent(ylim) else ylim,
            main=main,
            xlab=xlab,
            ylab=ylab,
            **parameters,
        )
    device = current_device()
    inline = {name: v for name, v in parameters.items() if name not in ("axes", "frame_plot")}
    panel, par = device.current_panel(), device.par.with_inline(inline)
    if largest > 0:
        sizes = sizes * largest * POINTS_PER_INCH / np.nanmax(sizes)
    else:
        spans = np.abs([panel.x.end - panel.x.start, panel.y.end - panel.y.start])
        sizes = sizes * (panel.size / spans)[: sizes.shape[1]]
    outline = _SQUARE if circles is MISSING else _circle()
    shapes = panel.from_points(panel.to_points(at.x, at.y)[:, None] + sizes[:, None] * outline)
    pen = pen_for(par, fg, None, None, device.par.col)
    draw_areas(panel, list(shapes), par, inks(bg, par, TRANSPARENT), pen)
    return panel.axes
