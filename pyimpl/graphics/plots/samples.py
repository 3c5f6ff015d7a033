"""Pictures of a sample's distribution: the plot of a `density`, `rug` and `qqplot`."""

from typing import Any

import numpy as np

from pyimpl.base.vectors.sort import sort
from pyimpl.graphics.engine.arguments import doubles, first_number
from pyimpl.graphics.engine.colours import colour_name
from pyimpl.graphics.engine.devices import current_device
from pyimpl.graphics.plots.frame import axis
from pyimpl.graphics.plots.plot import PLOT, plot_default
from pyimpl.graphics.plots.shapes import abline
from pyimpl.runtime.declaring import r_function
from pyimpl.runtime.registry import labelled
from pyimpl.runtime.traits import Effects
from pyimpl.stats.models.density import call_text
from pyimpl.values import build
from pyimpl.values.arguments import MISSING, condition, is_absent
from pyimpl.values.conditions import warn
from pyimpl.values.extract import dollar
from pyimpl.values.from_python import Input, as_value
from pyimpl.values.value import Value


@PLOT.register("density")
def _plot_density(
    x: Value,
    main: Input = None,
    xlab: Input = None,
    ylab: Input = "Density",
    type: Input = "l",
    zero_line: Input = True,
    **parameters: Any,
) -> Any:
    if is_absent(xlab):
        xlab = f"N = {dollar(x, 'n').data[0]}   Bandwidth = {dollar(x, 'bw').data[0]:.4g}"
    if is_absent(main):
        main = call_text(x).replace(".default", "", 1)
    axes = plot_default(x, type=type, main=main, xlab=xlab, ylab=ylab, **parameters)
    if condition(zero_line):
        abline(h=0, lwd=0.25, col="gray")
    return axes


@r_function("rug", package="graphics", invisible=True, effects=Effects.DRAWS, plain="as is")
def rug(
    x: Input,
    ticksize: Input = 0.03,
    side: Input = 1,
    lwd: Input = 0.5,
    col: Input = MISSING,
    quiet: Input = False,
    **parameters: Any,
) -> Value:
    """Mark each value with a tick inside one side of the plot."""
    device = current_device()
    panel, places = device.current_panel(), doubles(x)
    places = places[np.isfinite(places)]
    low, high = sorted((panel.x if first_number(side) % 2 == 1 else panel.y).limits)
    if not condition(quiet) and ((places < low) | (places > high)).any():
        warn("some values will be clipped")
    ink = colour_name(device.par.fg) if col is MISSING else col
    return axis(
        side, places, False, lwd=0, lwd_ticks=lwd, col_ticks=ink, tck=ticksize, **parameters
    )


@r_function(
    "qqplot",
    package="stats",
    refused=("conf.level", "conf.args"),
    invisible=True,
    effects=Effects.DRAWS,
    labels=labelled(xlab="x", ylab="y"),
    plain="as is",
)
def qqplot(
    x: Input,
    y: Input,
    plot_it: Input = True,
    xlab: Input = "x",
    ylab: Input = "y",
    **parameters: Any,
) -> Value:
    """Plot the quantiles of two samples against each other, and give them."""
    samples = [sort(as_value(sample)) for sample in (x, y)]
    count = min(map(len, samples))
    for i, sample in enumerate(samples):
        if len(sample) > count:
            ranks = np.arange(1, len(sample) + 1)
            thinned = np.interp(np.linspace(1, len(sample), count), ranks, doubles(sample))
            samples[i] = build.double(thinned)
    if condition(plot_it):
        plot_default(samples[0], samples[1], xlab=xlab, ylab=ylab, **parameters)
    return build.list_of(samples, ["x", "y"])
