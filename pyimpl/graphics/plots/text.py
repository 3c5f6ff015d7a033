"""`text`: labels inside the plot."""

from __future__ import annotations

import math
from typing import Annotated, Any

import numpy as np

from pyimpl.graphics.engine.arguments import (
    doubles,
    first_number,
    inks,
    plotted,
    strings,
    strings_or_math,
)
from pyimpl.graphics.engine.coordinates import xy_coords
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.engine.parameters import POINTS_PER_INCH
from pyimpl.graphics.engine.plotmath import label_size
from pyimpl.graphics.engine.styles import magnifications
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.roles import Masked
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, is_absent, partial_match
from pyimpl.values.conditions import RError, Unsupported
from pyimpl.values.dispatch import Methods
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value

TEXT: Methods[Any] = Methods("text")
# The share of a capital's height by which R lowers text to centre it without measuring it.
_ROUGH_CENTRE = 0.3333


@r_function(
    "text",
    package="graphics",
    refused=("vfont",),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    ignores_call=True,
    plain="as is",
)
def text(
    x: Input, *args: Input, **kwargs: Annotated[Input, Masked(("data", "args"), after_formula=True)]
) -> Any:
    """Write `labels` at points, or add the scores of an ordination as their names."""
    return TEXT(plotted(x), *args, **kwargs)


def faces(font: Input, default: int) -> list[int]:
    """R's `font`: 1 plain, 2 bold, 3 italic, 4 both."""
    found = [] if is_absent(font) else doubles(font).tolist()
    if 5 in found:
        raise Unsupported("the symbol font")
    return [int(face) if 1 <= face < 5 else default for face in found] or [default]


@TEXT.register("default")
def _text_default(
    x: Input,
    y: Input = None,
    labels: Input = MISSING,
    adj: Input = None,
    pos: Input = None,
    offset: Input = 0.5,
    *,
    cex: Input = 1,
    col: Input = None,
    font: Input = None,
    **parameters: Input,
) -> Any:
    from pyimpl.graphics.engine.lettering import Style, write

    if labels is MISSING and as_value(y).type not in ("NULL", "integer", "double"):
        y, labels = None, y
    points = xy_coords(as_value(x), as_value(y), recycle=True)
    device = current_device()
    panel, par = device.current_panel(), device.par.with_inline(parameters)
    words = strings_or_math(np.arange(1, len(points.x) + 1) if labels is MISSING else labels)
    if not words:
        raise RError("zero-length 'labels' specified")
    if not len(points.x):
        raise RError("no coordinates were supplied")
    sides = doubles(pos).tolist() or [None]
    if not {None, 1, 2, 3, 4}.issuperset(sides):
        raise RError("invalid 'pos' value")
    across, up = [*(doubles(adj).tolist() or [par.adj]), math.nan][:2]
    gap = first_number(offset, 0) * par.line_height
    placings = {
        None: (across if math.isfinite(across) else 0.5, up, (0.0, 0.0)),
        1: (0.5, 0.5 + _ROUGH_CENTRE, (0.0, -gap)),
        2: (1, _ROUGH_CENTRE, (-gap, 0.0)),
        3: (0.5, 0, (0.0, gap)),
        4: (0, _ROUGH_CENTRE, (gap, 0.0)),
    }
    shown = panel.shows(points.x, points.y)
    sizes = magnifications(as_value(cex))
    sizes = np.where(sizes > 0, sizes, 1) * par.font_size
    table: list[Any] = [
        *points[:2],
        shown,
        words,
        sides,
        sizes,
        inks(col, par, par.col),
        faces(font, par.font),
    ]
    for i in range(max(len(points.x), len(words))):
        at_x, at_y, is_shown, word, side, size, ink, face = (part[i % len(part)] for part in table)
        if is_shown and word:
            across, up, shift = placings[side]
            style = Style(size, tuple(ink), face, across, up, par.srt)
            write(panel, par, word, (at_x, at_y), style, shift=shift)
    return panel.axes


@r_function("strwidth", package="graphics", refused=("vfont",), effects=Effects.DRAWS)
def strwidth(
    s: Input, units: Input = "user", cex: Input = None, font: Input = None, **parameters: Input
) -> Value:
    """The width of each string in "user" units, "inches", or as a share of the "figure"."""
    return _extents(s, units, cex, font, parameters, direction=0)


@r_function("strheight", package="graphics", refused=("vfont",), effects=Effects.DRAWS)
def strheight(
    s: Input, units: Input = "user", cex: Input = None, font: Input = None, **parameters: Input
) -> Value:
    """The height of each string, in the units of `strwidth`."""
    return _extents(s, units, cex, font, parameters, direction=1)


def _extents(
    s: Input, units: Input, cex: Input, font: Input, parameters: dict[str, Input], direction: int
) -> Value:
    device = current_device()
    par = device.par.with_inline(parameters)
    size, face = par.font_size * first_number(cex, 1), faces(font, par.font)[0]
    lengths = [
        0 if word is None else label_size(word, size, face, par.family)[direction]
        for word in strings_or_math(s)
    ]
    unit: float = POINTS_PER_INCH
    match partial_match(strings(units)[0], ("user", "figure", "inches")):
        case "user":
            panel = device.current_panel()
            scale = (panel.x, panel.y)[direction]
            unit = panel.size[direction] / (scale.end - scale.start)
        case "figure":
            unit *= (np.ptp(device.figure_region(), axis=0) * device.size)[direction]
        case None:
            raise RError("invalid units")
    return build.double(np.divide(lengths, unit))
