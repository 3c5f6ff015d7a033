"""`abline`, `segments`, `arrows`, `rect` and `polygon`."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from pyimpl.graphics.engine.arguments import doubles, first_number, inks, pen_for
from pyimpl.graphics.engine.colours import TRANSPARENT
from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.parameters import POINTS_PER_INCH, Par
from pyimpl.graphics.engine.styles import Pen
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values.arguments import MISSING, is_absent
from pyimpl.values.conditions import RError, Unsupported, warn
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.na import Array
from pyimpl.values.structure import field, names_of
from pyimpl.values.value import Value

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pyimpl.graphics.engine.panels import Panel

# In points: the direction of a shorter arrow is not known.
_SHORTEST_ARROW = POINTS_PER_INCH / 1000


@r_function(
    "abline",
    package="graphics",
    refused=("untf",),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def abline(
    a: Input = None,
    b: Input = None,
    h: Input = None,
    v: Input = None,
    reg: Input = None,
    coef: Input = None,
    *,
    col: Input = MISSING,
    lty: Input = MISSING,
    lwd: Input = MISSING,
    **parameters: Input,
) -> Axes:
    """Add straight lines: by intercept and slope, from a fit, level at `h`, or upright at `v`."""
    from pyimpl.graphics.engine.marks import draw_strokes

    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    (left, bottom), (right, top) = panel.clip_region(par)
    lines = []
    given = next((as_value(item) for item in (coef, reg, a) if not is_absent(item)), None)
    if given is not None:
        intercept, slope = _intercept_and_slope(given, b)
        # On a log scale the line is straight on the page.
        ends = np.array([left, right])
        heights = intercept + slope * (np.log10(ends) if panel.x.log else ends)
        lines.append(np.column_stack([ends, 10**heights if panel.y.log else heights]).tolist())
    lines += [[[left, y], [right, y]] for y in doubles(h)]
    lines += [[[x, bottom], [x, top]] for x in doubles(v)]
    draw_strokes(panel, np.reshape(lines, (-1, 2, 2)), par, pen_for(par, col, lty, lwd, par.col))
    return panel.axes


def _intercept_and_slope(given: Value, b: Input) -> tuple[float, float]:
    if given.type == "list":
        if (fitted := field(given, "coefficients")) is None:
            raise Unsupported("a line from a list that has no `coefficients`")
        given, names = fitted, names_of(fitted)
        if len(given) > 2:
            warn(f"only using the first two of {len(given)} regression coefficients")
        if len(given) == 1:
            is_level = names is not None and names.data[0] == "(Intercept)"
            given = as_value([given.data[0], 0] if is_level else [0, given.data[0]])
    numbers = doubles(given)
    if len(numbers) < 2 and is_absent(b):
        raise RError("invalid a=, b= specification")
    intercept, slope = numbers[:2] if len(numbers) > 1 else (first_number(given), first_number(b))
    if not math.isfinite(intercept + slope):
        raise RError("'a' and 'b' must be finite")
    return intercept, slope


def _pairs(x0: Input, y0: Input, x1: Input, y1: Input) -> Array:
    """Two points for each element of the longest argument."""
    if x1 is MISSING and y1 is MISSING:
        raise RError("one of 'x1' and 'y1' must be given")
    values = [
        as_value(v) for v in (x0, y0, x0 if x1 is MISSING else x1, y0 if y1 is MISSING else y1)
    ]
    for value, ordinal in zip(values, ("first", "second", "third", "fourth"), strict=True):
        if value.type not in ("logical", "integer", "double"):
            raise RError(f"invalid {ordinal} argument")
    count = max(map(len, values))
    if count and not all(map(len, values)):
        raise RError("cannot mix zero-length and non-zero-length coordinates")
    return np.column_stack([np.resize(doubles(v), count) for v in values]).reshape(-1, 2, 2)


@r_function(
    "segments",
    package="graphics",
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def segments(
    x0: Input,
    y0: Input,
    x1: Input = MISSING,
    y1: Input = MISSING,
    col: Input = MISSING,
    lty: Input = MISSING,
    lwd: Input = MISSING,
    **parameters: Input,
) -> Axes:
    """Add a line between each pair of points."""
    from pyimpl.graphics.engine.marks import draw_strokes

    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    draw_strokes(panel, _pairs(x0, y0, x1, y1), par, pen_for(par, col, lty, lwd))
    return panel.axes


@r_function(
    "arrows", package="graphics", invisible=True, result=AXES, effects=Effects.DRAWS, plain="as is"
)
def arrows(
    x0: Input,
    y0: Input,
    x1: Input = MISSING,
    y1: Input = MISSING,
    length: Input = 0.25,
    angle: Input = 30,
    code: Input = 2,
    col: Input = MISSING,
    lty: Input = MISSING,
    lwd: Input = MISSING,
    **parameters: Input,
) -> Axes:
    """Add arrows with heads of `length` inches: at the start (`code` 1), the end (2) or both."""
    from pyimpl.graphics.engine.marks import draw_strokes

    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    shafts = _pairs(x0, y0, x1, y1)
    reach, spread, heads = first_number(length), first_number(angle), first_number(code)
    if not reach >= 0:
        raise RError("invalid arrow head length")
    if math.isnan(spread):
        raise RError("invalid arrow head angle")
    if heads not in (0, 1, 2, 3):
        raise RError("invalid arrow head specification")
    shafts[~panel.shows(shafts[..., 0], shafts[..., 1]).all(axis=1)] = np.nan
    parts = [shafts]
    if reach and heads:
        parts += _heads(panel, shafts, reach * POINTS_PER_INCH, math.radians(spread), int(heads))
    pen, count = pen_for(par, col, lty, lwd), len(parts)
    types = [kind for kind in pen.types for _ in range(count)]
    each = Pen(pen.colours.repeat(count, axis=0), pen.widths.repeat(count), types)
    draw_strokes(panel, np.stack(parts, axis=1).reshape(-1, 2, 2), par, each)
    return panel.axes


def _heads(panel: Panel, shafts: Array, reach: float, spread: float, code: int) -> list[Array]:
    ends = panel.to_points(shafts[..., 0], shafts[..., 1]) @ np.array([1, 1j])
    short = np.abs(ends[:, 0] - ends[:, 1]) < _SHORTEST_ARROW
    for _ in range(np.count_nonzero(short)):
        warn("zero-length arrow is of indeterminate angle and so skipped")
    ends[short] = np.nan
    barbs = []
    for end in (end for end in (0, 1) if code & (end + 1)):
        tip, back = ends[:, end], np.angle(ends[:, 1 - end] - ends[:, end])
        first, second = (tip + reach * np.exp(1j * (back + turn)) for turn in (spread, -spread))
        for pair in (np.column_stack([first, tip]), np.column_stack([tip, second])):
            barbs.append(panel.from_points(np.stack([pair.real, pair.imag], axis=-1)))
    return barbs


def _border(par: Par, border: Input, lty: Input, lwd: Input) -> Pen:
    value = as_value(None if border is MISSING else border)
    if value.type == "logical" and value.data.tolist() == [1]:
        value = as_value(None)
    return pen_for(par, value, lty, lwd)


@r_function(
    "rect",
    package="graphics",
    refused=("density", "angle"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def rect(
    xleft: Input,
    ybottom: Input,
    xright: Input,
    ytop: Input,
    *,
    col: Input = math.nan,
    border: Input = None,
    lty: Input = MISSING,
    lwd: Input = MISSING,
    **parameters: Input,
) -> Axes:
    """Add rectangles, filled with `col`."""
    from pyimpl.graphics.engine.marks import draw_areas

    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    pairs = _pairs(xleft, ybottom, xright, ytop)
    corners = np.stack([pairs[:, [0, 1, 1, 0], 0], pairs[:, [0, 0, 1, 1], 1]], axis=-1)
    draw_areas(
        panel, list(corners), par, inks(col, par, TRANSPARENT), _border(par, border, lty, lwd)
    )
    return panel.axes


@r_function(
    "polygon",
    package="graphics",
    refused=("density", "angle", "fillOddEven"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def polygon(
    x: Input,
    y: Input = None,
    *,
    border: Input = None,
    col: Input = math.nan,
    lty: Input = MISSING,
    **parameters: Input,
) -> Axes:
    """Add polygons, filled with `col`. A missing point separates one from the next."""
    from pyimpl.graphics.engine.marks import draw_areas

    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    points = xy_coords(as_value(x), as_value(y))
    gaps = np.flatnonzero(~panel.shows(points.x, points.y))
    pieces = np.split(np.column_stack([points.x, points.y]), gaps)
    shapes = [piece[min(number, 1) :] for number, piece in enumerate(pieces)]
    shapes = [shape for shape in shapes if len(shape) > 1]
    draw_areas(panel, shapes, par, inks(col, par, TRANSPARENT), _border(par, border, lty, None))
    return panel.axes
