"""`pie`."""

from typing import Any

import numpy as np

from pyimpl.graphics.engine.arguments import (
    doubles,
    first_number,
    strings_or_math,
)
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import title
from pyimpl.graphics.plots.plot import plot_window
from pyimpl.graphics.plots.points import lines
from pyimpl.graphics.plots.shapes import polygon
from pyimpl.graphics.plots.text import text
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.traits import AXES, Effects
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import RError
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.structure import names_of
from pyimpl.values.value import Value

_FILLS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@r_function(
    "pie",
    package="graphics",
    refused=("density", "angle"),
    invisible=True,
    result=AXES,
    effects=Effects.DRAWS,
    plain="as is",
)
def pie(
    x: Input,
    labels: Input = MISSING,
    edges: Input = 200,
    radius: Input = 0.8,
    clockwise: Input = False,
    init_angle: Input = MISSING,
    *,
    col: Input = None,
    border: Input = None,
    lty: Input = None,
    main: Input = None,
    **parameters: Any,
) -> Any:
    """A slice for each element of `x`."""
    sizes = as_value(x)
    if sizes.type not in ("integer", "double") or not (doubles(sizes) >= 0).all():
        raise RError("'x' values must be positive.")
    given = names_of(sizes) if labels is MISSING else labels
    words = strings_or_math(np.arange(1, len(sizes) + 1) if is_absent(given) else given)
    ends = np.append(0, np.cumsum(doubles(sizes)) / doubles(sizes).sum())
    width, height = current_device().new_panel().size
    across, up = max(width / height, 1), max(height / width, 1)
    plot_window([-across, across], [-up, up], asp=1)
    turn = -2 * np.pi if condition(clockwise) else 2 * np.pi
    start = first_number(init_angle, 90 * condition(clockwise)) * np.pi / 180
    for i, share in enumerate(np.diff(ends)):
        steps = np.linspace(ends[i], ends[i + 1], max(2, int(first_number(edges) * share)))
        along = np.append(steps, ends[i : i + 2].mean())
        rim = first_number(radius) * np.exp(1j * (turn * along + start))
        fill = _element(_FILLS if is_absent(col) else col, i)
        polygon(np.append(rim[:-1], 0), col=fill, border=_element(border, i), lty=_element(lty, i))
        if i < len(words) and words[i]:
            lines(rim[-1] * np.array([1, 1.05]))
            at, label = 1.1 * rim[-1], build.character(words[i : i + 1])
            text(at.real, at.imag, label, int(at.real < 0), xpd=True, **parameters)
    return title(main, **parameters)


def _element(style: Input, position: int) -> Value:
    value = as_value(style)
    return Value(value.type, value.data[[position % len(value)]]) if len(value) else value
